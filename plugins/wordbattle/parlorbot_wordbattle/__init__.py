"""Wordbattle: a duel of scrambled words."""

from parlorbot import Game, hookimpl

game = Game("wordbattle", title="Wordbattle", description="A duel of scrambled words.")


@hookimpl
def register_game() -> Game:
    return game
