"""Snake is an endless word chain."""

from parlorbot import Game, hookimpl
from parlorbot_snake.game import game


@hookimpl
def register_game() -> Game:
    return game
