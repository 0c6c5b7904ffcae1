"""This module reads a daily or weekly schedule, and finds its next moment in a time zone."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import count
from typing import Any

from parlorbot.api import GameError, Settings
from parlorbot.commands.kinds import BadValue, TimeKind

When = str | time | Callable[[Any], str | time | None] | None

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


@dataclass(frozen=True)
class Schedule:
    """A schedule is a time of each day, or of one day in each week."""

    daily: When
    weekly: When

    def __post_init__(self) -> None:
        if (self.daily is None) == (self.weekly is None):
            raise GameError('A schedule takes one of daily="09:00" and weekly="monday 09:00".')
        if not callable(given := self.daily or self.weekly):
            self._read(given)

    def next(self, settings: Settings, zone: tzinfo, now: float, last: date) -> float | None:
        """Find its first moment after `now`, on a later day than the `last` that it ran for.

        A time that the clocks skip comes that much later, and one that they repeat comes once.
        """
        given = self.daily or self.weekly
        if (given := given(settings) if callable(given) else given) is None:
            return None
        weekdays, hour = self._read(given)
        first = max(datetime.fromtimestamp(now, zone).date(), last + timedelta(1))
        days = (first + timedelta(n) for n in count())
        moments = (datetime.combine(it, hour, zone) for it in days if it.weekday() in weekdays)
        return next(each.timestamp() for each in moments if each.timestamp() > now)

    def _read(self, given: object) -> tuple[list[int], time]:
        day, _, hour = str(given).partition(" ") if self.weekly else ("", "", str(given))
        weekdays = [n for n, name in enumerate(_DAYS) if name.startswith(day.lower())]
        try:
            if self.weekly and len(weekdays) != 1:
                raise BadValue
            return weekdays, TimeKind().parse(hour, None)
        except BadValue:
            example = "monday 09:00" if self.weekly else "09:00"
            raise GameError(f'A schedule takes a time like "{example}", not {given!r}.') from None
