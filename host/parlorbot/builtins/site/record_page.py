"""This module gathers each game's records: its own, and its boards' best week, month and season."""

from datetime import date
from typing import Any, NamedTuple

from peewee import fn

from parlorbot import Context
from parlorbot.admin import Admin, GameSpec
from parlorbot.builtins.scoreboards import choosing, rankings
from parlorbot.builtins.scoreboards.models import Ranking, Score, Season
from parlorbot.builtins.site.figures import Figures, Player, written
from parlorbot.kit import Board, Record

_MOST_HOLDERS = 3


class Best(NamedTuple):
    """A best is one record, ready to be shown."""

    title: str
    figure: str
    holders: list[Player | None]
    when: str = ""
    has_more_holders: bool = False


def records(figures: Figures) -> dict[str, Any]:
    games = []
    for game in Admin(figures.ctx).enabled:
        offered = (_own(figures, game, it) for it in game.offers if isinstance(it, Record))
        groups = [("", [each for each in offered if each])]
        groups += [
            (figures.heading(it).title, _bests(figures, it)) for it in choosing.boards_of(game)
        ]
        if groups := [each for each in groups if each[1]]:
            games.append((game.title, groups))
    return {"games": games}


def _own(figures: Figures, game: GameSpec, record: Record) -> Best | None:
    ctx = Admin(figures.ctx).server_context(game)
    try:
        with Ranking._meta.database.atomic():  # on PostgreSQL, a failed query spoils what follows
            if (found := record.read(ctx)) is None:
                return None
            return Best(record.title, found[0], [figures.player(found[1])] if found[1] else [])
    except Exception as error:
        ctx.logger.error("record failed", record=record.title, exc_info=error)
        return None


def _bests(figures: Figures, board: Board) -> list[Best]:
    """Find the highest score of each kind of span. Whoever reached it first keeps the record."""
    ctx, found = figures.ctx, []
    highest = Score.select(fn.MAX(Score.score)).where(Score.ranking == Ranking.id)
    every = Ranking.select(Ranking, highest.alias("highest")).order_by(Ranking.id)
    ours: list[Any] = list(every.filter(server=ctx.server.id, game=board.game, board=board.name))
    for kind in ("week", "month", "season"):
        if spans := [each for each in ours if each.span.startswith(kind) and each.highest]:
            best = max(spans, key=lambda each: each.highest)
            tied = [it for it in rankings.leaders(best, _MOST_HOLDERS + 1) if it.rank == 1]
            holders = [figures.player(each.member_id) for each in tied[:_MOST_HOLDERS]]
            details = holders, _name_span(ctx, best.span), len(tied) > _MOST_HOLDERS
            found.append(Best(f"Best {kind}", board.count(best.highest), *details))
    return found


def _name_span(ctx: Context, span: str) -> str:
    kind, which = span.split()
    if kind == "week":
        return f"Week of {written(date.fromisoformat(which))}"
    if kind == "month":
        return f"{date.fromisoformat(which + '-01'):%B %Y}"
    return str(Season.get(server=ctx.server.id, number=int(which)).title)
