"""This module finds the bot's picks in a pack's picks.txt, without loading them."""

import re
from array import array
from collections.abc import Collection, Iterator
from pathlib import Path
from random import Random

from parlorbot_lexicon.packs.graph import map_file
from parlorbot_lexicon.packs.rules import Rules

_RUN = re.compile(rb"\n\S+ (\S+) (\d) (\d+) (\d+) ([^\r\n]+)")
_WORD = re.compile(rb"\S+")


class Choices:
    """The choices are sorted lines of words that share both ends, a tier and a length."""

    def __init__(self, path: Path, rules: Rules) -> None:
        self._data, self._rules = map_file(path), rules

    def places(
        self, first: str | None, last: str | None, lengths: tuple[int, int], tiers: Collection[int]
    ) -> "array[int]":
        """Find where each word that fits begins in the file."""
        start = None if first is None else self._rules.link(first)
        ending = None if last is None else self._rules.link(last).encode(errors="replace")
        places = array("I")
        for run in self._runs(start, ending):
            fits = int(run[2]) in tiers and lengths[0] <= int(run[3]) <= lengths[1]
            if fits and ending in (None, run[1]):
                places.extend(range(*run.span(5), int(run[4]) + 1))
        if start and start[1:]:
            link = self._rules.link
            return array("I", (at for at in places if link(self.word(at)).startswith(start)))
        return places

    def word(self, place: int) -> str:
        found = _WORD.match(self._data, place)
        assert found, "a place is where a word begins"
        return found[0].decode()

    def shuffled(self, places: "array[int]", random: Random) -> Iterator[str]:
        """Shuffle only as far as the words are taken."""
        for taken in range(len(places)):
            other = random.randrange(taken, len(places))
            place, places[other] = places[other], places[taken]
            yield self.word(place)

    def _runs(self, start: str | None, ending: bytes | None) -> Iterator[re.Match[bytes]]:
        head = b"\n" if start is None else f"\n{start[:1]} ".encode(errors="replace")
        if start and ending:
            head += ending + b" "
        if (begin := self._data.find(head, 0)) >= 0:
            for run in _RUN.finditer(self._data, begin):
                if not run[0].startswith(head):
                    return
                yield run
