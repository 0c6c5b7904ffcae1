"""This module draws words, at a cost that doesn't grow with the number that a server has seen."""

import functools
import heapq
from collections.abc import Iterable, Iterator
from itertools import chain, count, product, starmap
from random import Random
from typing import Any

from peewee import chunked, fn

from parlorbot_lexicon import Tier, random_puzzles, tier
from parlorbot_wordbattle.models import Deck, OwnWord, RetiredWord, Round, SeenWord
from parlorbot_wordbattle.rules.puzzles import (
    Scramble,
    Wanted,
    own_puzzle,
    scramble,
    scramble_puzzle,
)
from parlorbot_wordbattle.rules.starters import STARTER_WORDS

OWN_WORD_EVERY = 4
OWN_WORD_REST_DAYS = 14
_PRACTICE_SAMPLE = 8
_OLDEST_AT_A_TIME = 10


def draw_for_battle(server: int, wanted: Wanted, random: Random, now: float) -> Scramble | None:
    """One of the server's own, a word that it has never seen, or the one it saw longest ago."""
    seen = _count_seen(server)
    kinds = list(product(range(wanted.lengths[0], wanted.lengths[1] + 1), wanted.tiers))
    candidates = chain(
        _own(server, random, now), _unseen(server, kinds, random), _least_recent(server, kinds)
    )
    if drawn := _first_usable(server, candidates, random):
        SeenWord.insert(_seen_row(server, drawn.puzzle.word, seen, now)).on_conflict(
            conflict_target=[SeenWord.server, SeenWord.word], update={SeenWord.seen_at: now}
        ).execute()
        if drawn.is_own:
            OwnWord(server=server, word=drawn.puzzle.word, set_at=now).save()
    return drawn


def draw_for_practice(server: int, random: Random, now: float) -> Scramble | None:
    """A seen word: of a random few, the one practised longest ago, so that repeats are rare."""
    numbers = random.sample(range(_count_seen(server)), _PRACTICE_SAMPLE)

    def candidates() -> Iterator[str]:
        rows = _in_use(server).where(SeenWord.number.in_(numbers))
        few = sorted(rows, key=lambda row: (row.practised_at, numbers.index(row.number)))
        yield from (row.word for row in few)
        yield from (row.word for row in _in_use(server).order_by(SeenWord.practised_at))

    if drawn := _first_usable(server, candidates(), random):
        it = (SeenWord.server == server) & (SeenWord.word == drawn.puzzle.word)
        SeenWord.update(practised_at=now).where(it).execute()
    return drawn


def is_retired(server: int, word: str) -> bool:
    return bool(RetiredWord.get_or_none(server=server, word=word))


def _first_usable(server: int, words: Iterable[str], random: Random) -> Scramble | None:
    """Not a word that is in play in another channel, where its answer may be shown first."""
    in_play = {row.word for row in Round.filter(server=server)}
    scrambles = (_scramble(server, word, random) for word in words if word not in in_play)
    return next(filter(None, scrambles), None)


def _scramble(server: int, word: str, random: Random) -> Scramble | None:
    if own := OwnWord.get_or_none(server=server, word=word):
        return scramble_puzzle(own_puzzle(word, own.part_of_speech, own.clue), random)
    drawn = scramble(word, random)
    return None if drawn and drawn.puzzle.is_poor else drawn  # seen before it was dropped


def _own(server: int, random: Random, now: float) -> Iterator[str]:
    """Now and then, the server's own words that no battle has used lately."""
    if OwnWord.get_or_none(server=server) and not random.randrange(OWN_WORD_EVERY):
        rested = OwnWord.filter(server=server, set_at__lt=now - OWN_WORD_REST_DAYS * 86400)
        found = sorted(word for (word,) in rested.select(OwnWord.word).tuples())
        yield from (it for it in random.sample(found, len(found)) if not is_retired(server, it))


def _unseen(server: int, kinds: list[tuple[int, Tier]], random: Random) -> Iterator[str]:
    stored = {(deck.length, deck.tier): deck for deck in Deck.filter(server=server)}
    decks = [_deck(server, kind, stored.get(kind), random) for kind in kinds]
    while any(left := [deck.size - deck.dealt for deck in decks]):
        [deck] = random.choices(decks, left)
        word = _card(deck)
        deck.dealt += 1
        deck.save()
        seen = SeenWord.get_or_none(server=server, word=word)
        if not seen and not is_retired(server, word):
            yield word


def _least_recent(server: int, kinds: list[tuple[int, Tier]]) -> Iterator[str]:
    """Read only the oldest few of each kind, and further only past words that can't be used."""

    def oldest(length: int, level: Tier) -> Iterator[SeenWord]:
        kind = _in_use(server).filter(length=length, tier=int(level)).order_by(SeenWord.seen_at)
        for page in count(1):
            yield from (rows := list(kind.paginate(page, _OLDEST_AT_A_TIME)))
            if len(rows) < _OLDEST_AT_A_TIME:
                return

    merged = heapq.merge(*starmap(oldest, kinds), key=lambda row: (row.seen_at, row.number))
    yield from (row.word for row in merged)


def _in_use(server: int) -> Any:
    """A query for the seen words that are not retired."""
    retired = (RetiredWord.server == server) & (RetiredWord.word == SeenWord.word)
    return SeenWord.filter(server=server).where(~fn.EXISTS(RetiredWord.select().where(retired)))


def _deck(server: int, kind: tuple[int, Tier], stored: Deck | None, random: Random) -> Deck:
    length, level = kind
    size = len(_shelf(length, level)) // length
    if stored and stored.size == size:
        return stored
    if stored:  # the dictionary has changed: start again, passing over what has been seen
        stored.delete_instance()
    return Deck.create(
        server=server, length=length, tier=int(level), seed=random.getrandbits(31), size=size
    )


def _card(deck: Deck) -> str:
    order = list(range(deck.size))
    Random(deck.seed).shuffle(order)
    start = order[deck.dealt] * deck.length
    return _shelf(deck.length, Tier(deck.tier))[start : start + deck.length]


@functools.cache
def _shelf(length: int, level: Tier) -> str:
    """The dictionary's puzzles of one kind, joined into one string to spare memory."""
    found = random_puzzles(Random(0), lengths=(length, length), tiers=[level])
    return "".join(sorted(each.word for each in found))


def _count_seen(server: int) -> int:
    """A server that has seen fewer words than the starter set has is given the rest of it."""
    last = SeenWord.select(fn.MAX(SeenWord.number)).where(SeenWord.server == server).scalar()
    seen = 0 if last is None else int(last) + 1
    if seen >= len(STARTER_WORDS):
        return seen
    known = {row.word for row in SeenWord.filter(server=server)}
    new = [word for word in STARTER_WORDS if word not in known]
    rows = [_seen_row(server, word, number, 0) for number, word in enumerate(new, seen)]
    for some in chunked(rows, 100):
        SeenWord.insert_many(some).execute()
    return seen + len(rows)


def _seen_row(server: int, word: str, number: int, at: float) -> dict[str, object]:
    kind = {"length": len(word), "tier": int(tier(word) or Tier.RARE)}
    return {"server": server, "word": word, "number": number, "seen_at": at, **kind}
