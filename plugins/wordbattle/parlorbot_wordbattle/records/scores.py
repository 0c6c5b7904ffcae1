"""These are Wordbattle's boards and its record."""

from parlorbot import Handlers
from parlorbot.kit import Board, Record
from parlorbot_wordbattle.models import Character
from parlorbot_wordbattle.records import characters, standings
from parlorbot_wordbattle.settings import WordContext

handlers = Handlers()

POINTS = Board(
    handlers, "points", Character.points, title="battle points", on_set=standings.start_afresh
)
PRACTICE = Board(handlers, "practice", Character.practice_points, title="practice points")
WINS = Board(handlers, "wins", Character.victories, unit="win", title="battles won")


def wipe(ctx: WordContext, member: int) -> None:
    character = characters.find(ctx.server.id, member)
    POINTS.add(ctx, member, -character.points)
    PRACTICE.add(ctx, member, -character.practice_points)
    WINS.add(ctx, member, -character.victories)


def _highest_level(ctx: WordContext) -> tuple[int, int] | None:
    fighters = Character.select().where(Character.server == ctx.server.id, Character.points > 0)
    best = fighters.order_by((Character.points + Character.sparring_points).desc()).first()
    return (best.level, best.member) if best else None


Record(handlers, "Highest level", _highest_level)
