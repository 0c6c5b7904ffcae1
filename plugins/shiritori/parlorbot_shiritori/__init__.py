"""Shiritori is a chain of dictionary words that lasts until one is repeated."""

from parlorbot import Game, hookimpl
from parlorbot_shiritori.game import game


@hookimpl
def register_game() -> Game:
    return game
