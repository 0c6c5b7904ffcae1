"""This module reads a length of time as people type it: 10m, 2 hours, 1d12h or forever."""

import re
from typing import NamedTuple

from parlorbot import Refused, md, tr
from parlorbot.kit import clip

LONGEST_YEARS = 10

_DAY = 86400
_UNITS = {
    "seconds?|secs?|s": 1, "minutes?|mins?|m": 60, "hours?|hrs?|h": 3600, "days?|d": _DAY,
    "weeks?|wks?|w": 7 * _DAY, "months?|mos?": 30 * _DAY, "years?|yrs?|y": 365 * _DAY,
}  # fmt: skip
_END = r"(?=[\s,.:;!]|$)"
_FOREVER = re.compile(
    rf"(?:for ?ever|for good|perma?|permanent(?:ly)?|indefinite(?:ly)?){_END}", re.IGNORECASE
)
_NUMBER = r"[0-9]{1,12}(?:\.[0-9]{1,3})?"
_IN_WORDS = r"(?:an?|one)(?= (?:minute|hour|day|week|month|year))"
_PART = re.compile(
    rf"({_NUMBER}|{_IN_WORDS}) ?({'|'.join(_UNITS)})(?![^\W\d])", re.IGNORECASE | re.ASCII
)
_WHOLE = re.compile(
    rf"{_PART.pattern}(?:(?:,? and |,? ?){_PART.pattern})*{_END}", re.IGNORECASE | re.ASCII
)


class Found(NamedTuple):
    """This is a duration at the start of a text."""

    seconds: float | None
    """None means for good."""
    length: int


def at_start(text: str) -> Found | None:
    """Find the duration that a text starts with. Its spaces must be single."""
    if found := _FOREVER.match(text):
        return Found(None, found.end())
    if found := _WHOLE.match(text):
        seconds = sum(_seconds(*each) for each in _PART.findall(found[0]))
        return Found(seconds, found.end())
    return None


def read(text: str) -> float | None:
    """Read a text that is only a duration. Raises `Refused` to say how one is written."""
    text = " ".join(text.split())
    found = at_start(text)
    if found is None or text[found.length :].strip(".!"):
        raise unreadable(text)
    if found.seconds is not None and not 1 <= found.seconds <= LONGEST_YEARS * 365 * _DAY:
        why = tr("A ban lasts from 1 second to {most} years. For one with no end, write `forever`.")
        raise Refused(md(why, most=LONGEST_YEARS))
    return found.seconds


def unreadable(text: str) -> Refused:
    why = tr(
        "I can't read {text:code} as a length of time. Write it like `10m`, `1d12h` or `forever`."
    )
    return Refused(md(why, text=clip(text, 40)))


def _seconds(number: str, unit: str) -> float:
    size = next(size for names, size in _UNITS.items() if re.fullmatch(names, unit.lower()))
    return (float(number) if number[0].isdigit() else 1) * size
