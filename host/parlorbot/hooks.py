"""These are the hooks that a plugin may implement. docs/plugins.md shows each in use."""

from argparse import SUPPRESS, ArgumentParser
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

import pluggy

from parlorbot.api import Context
from parlorbot.game import Game

PROJECT = "parlorbot"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)
"""This marks a plugin's function as one of the hooks, such as `register_game`."""


class Hooks(Protocol):
    """A plugin has one or more of these as functions of its module, each marked `@hookimpl`."""

    @hookspec
    def register_game(self) -> Game | Sequence[Game]:
        """Return the plugin's game, or a list of games."""

    @hookspec
    def register_cli(self, cli: "Cli") -> None:
        """Add commands to the `parlorbot` program, with `cli.add_command`."""

    @hookspec
    def register_services(self) -> Sequence[Callable[[Any], Awaitable[None]]]:
        """Return async functions to run beside the bot. Each is given the `RunningBot`."""

    @hookspec
    def server_joined(self, ctx: Context) -> None:
        """Greet a server that has just added the bot, in a channel where the bot may write."""


class Cli:
    """A plugin adds its commands to the `parlorbot` program through this."""

    def __init__(self) -> None:
        self.commands: dict[str, ArgumentParser] = {}

    def add_command(self, name: str, run: Callable[..., int | None], help: str) -> ArgumentParser:
        """Add `parlorbot NAME`, and return its parser for you to add arguments to.

        `run(program, **arguments)` may return an exit status, or raise `CannotRun`.
        """
        self.commands[name] = ArgumentParser(description=help, parents=[settings_option()])
        self.commands[name].set_defaults(_run=run)
        return self.commands[name]


def settings_option() -> ArgumentParser:
    """Make a parser for `--settings`, which may come before or after any command."""
    parser = ArgumentParser(add_help=False, exit_on_error=False)
    about = "the settings file (default: ./settings.toml, if there is one)"
    parser.add_argument("--settings", type=Path, metavar="PATH", default=SUPPRESS, help=about)
    return parser
