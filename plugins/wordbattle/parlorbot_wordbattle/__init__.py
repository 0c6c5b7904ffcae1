"""Wordbattle is a duel of scrambled words."""

from parlorbot import Game, hookimpl
from parlorbot_wordbattle.game import game


@hookimpl
def register_game() -> Game:
    return game
