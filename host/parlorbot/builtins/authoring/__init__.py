"""This plugin adds the commands for those who write games: new, migration and translations."""

from parlorbot import hookimpl
from parlorbot.admin import Cli
from parlorbot.builtins.authoring import commands, translations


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
    about = "bring a game's translations up to date, and compile them"
    translate = cli.add_command("translations", translations.command, about)
    translate.add_argument("name", metavar="GAME", help="a game, or parlorbot for its own messages")
    translate.add_argument("languages", metavar="LANGUAGE", nargs="*", help="a code to add, as de")
    translate.add_argument(
        "--check", action="store_true", help="write nothing, and list the faults"
    )
