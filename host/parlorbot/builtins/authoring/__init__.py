"""This plugin adds the commands for those who write games: new and migration."""

from parlorbot import hookimpl
from parlorbot.admin import Cli
from parlorbot.builtins.authoring import commands


@hookimpl
def register_cli(cli: Cli) -> None:
    new = cli.add_command("new", commands.new, "write a new game into ./NAME")
    new.add_argument("name", metavar="NAME", help="2 to 20 lower-case letters or digits")
    draft = cli.add_command("migration", commands.migration, "draft a game's next migration")
    draft.add_argument("name", metavar="GAME", help="a game that is installed with pip install -e")
    draft.add_argument("title", metavar="TITLE", nargs="*", help="a few words for the file's name")
    for flag, value, about in [
        ("--rename", "OLD=NEW", "keep the data of a TABLE or a TABLE.COLUMN under its new name"),
        ("--drop", "OLD", "lose the data of a TABLE or a TABLE.COLUMN that looks renamed"),
    ]:
        draft.add_argument(flag, metavar=value, action="append", default=[], help=about)
