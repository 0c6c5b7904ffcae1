"""This module matches words against a list of offensive words and stems."""

from collections.abc import Iterable


class Offence:
    """An offence list holds folded entries. One that ends in * matches all that starts so."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._entries = frozenset(entries)

    def matches(self, word: str) -> bool:
        return any(map(self._matches_whole, {word, *word.replace("'", "-").split("-")}))

    def _matches_whole(self, word: str) -> bool:
        stems = (f"{word[:length]}*" for length in range(1, len(word) + 1))
        return word in self._entries or not self._entries.isdisjoint(stems)
