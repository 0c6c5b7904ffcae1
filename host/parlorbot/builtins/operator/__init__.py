"""This plugin adds the operator's commands, such as setup and doctor, and scheduled backups."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from parlorbot import hookimpl
from parlorbot.admin import Cli, RunningBot
from parlorbot.builtins.operator import backups, doctor, schedule, setup


@hookimpl
def register_services() -> list[Callable[[RunningBot], Awaitable[None]]]:
    return [schedule.back_up_on_schedule]


@hookimpl
def register_cli(cli: Cli) -> None:
    cli.add_command("setup", setup.setup, "save the token and get the invite link")
    cli.add_command("doctor", doctor.doctor, "check settings, games, database and token")
    cli.add_command("games", doctor.games, "list the installed games")
    cli.add_command(
        "backup", backups.backup, "back up the SQLite database, even while it is in use"
    ).add_argument("path", metavar="PATH", nargs="?", help="a new file, or a folder")
    cli.add_command(
        "restore", backups.restore, "put a backup in the database's place"
    ).add_argument("path", metavar="PATH", type=Path, help="a file that `backup` wrote")
    cli.add_command(
        "copy", backups.copy, "copy the SQLite database into PostgreSQL, and check it"
    ).add_argument("url", metavar="URL", help="postgresql://user@host/name, an empty database")
