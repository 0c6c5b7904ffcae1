"""This is the command line's shell. It has `run`, and plugins add every other command."""

import io
import os
import sys
from argparse import ArgumentError, ArgumentParser
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version

from parlorbot.admin.program import Program
from parlorbot.api import CannotRun
from parlorbot.config import read_disabled_plugins
from parlorbot.hooks import Cli, settings_option
from parlorbot.logs import configure_logging
from parlorbot.plugins import Plugins, discover


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    configure_logging("warning")
    try:
        settings = None
        with suppress(ArgumentError):  # the whole parser explains it
            settings = getattr(settings_option().parse_known_args(argv)[0], "settings", None)
        plugins = discover(disabled=read_disabled_plugins(settings, os.environ))
        program, shell = Program(settings, plugins=plugins), parser(plugins)
        arguments = vars(shell.parse_args(argv))
        if "_run" not in arguments:
            is_demo = "demo" in plugins.commands and not program.environment.get("DISCORD_TOKEN")
            arguments = vars(shell.parse_args(["demo" if is_demo else "run"]))
        arguments.pop("settings", None)
        return int(arguments.pop("_run")(program, **arguments) or 0)
    except CannotRun as problem:
        print(f"parlorbot: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def parser(plugins: Plugins) -> ArgumentParser:
    about = "A host for Discord games. Alone, it is `run` if a token is set, else `demo`."
    shell = ArgumentParser("parlorbot", description=about, parents=[settings_option()])
    shell.add_argument("--version", action="version", version=f"%(prog)s {version('parlorbot')}")
    choices, own = shell.add_subparsers(title="commands", metavar="COMMAND"), Cli()
    own.add_command("run", Program.run, "connect to Discord and host the games")
    for name, each in (own.commands | plugins.commands).items():
        about = each.description or ""
        line = about.replace("%", "%%")
        choices.add_parser(name, parents=[each], add_help=False, help=line, description=about)
    return shell
