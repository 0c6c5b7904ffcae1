"""These functions work out the days on which repeating seasons start."""

from calendar import monthrange
from datetime import date, timedelta
from itertools import count
from typing import Literal

Repeat = Literal["never", "weekly", "monthly", "quarterly"]

_MONTHS = {"monthly": 1, "quarterly": 3}


def natural_start(repeat: str, day: date) -> date:
    """Get the first day of the week, month or quarter that has this day."""
    if repeat == "weekly":
        return day - timedelta(days=day.weekday())
    return day.replace(month=day.month - (day.month - 1) % _MONTHS[repeat], day=1)


def around(repeat: str, anchor: date, day: date) -> tuple[date, date]:
    """Get the latest start up to this day, and the one after it, counting from `anchor`."""
    following = next(each for each in count(1) if _start(repeat, anchor, each) > day)
    return _start(repeat, anchor, following - 1), _start(repeat, anchor, following)


def _start(repeat: str, anchor: date, number: int) -> date:
    if repeat == "weekly":
        return anchor + timedelta(weeks=number)
    year, month = divmod(anchor.year * 12 + anchor.month - 1 + number * _MONTHS[repeat], 12)
    return date(year, month + 1, min(anchor.day, monthrange(year, month + 1)[1]))
