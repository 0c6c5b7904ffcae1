"""This is the command line's shell. It has `run`, and plugins add every other command."""

import io
import os
import sys
from argparse import ArgumentError, ArgumentParser
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from parlorbot.admin.program import Program
from parlorbot.api import CannotRun
from parlorbot.config import read_disabled_plugins
from parlorbot.environment import misplaced_tokens
from parlorbot.hooks import Cli, settings_option
from parlorbot.logs import configure_logging
from parlorbot.plugins import Plugins, discover

_NO_TERMINAL = (
    "With no terminal, the playground opens only for `parlorbot demo`. "
    "In a clone, type `python bot.py` for `parlorbot`."
)


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_streams()
    configure_logging("warning")
    try:
        settings = None
        with suppress(ArgumentError):  # the whole parser explains it
            settings = getattr(settings_option().parse_known_args(argv)[0], "settings", None)
        plugins = discover(disabled=read_disabled_plugins(settings, os.environ))
        program, shell = Program(settings, plugins=plugins), parser(plugins)
        arguments = vars(shell.parse_args(argv))
        if "_run" not in arguments:
            arguments = vars(shell.parse_args([_usual_command(program, plugins)]))
        arguments.pop("settings", None)
        return int(arguments.pop("_run")(program, **arguments) or 0)
    except CannotRun as problem:
        print(f"parlorbot: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _was_given_a_token(program: Program) -> bool:
    """True also if it is in the wrong place, which `run` explains."""
    has_one = bool(program.environment.get("DISCORD_TOKEN"))
    return has_one or any(misplaced_tokens(program.settings, os.environ))


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # under pythonw.exe
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    if isinstance(sys.stderr, io.TextIOWrapper) and not sys.stderr.isatty():
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")  # as JSON must be


def _usual_command(program: Program, plugins: Plugins) -> str:
    """Choose `demo` only if someone is there to play. Otherwise `run` says what is missing."""
    if "demo" not in plugins.commands or _was_given_a_token(program):
        return "run"
    # Pterodactyl's panels give the bot a terminal, but its owner can't reach the page.
    on_a_panel = "P_SERVER_UUID" in os.environ
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and not on_a_panel:
        return "demo"
    print(_NO_TERMINAL, file=sys.stderr)
    return "run"


def parser(plugins: Plugins) -> ArgumentParser:
    about = "A host for Discord games. Alone, it is `run`, or `demo` at a terminal with no token."
    shell = ArgumentParser("parlorbot", description=about, parents=[settings_option()])
    shell.add_argument("--version", action="version", version=f"%(prog)s {version('parlorbot')}")
    choices, own = shell.add_subparsers(title="commands", metavar="COMMAND"), Cli()
    own.add_command("run", Program.run, "connect to Discord and host the games")
    for name, each in (own.commands | plugins.commands).items():
        about = each.description or ""
        line = about.replace("%", "%%")
        choices.add_parser(name, parents=[each], add_help=False, help=line, description=about)
    return shell
