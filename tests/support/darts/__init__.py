"""Darts is a game for testing the scoreboards: `!throw 5` scores five."""

from pathlib import Path

from peewee import BooleanField, IntegerField, TextField

from parlorbot import Game, MemberField, Model, ServerField
from parlorbot.kit import Board, Period

MIGRATIONS = Path(__file__).parent / "migrations"
MINUTE, HOUR, DAY = 60, 3600, 86400


class Player(Model):
    server = ServerField()
    member = MemberField()
    points = IntegerField(default=0)
    bulls = IntegerField(default=0)
    hand = TextField(default=lambda: "right")
    is_captain = BooleanField(default=False)

    class Meta:
        table_name = "darts_player"
        indexes = ((("server", "member"), True),)


darts = Game(
    "darts",
    title="Darts",
    description="Throw and score.",
    models=[Player],
    migrations=MIGRATIONS,
)
POINTS = Board(darts, "points", Player.points)
BULLS = Board(darts, "bulls", Player.bulls, unit="bull")


@darts.command
def throw(ctx, points: int):
    """Score that much."""
    POINTS.add(ctx, ctx.member, points)
    if points == 50:
        BULLS.add(ctx, ctx.member)


@darts.command
def top(ctx, period: Period = "all"):
    """See the leaders."""
    POINTS.show(ctx, period)


def board(person, period="all"):
    """The lines of /leaderboard, without its title and notes."""
    shown = person.slash("/leaderboard", period=period).text.splitlines()
    return [line for line in shown[1:] if " · " in line]


def wearing(parlor, role):
    return sorted(each.member.name for each in parlor.people if role in each.member.roles)
