"""These rules read the time of a battle as people type it: 30m, in 2 hours, 9pm, tomorrow 20:30."""

import re
from datetime import datetime, timedelta

_WAIT = re.compile(
    r"(?:in )?(?:(\d{1,3}) ?d(?:ays?)? ?)?(?:(\d{1,3}) ?h(?:ours?|rs?)? ?)?"
    r"(?:(\d{1,4}) ?m(?:inutes?|ins?)?)?",
    re.ASCII,
)
_CLOCK = re.compile(r"(\d{1,2})(?:[:.]([0-5]\d))? ?([ap]m)?", re.ASCII)
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKDAYS = {form: number for number, day in enumerate(_DAYS) for form in (day, day[:3])}
_FILLERS = ("at", "on", "for", "and")
_DAYS_AHEAD = {"today": range(1), "tonight": range(1), "tomorrow": range(1, 2)}


def read_moment(text: str, now: datetime) -> float | None:
    """Give the next such moment in Unix seconds, or None. Only "today" can be in the past."""
    words = text.casefold().replace(",", " ").replace("an hour", "1h").rstrip(".!").split()
    words = [each for each in words if each not in _FILLERS]
    if (wait := _WAIT.fullmatch(" ".join(words))) and any(wait.groups()):
        days, hours, minutes = (int(each or 0) for each in wait.groups())
        return now.timestamp() + ((days * 24 + hours) * 60 + minutes) * 60
    day = next((each for each in words if each in (*_WEEKDAYS, *_DAYS_AHEAD)), "")
    clock = _CLOCK.fullmatch(" ".join(each for each in words if each != day))
    if not clock or not (clock[2] or clock[3]) or int(clock[1]) > (12 if clock[3] else 23):
        return None
    hour = int(clock[1])
    if clock[3] or (day == "tonight" and hour < 12):
        hour = hour % 12 + 12 * (clock[3] != "am")
    today = now.replace(hour=hour, minute=int(clock[2] or 0), second=0, microsecond=0)
    moments = [today + timedelta(days) for days in _DAYS_AHEAD.get(day, range(8))]
    fitting = [it for it in moments if it.weekday() == _WEEKDAYS.get(day, it.weekday())]
    return next((it for it in fitting if it > now), fitting[0]).timestamp()
