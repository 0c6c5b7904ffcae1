"""These functions gather the hall of fame, and the final tables of past seasons."""

from typing import Any

from peewee import SQL, Case, fn

from parlorbot.builtins.scoreboards import hall, rankings, spans
from parlorbot.builtins.scoreboards.models import Honour, Season
from parlorbot.builtins.site import board_pages
from parlorbot.builtins.site.figures import Figures, Line, days_of

_SEASONS_ON_A_PAGE = 5
_MOST_DECORATED = 10


def hall_of_fame(figures: Figures, page: int = 1) -> dict[str, Any] | None:
    past = hall.past_seasons(figures.ctx)
    if page > (pages := max(1, -(-past.count() // _SEASONS_ON_A_PAGE))):
        return None
    seasons = [
        {"number": it.number, "title": it.title, "days": days_of(it), "podiums": podiums}
        for it in past.paginate(page, _SEASONS_ON_A_PAGE)
        for podiums in [_podiums(figures, it)]
    ]
    medals = _medal_table(figures) if page == 1 else []
    return {"seasons": seasons, "medals": medals, "page": page, "pages": pages}


def final_table(figures: Figures, number: int, path: str, page: int = 1) -> dict[str, Any] | None:
    season = Season.get_or_none(server=figures.ctx.server.id, number=number, is_over=True)
    if not (season and (board := figures.boards.get(path))):
        return None
    ranking = rankings.find(figures.ctx, board, spans.of_season(season))
    about = {"number": number, "title": season.title, "days": days_of(season)}
    shown = board_pages.table(figures, ranking, page)
    return shown and shown | {"heading": figures.heading(board), "season": about}


def honours(figures: Figures) -> Any:
    """Get a query for the server's honours on the boards that are shown."""
    on_show = Honour.game.concat("/").concat(Honour.board).in_(list(figures.boards))
    return (
        Honour.select(Honour, Season)
        .join(Season)
        .where(Season.server == figures.ctx.server.id, on_show)
    )


def _podiums(figures: Figures, season: Season) -> list[tuple[Any, ...]]:
    won: dict[str, list[Honour]] = {}
    for each in Honour.filter(season=season.id).order_by(Honour.rank, Honour.member):
        won.setdefault(f"{each.game}/{each.board}", []).append(each)
    podiums = []
    for path, board in figures.boards.items():
        # A big tie gives nobody an honour, and still has a final table.
        if ranking := rankings.find(figures.ctx, board, spans.of_season(season)):
            best = won.get(path, [])
            lines = [Line(it.rank, figures.player(it.member), it.score) for it in best]
            podiums.append((figures.heading(board), lines, rankings.size(ranking)))
    return podiums


def _medal_table(figures: Figures) -> list[tuple[Any, ...]]:
    medals = [fn.SUM(Case(Honour.rank, [(rank, 1)], 0)) for rank in hall.MEDALS]
    counted = honours(figures).select(Honour.member, *medals).group_by(Honour.member)
    best = counted.order_by(SQL("2 DESC, 3 DESC, 4 DESC, 1")).limit(_MOST_DECORATED)
    return [(figures.player(member_id), counts) for member_id, *counts in best.tuples()]
