"""A span names one stretch of a period, such as a certain week. Days are the server's own."""

from datetime import date, timedelta

from parlorbot import Context, tr
from parlorbot.builtins.scoreboards.models import Season

ALL = "all"
KEPT_WEEKS = 53
_LABELS = {
    # Translators: this and the next three say which scores a board has, after its title.
    "all": tr("all time"),
    "season": tr("this season"),
    "month": tr("this month"),
    "week": tr("this week"),
}


def of_week(day: date) -> str:
    return f"week {day - timedelta(days=day.weekday())}"


def of_month(day: date) -> str:
    return f"month {day:%Y-%m}"


def of_season(season: Season) -> str:
    return f"season {season.number}"


def running_season(ctx: Context) -> Season | None:
    return Season.get_or_none(server=ctx.server.id, is_over=False)


def current(ctx: Context, period: str) -> str | None:
    """Get the span that a period means now. Between seasons, "season" has none."""
    if period == "season":
        season = running_season(ctx)
        return of_season(season) if season else None
    today = ctx.local_time.date()
    return {"week": of_week(today), "month": of_month(today)}.get(period, ALL)


def label(ctx: Context, period: str) -> str:
    season = running_season(ctx) if period == "season" else None
    return season.title if season else _LABELS[period]
