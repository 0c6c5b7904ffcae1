"""Shibboleth: a hidden-team word game."""

from parlorbot import Game, hookimpl

game = Game("shibboleth", title="Shibboleth", description="A hidden-team word game.")


@hookimpl
def register_game() -> Game:
    return game
