"""This module says whether a word chain still has words that start a certain way."""

import functools
from collections.abc import Callable, Collection

from parlorbot_lexicon.packs.finding import ENGLISH, get_pack
from parlorbot_lexicon.picks import ANY_LENGTH, count_words
from parlorbot_lexicon.store import query
from parlorbot_lexicon.words import Tier

ENOUGH = 3
_FIRST_BATCH, _BATCH = 8, 500
_KNOWN_TIERS = frozenset(Tier) - {Tier.RARE}
_KNOWN = """FROM choice_run JOIN choice ON id >= start AND id < start + count
    WHERE first = ? AND tier < ? AND length >= ? AND substr(word, 1, ?) = ?"""


def has_run_out(
    start: str,
    taken: Callable[[list[str]], Collection[str]],
    *,
    shortest: int = 1,
    most_taken: int | None = None,
    language: str = ENGLISH,
) -> bool:
    """True if fewer than three words that start so are left, not counting rare ones.

    Args:
        taken: gets some words, and returns those of them that can't be played any more.
        shortest: shorter words don't count.
        most_taken: no more than this many are gone, which often saves asking.
    """
    if language == ENGLISH:
        total = _count(start, shortest)
    else:
        lengths = (shortest, ANY_LENGTH[1])
        total = count_words(first=start, lengths=lengths, tiers=_KNOWN_TIERS, language=language)
    if most_taken is not None and total - most_taken >= ENOUGH:
        return False
    seen = left = 0
    while left < ENOUGH and seen < total:
        words = _page(start, shortest, language, _BATCH if seen else _FIRST_BATCH, seen)
        seen += len(words)
        left += len(words) - len(taken(words))
    return left < ENOUGH


def _page(start: str, shortest: int, language: str, size: int, skipped: int) -> list[str]:
    if language == ENGLISH:
        sql = f"SELECT word {_KNOWN} LIMIT ? OFFSET ?"
        return [word for (word,) in query(sql, *_values(start, shortest), size, skipped)]
    choices = get_pack(language).choices
    places = choices.places(start, None, (shortest, ANY_LENGTH[1]), _KNOWN_TIERS)
    return [choices.word(place) for place in places[skipped : skipped + size]]


@functools.lru_cache(maxsize=1024)
def _count(start: str, shortest: int) -> int:
    return int(query(f"SELECT count(*) {_KNOWN}", *_values(start, shortest))[0][0])


def _values(start: str, shortest: int) -> tuple[object, ...]:
    return start[0], Tier.RARE, shortest, len(start), start
