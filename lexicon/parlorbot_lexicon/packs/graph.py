"""This module reads a word graph that dawg2 wrote, in place, without loading it."""

import mmap
import struct
from collections.abc import Iterable
from pathlib import Path

from parlorbot_lexicon.packs.rules import PackError

# The file is a count and then that many units. A unit has the byte that leads to it, these
# flags, and above them the offset of its children.
_UNIT = struct.Struct("<I")
_ENDS_WORD, _IS_FAR, _IS_VALUE = 1 << 8, 1 << 9, 1 << 31


def map_file(path: Path) -> mmap.mmap:
    """Map a file into memory, where only the pages that are read take room."""
    try:
        with path.open("rb") as file:
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except (OSError, ValueError) as error:
        raise PackError(f"{path} is missing or empty. Install or build the pack again.") from error


class Graph:
    """A graph is a set of words, each with a small number."""

    def __init__(self, path: Path) -> None:
        self._data = map_file(path)
        if len(self._data) != _UNIT.size * (1 + int.from_bytes(self._data[:4], "little")):
            raise PackError(f"{path} is damaged. Install or build the pack again.")

    def get(self, word: str) -> int | None:
        """Get a word's number, or None if it is not here."""
        node = self._follow(0, word)
        if node is None or not (unit := self._unit(node)) & _ENDS_WORD:
            return None
        return self._unit(node ^ _offset(unit)) & ~_IS_VALUE

    def spelled_from(self, choices: Iterable[str]) -> list[str]:
        """List the words that take each letter from the choices for its place."""
        paths = [("", 0)]
        for letters in choices:
            paths = [
                (start + letter, child)
                for start, node in paths
                for letter in letters
                if (child := self._follow(node, letter)) is not None
            ]
        return [word for word, node in paths if self._unit(node) & _ENDS_WORD]

    def _follow(self, node: int, text: str) -> int | None:
        unit = self._unit(node)
        for byte in text.encode(errors="replace"):
            node ^= _offset(unit) ^ byte
            unit = self._unit(node)
            if not byte or unit & (_IS_VALUE | 0xFF) != byte:
                return None
        return node

    def _unit(self, index: int) -> int:
        unit: int = _UNIT.unpack_from(self._data, _UNIT.size * (1 + index))[0]
        return unit


def _offset(unit: int) -> int:
    return unit >> 10 << (8 if unit & _IS_FAR else 0)
