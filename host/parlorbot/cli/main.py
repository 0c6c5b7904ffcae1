"""The command line."""

import argparse
import asyncio
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from parlorbot.api.errors import CannotRun
from parlorbot.api.model import database
from parlorbot.assembly import build_engine
from parlorbot.config import load_config, load_environment, read_api_url, read_token
from parlorbot.discord.session import serve
from parlorbot.engine.plugins import discover
from parlorbot.logs import configure_logging


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        run(getattr(arguments, "settings", None))
    except CannotRun as problem:
        print(f"parlorbot: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def run(settings_path: Path | None) -> None:
    environment = load_environment(settings_path, os.environ)
    config = load_config(settings_path, environment)
    token, api_url = read_token(environment), read_api_url(environment)
    configure_logging(config.log_level, token)
    engine = build_engine(config, discover())
    database.close()  # from here on, only the engine's thread uses it
    asyncio.run(serve(engine, token, api_url))


def _parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument(
        "--settings",
        type=Path,
        metavar="PATH",
        default=argparse.SUPPRESS,  # so that it may come before or after the command
        help="the settings file (default: ./settings.toml, if there is one)",
    )
    parser = argparse.ArgumentParser(
        prog="parlorbot", description="A host for Discord games.", parents=[common]
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('parlorbot')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    commands.add_parser("run", parents=[common], help="connect to Discord and host the games")
    return parser
