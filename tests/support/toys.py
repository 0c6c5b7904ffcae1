"""Small games for testing the host."""

from pathlib import Path

from peewee import TextField

from parlorbot import Game, Model

TOOLS = {"games", "halloffame", "help", "leaderboard", "privacy", "profile", "referee", "site"}


def with_tools(*names, without=()):
    """The slash commands of a server that has these, beside the builtins' own."""
    return sorted({*names, *TOOLS} - {*without})


class Note(Model):
    text = TextField()

    class Meta:
        table_name = "toy_note"


def notes():
    return [note.text for note in Note.select().order_by(Note.id)]


def toy(name="toy", **options):
    """A game with a `hold` command. The one called toy also has the `Note` table."""
    if name == "toy":
        options = {"models": [Note], "migrations": Path(__file__).parent / "migrations"} | options
    game = Game(name, title=name.title(), description=f"The {name} game.", **options)

    @game.command(bare="never")
    def hold(ctx):
        """Take this channel."""
        ctx.claim()
        ctx.reply("Held.")

    return game


def start(open_parlor, *games, held=False, **settings):
    """A parlor with the games enabled, and with `held`, the first of them holding #general."""
    parlor = open_parlor(*games, **settings)
    if "requests_per_second" in settings:
        parlor.advance(2)  # logging in takes some
    for game in games:
        parlor.enable(game.name)
    if held:
        parlor.owner.slash(f"/{games[0].name} hold")
    return parlor


def fail_once(parlor, fault, method, part):
    faults = [fault]
    parlor.api.faults = lambda it: (
        faults.pop() if faults and it.method == method and part in it.path else None
    )
