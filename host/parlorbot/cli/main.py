"""The command line."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name

from parlorbot.api.errors import CannotRun
from parlorbot.config import load_environment

# Each command is imported only when it is used, so a running bot holds none of the others.
_COMMANDS = {
    "demo": ("parlorbot_sandbox.playground:demo", "play in a browser, with no token"),
    "setup": ("parlorbot.cli.setup:setup", "save the token and get the invite link"),
    "run": ("parlorbot.cli.run:run", "connect to Discord and host the games"),
    "doctor": ("parlorbot.cli.doctor:doctor", "check settings, games, database and token"),
    "games": ("parlorbot.cli.doctor:games", "list the installed games"),
    "new": ("parlorbot.cli.authoring:new", "write a new game into ./NAME"),
    "migration": ("parlorbot.cli.authoring:migration", "draft a game's next migration"),
    "backup": ("parlorbot.cli.data:backup", "back up the SQLite database, even while it is in use"),
    "restore": ("parlorbot.cli.data:restore", "put a backup in the database's place"),
    "copy": ("parlorbot.cli.data:copy", "copy the SQLite database into PostgreSQL, and check it"),
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = vars(parser().parse_args(argv))
    arguments.setdefault("settings", None)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        name = arguments.pop("command") or _default_command(arguments["settings"])
        return int(resolve_name(_COMMANDS[name][0])(**arguments) or 0)
    except CannotRun as problem:
        print(f"parlorbot: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _default_command(settings: Path | None) -> str:
    return "run" if load_environment(settings, os.environ).get("DISCORD_TOKEN") else "demo"


def parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument(
        "--settings",
        type=Path,
        metavar="PATH",
        default=argparse.SUPPRESS,  # so that it may come before or after the command
        help="the settings file (default: ./settings.toml, if there is one)",
    )
    program = argparse.ArgumentParser(
        prog="parlorbot",
        description="A host for Discord games. Alone, it is `run` if a token is set, else `demo`.",
        parents=[common],
    )
    program.add_argument("--version", action="version", version=f"%(prog)s {version('parlorbot')}")
    choices = program.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    take = {
        name: choices.add_parser(name, parents=[common], help=help, description=help).add_argument
        for name, (_, help) in _COMMANDS.items()
    }
    take["demo"]("--port", type=int, help="the page's port on 127.0.0.1 (default: 8765, if free)")
    take["demo"]("--no-browser", action="store_true", help="don't open the page")
    take["new"]("name", metavar="NAME", help="2 to 20 lower-case letters or digits")
    take["migration"]("name", metavar="GAME", help="a game that is installed with pip install -e")
    take["migration"]("title", metavar="TITLE", nargs="*", help="a few words for the file's name")
    take["backup"]("path", metavar="PATH", nargs="?", help="a new file, or a folder")
    take["restore"]("path", metavar="PATH", type=Path, help="a file that `backup` wrote")
    take["copy"]("url", metavar="URL", help="postgresql://user@host/name, an empty database")
    return program
