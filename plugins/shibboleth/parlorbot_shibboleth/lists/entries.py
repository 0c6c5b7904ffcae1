"""These functions turn a file's cells into distinct words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from parlorbot import Refused, md, tr
from parlorbot_shibboleth.alphabets import ENGLISH, with_small_i
from parlorbot_shibboleth.vocabulary import LONGEST_TYPED, tidy

LONGEST_WORD = 30
HEADINGS = {"word", "words", "noun", "nouns", "word list", "wordlist"}

# The number in "1.apple" goes, and those in "1.5 litres" and "7-eleven" stay.
_BULLET = r"[-*+–—] |[•◦▪‣]|\(?\d{1,7}(?:[.)](?!\d)|\)|: | [-–] )"
BULLETS = re.compile(rf"(?:{_BULLET}| )*+")
_BEFORE_A_WORD = re.compile(rf'(?:{_BULLET}|[ "“”])*+')

Cell = tuple[int, str]
"""A cell is its line's number, or 0 if it has none, and its text."""


@dataclass(frozen=True)
class Reading:
    """A reading is a list's words, with counts of what was left out."""

    words: list[str]
    repeats: int
    without_letters: int


def read(
    cells: Iterable[Cell], language: str = ENGLISH, *, may_have_heading: bool = False
) -> Reading:
    """Raises `Refused` at the first entry that is too long."""
    known: dict[str, str] = {}
    entries = []
    for line, text in cells:
        if (entry := known.get(text)) is None:
            entry = known[text] = clean(with_small_i(text, language))  # JSON may have hidden İ
            if len(entry) > LONGEST_WORD or len(text.strip()) > LONGEST_TYPED:
                raise _too_long(line, entry)
        if entry:
            entries.append(entry)
    words = list(filter(has_letters, entries))
    without_letters = len(entries) - len(words)
    if may_have_heading and words and is_heading(words[0]):
        del words[0]
    distinct: dict[str, str] = {}
    for word in _without_shared_marks(words):
        distinct.setdefault(word.casefold(), word)
    return Reading(list(distinct.values()), len(words) - len(distinct), without_letters)


def clean(text: str) -> str:
    """Tidy an entry, and take off its quotes, bullet or number."""
    if text.isascii() and text.isalpha():
        return text.lower()
    return _BEFORE_A_WORD.sub("", tidy(text), count=1).rstrip(' "“”')


def has_letters(text: str) -> bool:
    return text.isalpha() or any(map(str.isalpha, text))


def is_heading(entry: str) -> bool:
    return entry.removesuffix(":") in HEADINGS


def _without_shared_marks(words: list[str]) -> list[str]:
    """Alone, "-ism" and "7 seas" are words. They are bullets and numbers if all have them."""
    if words[2:] and all(each[0] in "-*" and each[1].isalpha() for each in words):
        return [each[1:] for each in words]
    if words[2:] and all(each.startswith(f"{place} ") for place, each in enumerate(words, 1)):
        return [clean(each.partition(" ")[2]) for each in words]
    return words


def _too_long(line: int, entry: str) -> Refused:
    shown = entry[:LONGEST_WORD] + "…"
    if not line:
        why = tr("The entry {entry:code} is over {most} characters. Shorten it, or take it out.")
        return Refused(md(why, entry=shown, most=LONGEST_WORD))
    why = tr(
        "Line {line:,} has {entry:code}, which is over {most} characters. Put one word on each "
        "line, or commas between them."
    )
    return Refused(md(why, line=line, entry=shown, most=LONGEST_WORD))
