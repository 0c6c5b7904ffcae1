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
_FILLERS = ("at", "on", "for", "and", "today", "tonight")


def read_moment(text: str, now: datetime) -> float | None:
    """Give the next such moment in Unix seconds, or None. A bare number is too unclear."""
    words = text.casefold().replace(",", " ").replace("an hour", "1h").rstrip(".!").split()
    words = [each for each in words if each not in _FILLERS]
    if (wait := _WAIT.fullmatch(" ".join(words))) and any(wait.groups()):
        days, hours, minutes = (int(each or 0) for each in wait.groups())
        return now.timestamp() + ((days * 24 + hours) * 60 + minutes) * 60
    day = next((each for each in words if each in (*_WEEKDAYS, "tomorrow")), None)
    clock = _CLOCK.fullmatch(" ".join(each for each in words if each != day))
    if not clock or not (clock[2] or clock[3]) or int(clock[1]) > (12 if clock[3] else 23):
        return None
    hour = int(clock[1]) % 12 + 12 * (clock[3] == "pm") if clock[3] else int(clock[1])
    today = now.replace(hour=hour, minute=int(clock[2] or 0), second=0, microsecond=0)
    coming = (today + timedelta(days) for days in range(day == "tomorrow", 8))
    fitting = (
        it for it in coming if it > now and it.weekday() == _WEEKDAYS.get(day or "", it.weekday())
    )
    return next(fitting).timestamp()
