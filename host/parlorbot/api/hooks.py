"""How the host finds games."""

import pluggy

from parlorbot.api.game import Game

PROJECT = "parlorbot"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)
"""Marks the plugin's `register_game()`, which returns its `Game`."""


class Hooks:
    @hookspec
    def register_game(self) -> Game | None:
        """Return the game that this plugin provides."""
