"""This module says whether a word chain still has words that start a certain way."""

import functools
from collections.abc import Callable, Collection

from parlorbot_lexicon.store import query
from parlorbot_lexicon.words import Tier

ENOUGH = 3
_FIRST_BATCH, _BATCH = 8, 500
_KNOWN = """FROM choice_run JOIN choice ON id >= start AND id < start + count
    WHERE first = ? AND tier < ? AND length >= ? AND substr(word, 1, ?) = ?"""


def has_run_out(
    start: str,
    taken: Callable[[list[str]], Collection[str]],
    *,
    shortest: int = 1,
    most_taken: int | None = None,
) -> bool:
    """True if fewer than three words that start so are left, not counting rare ones.

    Args:
        taken: gets some words, and returns those of them that can't be played any more.
        shortest: shorter words don't count.
        most_taken: no more than this many are gone, which often saves asking.
    """
    total = _count(start, shortest)
    if most_taken is not None and total - most_taken >= ENOUGH:
        return False
    seen = left = 0
    while left < ENOUGH and seen < total:
        page = (_BATCH if seen else _FIRST_BATCH, seen)
        rows = query(f"SELECT word {_KNOWN} LIMIT ? OFFSET ?", *_values(start, shortest), *page)
        seen += len(rows)
        left += len(rows) - len(taken([word for (word,) in rows]))
    return left < ENOUGH


@functools.lru_cache(maxsize=1024)
def _count(start: str, shortest: int) -> int:
    return int(query(f"SELECT count(*) {_KNOWN}", *_values(start, shortest))[0][0])


def _values(start: str, shortest: int) -> tuple[object, ...]:
    return start[0], Tier.RARE, shortest, len(start), start
