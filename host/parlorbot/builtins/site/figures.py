"""This module reads names and rankings for a page, and never writes."""

from datetime import date
from typing import NamedTuple

from parlorbot import Context
from parlorbot.admin import Admin
from parlorbot.builtins.scoreboards import choosing, rankings
from parlorbot.builtins.scoreboards.models import Ranking, Season
from parlorbot.builtins.site import hiding
from parlorbot.kit import Board


class Player(NamedTuple):
    """A player is a member whom the site may name."""

    id: int
    name: str


class Line(NamedTuple):
    """A line is one place in a table. Someone who is hidden or unknown has no `player`."""

    rank: int
    player: Player | None
    score: int


class Heading(NamedTuple):
    """A heading names a board. `path` is its part of an address."""

    game: str
    title: str
    path: str


class Figures:
    """These are one server's figures. A member's id reaches a page only through `player`."""

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.boards = {f"{it.game}/{it.name}": it for it in choosing.enabled_boards(ctx)}
        """These are the enabled games' boards, by their part of an address."""
        self._players: dict[int, Player | None] = {}

    def player(self, member_id: int) -> Player | None:
        """Name a member, unless they hide or the bot has never met them, as after an import."""
        if member_id not in self._players:
            member = self.ctx.find_member(member_id)
            is_shown = member and not hiding.is_hidden(self.ctx, member_id)
            self._players[member_id] = (
                Player(member_id, member.name) if member and is_shown else None
            )
        return self._players[member_id]

    def heading(self, board: Board) -> Heading:
        title = board.title[:1].upper() + board.title[1:]
        return Heading(Admin(self.ctx).games[board.game].title, title, f"{board.game}/{board.name}")

    def lines(self, ranking: Ranking | None, most: int, skip: int = 0) -> list[Line]:
        leaders = rankings.leaders(ranking, skip + most)[skip:]
        return [Line(each.rank, self.player(each.member_id), each.score) for each in leaders]


def written(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def days_of(season: Season) -> str:
    first = written(season.first_day)
    if season.last_day == season.first_day:
        return first
    return f"{first} to {written(season.last_day)}" if season.last_day else f"Since {first}"
