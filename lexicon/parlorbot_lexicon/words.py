"""These functions look a word up, whatever its letter case, accents or style of apostrophe."""

import enum
import functools
from dataclasses import dataclass
from typing import Any

from parlorbot_lexicon.moves import fold
from parlorbot_lexicon.packs.finding import ENGLISH, get_pack
from parlorbot_lexicon.store import letters_key, query


class Tier(enum.IntEnum):
    """A word's tier says how often it is met."""

    EVERYDAY = 1
    COMMON = 2
    UNCOMMON = 3
    RARE = 4


@dataclass(frozen=True)
class Definition:
    """A definition is a word's main meaning."""

    headword: str
    """The word itself, or what it is a form of: `mouse` for `mice`."""
    part_of_speech: str
    text: str


# A move asks several things about its word, and about its player's longest.
_remembered = functools.lru_cache(maxsize=1024)


def is_word(text: str, language: str = ENGLISH) -> bool:
    """Whether a player may play it."""
    if language != ENGLISH:
        return bool(get_pack(language).readings(text))
    return _row(text) is not None


def tier(text: str, language: str = ENGLISH) -> Tier | None:
    """None for what is not a word."""
    if language != ENGLISH:
        number = get_pack(language).tier(text)
        return Tier(number) if number else None
    row = _row(text)
    return Tier(row[0]) if row else None


def define(text: str, language: str = ENGLISH) -> Definition | None:
    """The word's main meaning, where one is known. Only English words have one."""
    if language != ENGLISH:
        get_pack(language)  # an unknown code is an error here too
        return None
    _, sense_id, base = _row(text) or (None, None, None)
    found = query("SELECT part_of_speech, definition FROM sense WHERE id = ?", sense_id)
    return Definition(base or _key(text), *found[0]) if found else None


def anagrams(letters: str) -> list[str]:
    """The words made of just these letters, in alphabetical order, without names or acronyms."""
    sql = "SELECT word FROM word WHERE letters = ? AND ordinary ORDER BY word"
    wanted = _key(letters)
    return [word for (word,) in query(sql, letters_key(wanted)) if sorted(word) == sorted(wanted)]


def is_offensive(text: str, language: str = ENGLISH) -> bool:
    """Whether the bot should never say it by its own choice. It errs on the side of yes."""
    if language != ENGLISH:
        return get_pack(language).is_offensive(text)
    return _is_offensive(text)


def _key(text: str) -> str:
    word = fold(text.strip())
    return word if word.isascii() else ""


@_remembered
def _is_offensive(text: str) -> bool:
    return bool(query("SELECT 1 FROM offensive WHERE word = ?", _key(text)))


@_remembered
def _row(text: str) -> Any:
    word = _key(text)
    sql = "SELECT tier, sense, base FROM word WHERE letters = ? AND word = ?"
    return next(iter(query(sql, letters_key(word), word)), None)
