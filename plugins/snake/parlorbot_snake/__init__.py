"""Snake: an endless word chain."""

from parlorbot import Game, hookimpl
from parlorbot_snake import lookups, managing, play  # noqa: F401 (they declare the handlers)
from parlorbot_snake.game import game


@hookimpl
def register_game() -> Game:
    return game
