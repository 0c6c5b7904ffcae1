"""These are Shibboleth's boards and its record."""

from peewee import fn

from parlorbot import Context, Handlers, plural, tr
from parlorbot.kit import Board, Record
from parlorbot_shibboleth.models import Player, Room

handlers = Handlers()


def in_wins(number: int) -> str:
    return plural("{n} win", "{n} wins", number)


def in_right_guesses(number: int) -> str:
    return plural("{n} right guess", "{n} right guesses", number)


WINS = Board(handlers, "wins", Player.wins, unit=in_wins, title=tr("wins"))
GUESSES = Board(
    handlers, "guesses", Player.right_guesses, unit=in_right_guesses, title=tr("guesses")
)


def _most_rounds(ctx: Context) -> int:
    most = Room.select(fn.MAX(Room.rounds_started)).where(Room.server == ctx.server.id)
    return most.scalar() or 0


Record(handlers, "Most rounds in one room", _most_rounds, unit="round")
