"""This module reads values from a TOML table as leniently as is safe."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from parlorbot.kit import nearest

KEYS = {
    "quest": ("title", "blurb", "players", "record", "scene"),
    "scene": (
        *("name", "text", "remember", "forget", "gold", "button", "next", "pick_hero"),
        *("ending", "defeat", "choice", "trial", "detour"),
    ),
    "choice": ("label", "next", "if", "remember", "forget"),
    "detour": ("if", "next"),
    "trial": (
        *("count", "misses", "seconds", "who", "words", "length", "tier", "category"),
        *("harder_every", "win", "lose"),
    ),
}
LONGEST_NAME = 40
MOST_FAULTS = 50


class Faulty(Exception):
    """A quest's file has faults, each of which names its place, its cause and its fix."""

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)
        self.faults = faults


def plain(name: str) -> str:
    """Names that differ only in letter case, or in spaces, hyphens and underscores, are one."""
    short = unicodedata.normalize("NFKC", name.strip()[:200])  # a run of accents is slow to sort
    return re.sub(r"[\s_-]+", "_", short.strip().casefold())


def suggest(name: str, known: Iterable[str], otherwise: str) -> str:
    return f'Did you mean "{close}"?' if (close := nearest(name, islice(known, 500))) else otherwise


class Fields:
    """This reads one table. A faulty value is noted and reads as its default, to go on."""

    def __init__(self, kind: str, table: Mapping[str, Any], place: str, faults: list[str]) -> None:
        self.place = place
        self.faults = faults
        self._values: dict[str, Any] = {}
        self._misspelt: list[str] = []
        for written, value in table.items():
            if (key := plain(written)) in self._values:
                self.fault(f'"{key}" is given twice. Delete one.')
            elif key in KEYS[kind]:
                self._values[key] = value
            else:
                self.fault(f'A {kind} has no "{written}". {_advice(kind, key)}')
                self._misspelt += [nearest(key, KEYS[kind]) or ""]

    def __contains__(self, key: str) -> bool:
        return key in self._values or key in self._misspelt

    def fault(self, problem: str) -> None:
        self.faults.append(f"{self.place}: {problem}" if self.place else problem)
        if len(self.faults) == MOST_FAULTS:
            raise Faulty(*self.faults)

    def require(self, key: str, example: str) -> None:
        value = self._values.get(key)
        if key not in self or value == [] or (isinstance(value, str) and not value.strip()):
            self.fault(f'"{key}" is missing. Add a line like: {key} = "{example}"')

    def text(self, key: str, longest: int) -> str:
        value = self._values.get(key, "")
        if not isinstance(value, str):
            self.fault(f'"{key}" must be text. Put it in "double quotes".')
            return "?"
        if len(value := value.strip()) > longest:
            self.fault(f'"{key}" has {len(value):,} characters. Shorten it to {longest:,}.')
        return value[:longest]

    def line(self, key: str, longest: int) -> str:
        return " ".join(self.text(key, longest).split())

    def names(self, key: str) -> tuple[str, ...]:
        """One name, a list of them, or several with commas between."""
        value = self._values.get(key, [])
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(each, str) for each in items):
            self.fault(f'"{key}" must be a name in "double quotes", or a ["list", "of them"].')
            return ("?",)
        return tuple(plain(name) for each in items for name in each.split(",") if name.strip())

    def number(self, key: str, default: int, low: int, high: int) -> int:
        written = str(self._values.get(key, default)).strip()
        if re.fullmatch("[0-9]{1,9}", written) and low <= int(written) <= high:
            return int(written)
        self.fault(f'"{key}" is {written[:40]}. Use a whole number from {low} to {high:,}.')
        return default

    def span(self, key: str, default: tuple[int, int], low: int, high: int) -> tuple[int, int]:
        if key not in self._values:
            return default
        written = str(self._values[key]).strip()
        if found := re.fullmatch(r"([0-9]{1,3})(?: *(?:-|–|to) *([0-9]{1,3}))?", written):
            least, most = sorted((int(found[1]), int(found[2] or found[1])))
            if low <= least and most <= high:
                return least, most
        advice = f'Use a number from {low} to {high}, or a range like "{low}-{low + 2}".'
        self.fault(f'"{key}" is {written[:40]}. {advice}')
        return default

    def flag(self, key: str) -> bool:
        return self.one_of(key, ("false", "true", "no", "yes")) in ("true", "yes")

    def one_of(self, key: str, options: Sequence[str]) -> str:
        """The first option is the default."""
        written = plain(str(self._values.get(key, options[0])))
        if written in options:
            return written
        advice = suggest(written, options, f"Use one of: {', '.join(options)}.")
        self.fault(f'"{key}" can\'t be "{written[:40]}". {advice}')
        return options[0]

    def tables(self, key: str, heading: str) -> list[dict[str, Any]]:
        """Single and double brackets both do."""
        value = self._values.get(key, [])
        tables = value if isinstance(value, list) else [value]
        if all(isinstance(each, dict) for each in tables):
            return tables
        self.fault(f'"{key}" is a heading, not a value. Write {heading} on a line of its own.')
        return []


def _advice(kind: str, key: str) -> str:
    if kind not in ("quest", "scene") and key in KEYS["scene"]:
        return f"That belongs to the scene: move it above the {kind}'s heading."
    if kind != "quest" and key in KEYS["quest"]:
        return "That belongs to the quest: move it to the top of the file."
    if kind == "scene" and key in KEYS["trial"]:
        return "That belongs to a trial: put it under a [scene.trial] heading."
    if kind == "quest" and key in ("choice", "trial", "detour"):
        return f"Write the heading as [[scene.{key}]]."
    return suggest(key, KEYS[kind], f"It takes: {', '.join(KEYS[kind])}.")
