"""Shibboleth is a hidden-team word game."""

from parlorbot import Game, hookimpl
from parlorbot_shibboleth.game import game


@hookimpl
def register_game() -> Game:
    return game
