"""A kind reads one sort of value from typed text. Commands and settings share the kinds."""

import math
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, time
from itertools import chain
from pathlib import Path
from typing import Any, Literal, Protocol

from parlorbot.api import Attachment, Markdown, Member, Range, Server, Suggest, md, plural, tr

LARGEST_NUMBER = 2**53 - 1  # Discord's own bound
LONGEST_LIST = 200
_WORDS_IN_A_NAME = 8

# Something quoted, a mention, or a run of characters up to a space or the next mention.
TOKEN = re.compile(r'"([^"]*)"|“([^”]*)”|(<[@#][!&]?[0-9]+>|\S(?:(?!<[@#])\S)*)')


def unquote(token: re.Match[str]) -> str:
    return token[token.lastindex or 0]


class BadValue(Exception):
    """The text is not of the wanted kind. `hint`, if any, says more than `Kind.expected` does."""

    def __init__(self, hint: Markdown | None = None) -> None:
        self.hint = hint
        self.culprit: str | None = None
        """In a list, the part at fault."""


class Scope(Protocol):
    """A scope is where a kind looks up names."""

    server: Server

    def member(self, member_id: int) -> Member | None: ...

    def named(self, what: str, name: str) -> Sequence[Any]:
        """Find each "member", "channel" or "role" that has this folded name or mention."""


class Kind(ABC):
    """This is the base of every kind of value."""

    expected: str
    """This finishes the sentence "It must be …"."""

    takes_rest = False
    """True if it reads to the end of the line, as a command's last parameter."""

    words: tuple[str, ...] = ()
    """These fixed words are among its values: its choices, "none" or "all"."""

    refers_to: Literal["channel", "role", "emoji", "path"] | None = None

    shape: Literal["choice", "text", "list"] | None = None
    """This says if it takes only its `words`, or any text at all, or several values."""

    @abstractmethod
    def parse(self, text: str, scope: Scope | None) -> Any:
        """Read what someone typed. With no scope it reads stored text, and takes ids on trust."""

    def store(self, value: Any) -> str:
        """Write the text that `parse` reads back as `value`."""
        return str(value)


@dataclass
class TextKind(Kind):
    """This kind takes a word, a quoted phrase or the rest of the line."""

    length: Range | None = None
    suggest: Suggest | None = None
    takes_rest: bool = False
    shape = "text"

    def __post_init__(self) -> None:
        self.expected = tr("some text")
        if self.length:
            low, high = self.length.low, self.length.high
            most = int(min(high, LARGEST_NUMBER))
            exact = plural("exactly {high} character long", "exactly {high} characters long", most)
            span = plural("{low} to {high} character long", "{low} to {high} characters long", most)
            self.expected = (exact if low == high else span).format(
                low=f"{low:g}", high=f"{high:g}"
            )

    def parse(self, text: str, scope: Scope | None) -> str:
        if self.length and not self.length.low <= len(text) <= self.length.high:
            raise BadValue
        return text


@dataclass
class NumberKind(Kind):
    """This kind takes a number, within any bounds."""

    whole: bool
    bounds: Range | None = None

    def __post_init__(self) -> None:
        self.expected = tr("a whole number") if self.whole else tr("a number")
        if self.bounds:
            low, high = self.store(self.bounds.low), self.store(self.bounds.high)
            whole, any_ = (
                tr("a whole number from {low} to {high}"),
                tr("a number from {low} to {high}"),
            )
            between = (whole if self.whole else any_).format(low=low, high=high)
            self.expected = low if low == high else between
        self._is_share = not self.whole and self.bounds == Range(0, 1)
        if self._is_share:
            self.expected = tr("a number from 0 to 1, or a percentage such as 25%")

    def parse(self, text: str, scope: Scope | None) -> float:
        try:
            percent = self._is_share and text.endswith("%")
            number = round(float(text[:-1]) / 100, 12) if percent else float(text)
        except ValueError:
            raise BadValue from None
        bounds = self.bounds or Range(-LARGEST_NUMBER, LARGEST_NUMBER)
        if not math.isfinite(number) or not bounds.low <= number <= bounds.high:
            raise BadValue
        if self.whole and not number.is_integer():
            raise BadValue
        return int(number) if self.whole else number + 0.0  # never -0.0

    def store(self, value: float) -> str:
        return str(value).removesuffix(".0")


@dataclass
class ChoiceKind(Kind):
    """This kind takes one of some named choices."""

    choices: Mapping[str, Any]
    shape = "choice"

    def __post_init__(self) -> None:
        *others, last = self.words = tuple(self.choices)
        either = tr("{others} or {last}").format(others=", ".join(others), last=last)
        self.expected = either if others else last

    def parse(self, text: str, scope: Scope | None) -> Any:
        for name, value in self.choices.items():
            if name.casefold() == text.casefold():
                return value
        raise BadValue

    def store(self, value: Any) -> str:
        return next((name for name, each in self.choices.items() if each == value), str(value))


