"""These functions gather a server's front page, and the pages of each board."""

from typing import Any

from parlorbot.builtins.scoreboards import hall, rankings, spans
from parlorbot.builtins.scoreboards.models import Ranking
from parlorbot.builtins.site.figures import Figures, days_of
from parlorbot.builtins.site.limits import MOST_PAGES, PAGE_SIZE

PERIODS = {"all": "All time", "season": "Season", "month": "Month", "week": "Week"}
_ON_THE_FRONT = 5


def front(figures: Figures) -> dict[str, Any]:
    ctx, cards, unplayed = figures.ctx, [], []
    for board in figures.boards.values():
        ranking, heading = rankings.find(ctx, board, spans.ALL), figures.heading(board)
        if ranking and (lines := figures.lines(ranking, _ON_THE_FRONT)):
            cards.append((heading, lines, rankings.size(ranking)))
        else:
            unplayed.append(heading)
    season = spans.running_season(ctx)
    running = season and {"title": season.title, "days": days_of(season)}
    return {"cards": cards, "unplayed": unplayed, "season": running}


def board(figures: Figures, path: str, period: str = "all", page: int = 1) -> dict[str, Any] | None:
    if not (found := figures.boards.get(path)):
        return None
    ctx, season = figures.ctx, spans.running_season(figures.ctx)
    if (
        shown := table(figures, rankings.find(ctx, found, spans.current(ctx, period)), page)
    ) is None:
        return None
    has_seasons = season or period == "season" or hall.past_seasons(ctx).exists()
    return shown | {
        "heading": figures.heading(found),
        "period": period,
        "periods": {key: it for key, it in PERIODS.items() if key != "season" or has_seasons},
        "season": season and {"title": season.title, "days": days_of(season)},
    }


def table(figures: Figures, ranking: Ranking | None, page: int) -> dict[str, Any] | None:
    """Gather one page of a ranking, or None if it has no such page."""
    size = rankings.size(ranking) if ranking else 0
    needed = max(1, -(-size // PAGE_SIZE))
    if page > (pages := min(needed, MOST_PAGES)):
        return None
    lines = figures.lines(ranking, PAGE_SIZE, skip=(page - 1) * PAGE_SIZE)
    cut_at = MOST_PAGES * PAGE_SIZE if page == pages < needed else None
    return {"lines": lines, "size": size, "page": page, "pages": pages, "cut_at": cut_at}
