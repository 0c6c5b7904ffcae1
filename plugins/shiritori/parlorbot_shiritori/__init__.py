"""Shiritori: a word chain, checked against the dictionary, that lasts until a word is repeated."""

from parlorbot import Game, hookimpl

# Importing these declares their handlers.
from parlorbot_shiritori import (  # noqa: F401
    appeals,
    lookups,
    opponents,
    play,
    running,
    word_lists,
)
from parlorbot_shiritori.game import game


@hookimpl
def register_game() -> Game:
    return game