class SwitchKind(ChoiceKind):
    """This kind takes on or off, in any of the usual words."""

    def __init__(self) -> None:
        super().__init__({"on": True, "off": False})

    def parse(self, text: str, scope: Scope | None) -> bool:
        if text.casefold() in ("on", "true", "yes", "y", "1", "enable", "enabled"):
            return True
        if text.casefold() in ("off", "false", "no", "n", "0", "disable", "disabled"):
            return False
        raise BadValue


class TimeKind(Kind):
    """This kind takes a time of day."""

    expected = tr("a time of day, such as 09:00, 21:30 or 9pm")

    def parse(self, text: str, scope: Scope | None) -> time:
        typed = text.upper().replace(" ", "").replace(".", ":")
        for form in ("%H:%M", "%H:%M:00", "%H", "%I:%M%p", "%I%p"):
            with suppress(ValueError):
                return datetime.strptime(typed, form).time()
        raise BadValue

    def store(self, value: time) -> str:
        return format(value, "%H:%M")


class FileKind(Kind):
    """This kind takes an attachment, and never text."""

    expected = tr("an attached file")

    def parse(self, text: str, scope: Scope | None) -> Attachment:
        raise BadValue


class PathKind(Kind):
    """This kind takes a path on the operator's machine."""

    expected = "the path of a file or folder"
    refers_to = "path"

    def parse(self, text: str, scope: Scope | None) -> Path:
        if not text or not text.isprintable():
            raise BadValue
        try:
            os.fsencode(text)
            return Path(text).expanduser()
        except (RuntimeError, UnicodeError):  # ~name of no user, or letters that the system lacks
            raise BadValue from None


@dataclass
class OptionalKind(Kind):
    """This kind takes what its inner kind does, or none."""

    inner: Kind

    def __post_init__(self) -> None:
        # A choice that is itself called "off" or "none" means that choice.
        taken = {word.casefold() for word in self.inner.words}
        self._for_none = [word for word in ("none", "off", "") if word not in taken]
        optional = (
            tr("{expected}, or {word}") if self._for_none[0] else tr("{expected}, or nothing")
        )
        self.expected = optional.format(expected=self.inner.expected, word=self._for_none[0])
        self.words, self.refers_to = (self._for_none[0], *self.inner.words), self.inner.refers_to
        self.shape = self.inner.shape

    def parse(self, text: str, scope: Scope | None) -> Any:
        return None if text.casefold() in self._for_none else self.inner.parse(text, scope)

    def store(self, value: Any) -> str:
        return self._for_none[0] if value is None else self.inner.store(value)


@dataclass
class ListKind(Kind):
    """This kind takes values set apart by commas or spaces. `when_empty` is the word for none."""

    inner: Kind
    when_empty: str | None = None
    shape = "list"
    takes_rest = True

    def __post_init__(self) -> None:
        several = tr("one or more of these: {expected}")
        self.refers_to = self.inner.refers_to
        if self.when_empty:
            several = tr("one or more of these: {expected} (or {word})")
            self.words = (self.when_empty,)
        self.expected = several.format(expected=self.inner.expected, word=self.when_empty)

    def parse(self, text: str, scope: Scope | None) -> Any:
        if self.when_empty and text.casefold() in ("", self.when_empty):
            return ()
        if len(TOKEN.findall(text.replace(",", " "))) > LONGEST_LIST:
            too_long = tr("That list is too long. I can take up to {most} words.")
            raise BadValue(md(too_long, most=LONGEST_LIST))
        values = [value for piece in text.split(",") for value in self._read(piece.strip(), scope)]
        if not values:
            raise BadValue
        distinct = list(dict.fromkeys(values))
        return tuple(distinct) if self.when_empty else distinct

    def _read(self, piece: str, scope: Scope | None) -> list[Any]:
        tokens = [unquote(token) for token in TOKEN.finditer(piece)]
        readings = self._readings(tokens, scope)
        for value in chain.from_iterable(readings):
            if isinstance(value, BadValue):
                raise value
        if len(readings) > 1:
            unclear = tr("I can read {text:code} in two ways. Use mentions instead.")
            raise BadValue(md(unclear, text=piece))
        return list(readings[0])

    def _readings(self, tokens: Sequence[str], scope: Scope | None) -> list[tuple[Any, ...]]:
        """Find up to two ways to group the words into values, since a name may have spaces."""
        ending_at: dict[int, list[tuple[Any, ...]]] = {0: [()]}
        for start in range(len(tokens)):
            for end in range(start + 1, min(start + _WORDS_IN_A_NAME, len(tokens)) + 1):
                if start in ending_at and (value := self._try(tokens[start:end], scope)):
                    longer = [(*reading, value) for reading in ending_at[start]]
                    ending_at[end] = list(dict.fromkeys(ending_at.get(end, []) + longer))[:2]
        if len(tokens) not in ending_at:
            unknown = BadValue()
            unknown.culprit = tokens[max(ending_at)]
            raise unknown
        return ending_at[len(tokens)]

    def _try(self, words: Sequence[str], scope: Scope | None) -> Any:
        """Get the value, or None if there is none, or the error itself if there are several."""
        try:
            return self.inner.parse(" ".join(words), scope)
        except BadValue as bad:
            return bad if bad.hint else None

    def store(self, value: Sequence[Any]) -> str:
        return ", ".join(map(self.inner.store, value)) or str(self.when_empty)
