"""These functions choose words for the bot itself. None is offensive, a name or an acronym."""

import functools
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from parlorbot_lexicon.packs.finding import ENGLISH, get_pack
from parlorbot_lexicon.packs.pack import Pack
from parlorbot_lexicon.store import query
from parlorbot_lexicon.words import Tier, define, tier

ANY_LENGTH = (1, 99)


@dataclass(frozen=True)
class Puzzle:
    """A puzzle is a headword, with what can be told about it without giving it away."""

    word: str
    tier: Tier
    part_of_speech: str
    origin: str | None
    """The language that English took it from."""
    category: str
    """This is one of a few broad ones, such as "animal", by which puzzles can be drawn."""
    syllables: int | None
    clue: str
    """Its definition, with the word and its stem left out or masked."""
    topic: str | None = None
    """This is narrower than its category, such as "kitchen". Uncommon and rare words have none."""
    is_poor: bool = False
    """True for jargon, a touchy word and the like, which `random_puzzles` never gives."""


def random_words(
    random: Random,
    *,
    first: str | None = None,
    last: str | None = None,
    lengths: tuple[int, int] = ANY_LENGTH,
    tiers: Iterable[Tier] = Tier,
    language: str = ENGLISH,
) -> Iterator[str]:
    """Every word that fits, once each, in random order. Only those that are taken are read.

    `first` and `last` are letters as the language links them.
    """
    if language != ENGLISH:
        choices = get_pack(language).choices
        yield from choices.shuffled(choices.places(first, last, lengths, frozenset(tiers)), random)
        return
    for row_id in _runs("choice", lengths, frozenset(tiers), first=first, last=last).shuffled(
        random
    ):
        yield query("SELECT word FROM choice WHERE id = ?", row_id)[0][0]


def count_words(
    *,
    first: str | None = None,
    last: str | None = None,
    lengths: tuple[int, int] = ANY_LENGTH,
    tiers: Iterable[Tier] = Tier,
    language: str = ENGLISH,
) -> int:
    """How many words `random_words` would give."""
    if language != ENGLISH:
        return _count(get_pack(language), first, last, lengths, frozenset(tiers))
    return _runs("choice", lengths, frozenset(tiers), first=first, last=last).total


def random_puzzles(
    random: Random,
    *,
    lengths: tuple[int, int] = ANY_LENGTH,
    tiers: Iterable[Tier] = Tier,
    category: str | None = None,
) -> Iterator[Puzzle]:
    """Every puzzle that fits, once each, in random order."""
    for row_id in _runs("puzzle", lengths, frozenset(tiers), category=category).shuffled(random):
        yield from _puzzles("id", row_id)


def puzzle(word: str) -> Puzzle | None:
    return next(_puzzles("word", word), None)


def nouns(language: str = ENGLISH) -> list[str]:
    """Familiar things, people and places that can be pictured, in alphabetical order.

    They are spelled for showing, so those of other languages may need `fold` or `readings`.
    """
    if language != ENGLISH:
        return get_pack(language).nouns()
    return [word for (word,) in query("SELECT word FROM noun")]


@functools.lru_cache(maxsize=512)
def _count(
    pack: Pack,
    first: str | None,
    last: str | None,
    lengths: tuple[int, int],
    tiers: frozenset[Tier],
) -> int:
    return len(pack.choices.places(first, last, lengths, tiers))


def _puzzles(column: str, value: object) -> Iterator[Puzzle]:
    columns = "word, origin, category, syllables, clue, topic, poor"
    rows = query(f"SELECT {columns} FROM puzzle WHERE {column} = ?", value)
    for word, origin, category, syllables, masked, topic, poor in rows:
        meaning, word_tier = define(word), tier(word)
        assert meaning, "every puzzle is a word with a definition"
        assert word_tier
        part, clue = meaning.part_of_speech, masked or meaning.text
        yield Puzzle(word, word_tier, part, origin, category, syllables, clue, topic, bool(poor))


class _Runs:
    """Runs are stretches of consecutive row ids, addressed as if they were one list."""

    def __init__(self, runs: list[tuple[int, int]]) -> None:
        self._starts = array("i", (start for start, _ in runs))
        self._offsets = array("i", accumulate((count for _, count in runs), initial=0))
        self.total = self._offsets[-1]

    def shuffled(self, random: Random) -> Iterator[int]:
        # A Fisher-Yates shuffle that keeps only the places it has disturbed.
        moved: dict[int, int] = {}
        for taken in range(self.total):
            place = random.randrange(taken, self.total)
            index, moved[place] = moved.get(place, place), moved.get(taken, taken)
            run = bisect_right(self._offsets, index) - 1
            yield self._starts[run] + index - self._offsets[run]


@functools.lru_cache(maxsize=256)
def _runs(
    table: str, lengths: tuple[int, int], tiers: frozenset[Tier], **equal: str | None
) -> _Runs:
    given = {column: value.lower() for column, value in equal.items() if value is not None}
    conditions = [f"{column} = ?" for column in given]
    conditions += ["length BETWEEN ? AND ?", f"tier IN ({', '.join('?' * len(tiers))})"]
    sql = f"SELECT start, count FROM {table}_run WHERE {' AND '.join(conditions)}"
    return _Runs(query(sql, *given.values(), *lengths, *tiers))
