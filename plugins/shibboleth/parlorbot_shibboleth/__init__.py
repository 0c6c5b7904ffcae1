"""Shibboleth: a hidden-team word game."""

from parlorbot import Game, hookimpl
from parlorbot_shibboleth import commands, events  # noqa: F401 (they declare the handlers)
from parlorbot_shibboleth.game import game


@hookimpl
def register_game() -> Game:
    return game
