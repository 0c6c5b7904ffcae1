"""This module gathers a member's page: ranks, charts and honours."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from parlorbot.builtins.scoreboards import rankings, spans
from parlorbot.builtins.scoreboards.models import Honour, Ranking, Score, Season
from parlorbot.builtins.site import season_pages
from parlorbot.builtins.site.board_pages import PERIODS
from parlorbot.builtins.site.figures import Figures, written
from parlorbot.builtins.site.limits import MOST_PAGES, PAGE_SIZE
from parlorbot.kit import Board

_BARS = 12
_MOST_HONOURS = 30


class Bar(NamedTuple):
    """A bar is what a member gained in one week or month."""

    label: str
    name: str
    score: int


def profile(figures: Figures, member_id: int) -> dict[str, Any] | None:
    if not (player := figures.player(member_id)):
        return None
    cards = [card for it in figures.boards.values() if (card := _card(figures, it, member_id))]
    theirs = season_pages.honours(figures).where(Honour.member == member_id)
    latest = theirs.order_by(Season.number.desc(), Honour.rank, Honour.game, Honour.board)
    honours = [
        (it.rank, it.season.number, it.season.title, figures.heading(figures.boards[path]))
        for it in latest.limit(_MOST_HONOURS)
        for path in [f"{it.game}/{it.board}"]
    ]
    # Someone who has only been mentioned, or asked for help, has a name here and no page.
    return {"player": player, "cards": cards, "honours": honours} if cards or honours else None


def _card(figures: Figures, board: Board, member_id: int) -> dict[str, Any] | None:
    ctx, ranks = figures.ctx, []
    for period, label in PERIODS.items():
        ranking = rankings.find(ctx, board, spans.current(ctx, period))
        if ranking and (own := rankings.standing(ranking, member_id)):
            page = (own.rank - 1) // PAGE_SIZE + 1
            place = f"{period}/{page}" if 1 < page <= MOST_PAGES else period
            ranks.append((label, place, own.score, own.rank, rankings.size(ranking)))
        elif period == "all":
            return None
    charts = _charts(figures, board, member_id)
    return {"heading": figures.heading(board), "ranks": ranks, "charts": charts}


def _charts(figures: Figures, board: Board, member_id: int) -> dict[str, list[Bar]]:
    """List the latest weeks, and the latest months too if they reach further into the past."""
    ctx, today = figures.ctx, figures.ctx.local_time.date()
    ours = Ranking.server == ctx.server.id, Ranking.game == board.game, Ranking.board == board.name
    every: Any = Score.select(Ranking.span, Score.score).join(Ranking)
    scores = dict(every.where(Score.member == member_id, *ours).tuples())
    ago = range(_BARS - 1, -1, -1)
    mondays = [today - timedelta(days=today.weekday(), weeks=each) for each in ago]
    counted = (divmod(today.year * 12 + today.month - 1 - each, 12) for each in ago)
    firsts = [date(year, month + 1, 1) for year, month in counted]
    weeks = [
        Bar(f"{it.day} {it:%b}", f"Week of {written(it)}", scores.get(spans.of_week(it), 0))
        for it in mondays
    ]
    months = [Bar(f"{it:%b}", f"{it:%B %Y}", scores.get(spans.of_month(it), 0)) for it in firsts]
    in_weeks, in_months = (sum(bar.score for bar in each) for each in (weeks, months))
    return ({"week": weeks} if in_weeks else {}) | (
        {"month": months} if in_months > in_weeks else {}
    )
