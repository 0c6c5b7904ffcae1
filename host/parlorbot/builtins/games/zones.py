"""These functions find the time zone that someone means. Text is only ever looked up in lists."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

UTC = "UTC"

WELL_KNOWN = (
    *("America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles"),
    *("Europe/London", "Europe/Berlin", "Europe/Paris", "Europe/Madrid", "Europe/Athens"),
    *("Europe/Moscow", "America/Toronto", "America/Vancouver", "America/Mexico_City"),
    *("America/Sao_Paulo", "America/Phoenix", "Africa/Lagos", "Asia/Kolkata", "Asia/Shanghai"),
    *("Asia/Singapore", "Asia/Tokyo", "Australia/Sydney", "Australia/Perth", "Pacific/Auckland"),
)
"""These are offered first, wherever several zones fit."""

# People say these, but the database doesn't have them, or has them for somewhere else.
_SPOKEN = {
    "America/New_York": "et eastern us usa america nyc boston washington miami atlanta",
    "America/Chicago": "ct central us usa america dallas houston",
    "America/Denver": "mt mountain us usa america",
    "America/Los_Angeles": "pt pacific us usa america la sanfrancisco seattle washington",
    "Europe/London": "uk gb unitedkingdom england scotland wales greenwich",
    "Europe/Berlin": "centraleuropean",
    "Asia/Kolkata": "mumbai delhi newdelhi bengaluru bangalore",
    "Asia/Shanghai": "beijing",
    "Pacific/Auckland": "nz wellington",
    "Asia/Dhaka": "bst",
    "Asia/Singapore": "sgt",
    "America/Sao_Paulo": "brt",
    UTC: "gmt",
}
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2})(?:[:.]?([0-9]{2}))?")
_CONTINENTS = ("Africa/", "America/", "Asia/", "Atlantic/", "Europe/", "Indian/", "Pacific/")


def find(text: str) -> str | None:
    """Get the key of the one zone that the text surely means, if there is one."""
    if (offset := _read_offset(text)) is None:
        return _sure_names().get(_fold(text))
    hours, rest = divmod(offset, timedelta(hours=1))
    key = f"Etc/GMT{-hours:+}" if hours else UTC  # the database's signs are the other way round
    return key if not rest and key in _keys() else None


def meanings(text: str, now: float) -> list[str]:
    """List the zones that an abbreviation, a country or an offset may stand for."""
    if (offset := _read_offset(text)) is not None:
        return _best_first(key for key in _countries() if _at(key, now).utcoffset() == offset)
    name = re.sub(r"(standard|daylight)?time$", "", _fold(text))
    spoken = [key for key, words in _SPOKEN.items() if name in words.split()]
    national = [key for key, country in _countries().items() if _fold(country) == name]
    seasons = (now, now + 183 * 86400) if 2 < len(name) < 6 else ()
    abbreviated = [
        key for key in _countries() for it in seasons if _at(key, it).tzname() == name.upper()
    ]
    return _best_first([*abbreviated, *national, *spoken])


def containing(text: str) -> list[str]:
    """List the zones whose city, country or key has the text in it, those that start so first."""
    name = _fold(text)
    found = _best_first(it for it in _countries() if name in _fold(f"{place(it)} {it}"))
    return sorted(found, key=lambda key: not _fold(place(key)).startswith(name))


def nearest(text: str) -> list[str]:
    """List the zones that the text may be a slip for, or a part of."""
    names, name = _sure_names(), _fold(text)
    slips = [names[each] for each in get_close_matches(name, names, 5, 0.75)]
    return list(dict.fromkeys([*slips, *(containing(text) if len(name) > 3 else ())]))


def name_of(key: str) -> str:
    """Write a zone so that `find` reads it back: "Europe/Berlin", or "UTC+2"."""
    fixed = re.fullmatch(r"Etc/GMT([+-][0-9]+)", key)
    return f"UTC{-int(fixed[1]):+}" if fixed else key


def city(key: str) -> str:
    return name_of(key).rpartition("/")[2].replace("_", " ")


def place(key: str) -> str:
    """Write a zone as "Berlin, Germany"."""
    return ", ".join(dict.fromkeys([city(key), _countries().get(key, city(key))]))


def clock(key: str, now: float) -> str:
    return format(_at(key, now), "%H:%M")


def _at(key: str, now: float) -> datetime:
    return datetime.fromtimestamp(now, ZoneInfo(key))


def _best_first(keys: Iterable[str]) -> list[str]:
    ranks = {key: rank for rank, key in enumerate((*WELL_KNOWN, UTC))}
    return sorted(dict.fromkeys(keys), key=lambda key: ranks.get(key, len(ranks)))


def _plain(text: str) -> str:
    """Drop letter case, spaces and a phone's dashes, and part letters from their accents."""
    return re.sub("[−–—]", "-", "".join(unicodedata.normalize("NFKD", text[:100]).lower().split()))


def _fold(text: str) -> str:
    return re.sub(r"[^\w+-]|_|-(?![0-9])", "", _plain(text))


def _read_offset(text: str) -> timedelta | None:
    if not (found := _OFFSET.fullmatch(_plain(text))) or int(found[3] or 0) >= 60:
        return None
    return timedelta(hours=int(found[2]), minutes=int(found[3] or 0)) * int(f"{found[1]}1")


@cache
def _keys() -> frozenset[str]:
    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split())


@cache
def _countries() -> dict[str, str]:
    """Get the country of each zone that is a place, leaving out aliases and fixed offsets."""

    def rows(name: str) -> Iterator[list[str]]:
        lines = files("tzdata.zoneinfo").joinpath(name).read_text("utf-8").splitlines()
        return (line.split("\t") for line in lines if not line.startswith("#"))

    names = {row[0]: row[1] for row in rows("iso3166.tab")}
    return {row[2]: names[row[0]] for row in rows("zone.tab")}


@cache
def _sure_names() -> dict[str, str]:
    """Index zones by the names that mean only them. Keys such as EST and CET are left out."""
    countries, listed = _countries(), list(_countries().values())
    names = {country: key for key, country in countries.items() if listed.count(country) == 1}
    keys = sorted(key for key in _keys() if "/" in key)
    names |= {city(key): key for key in keys if key.startswith(_CONTINENTS)}  # Kiev, Calcutta
    names |= {name: key for key in countries for name in (city(key), place(key))}
    names |= {key: key for key in keys}
    names |= {key: UTC for key in keys if re.fullmatch(r"Etc/\D+0?", key)} | {UTC: UTC}
    return {_fold(name): key for name, key in names.items()}
