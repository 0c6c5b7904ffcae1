"""These are Shibboleth's boards and its record."""

from peewee import fn

from parlorbot import Context, Handlers
from parlorbot.kit import Board, Record
from parlorbot_shibboleth.models import Player, Room

handlers = Handlers()

WINS = Board(handlers, "wins", Player.wins, unit="win")
GUESSES = Board(
    handlers, "guesses", Player.right_guesses, unit="right guess", plural="right guesses"
)


def _most_rounds(ctx: Context) -> int:
    most = Room.select(fn.MAX(Room.rounds_started)).where(Room.server == ctx.server.id)
    return most.scalar() or 0


Record(handlers, "Most rounds in one room", _most_rounds, unit="round")
