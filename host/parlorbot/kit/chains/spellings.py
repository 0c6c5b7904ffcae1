"""This module describes how a language writes its words, for chains that aren't in English."""

from collections.abc import Sequence
from typing import Protocol


class Spelling(Protocol):
    """A spelling is one language's way to write and link words, as `get_language` gives it."""

    @property
    def code(self) -> str: ...

    @property
    def name(self) -> str: ...

    def readings(self, word: str) -> Sequence[str]: ...

    def link(self, word: str) -> str: ...

    def upper(self, text: str) -> str: ...


def spelling_of(chain: object) -> Spelling | None:
    return getattr(chain, "spelling", None)


def linked(chain: object, word: str) -> str:
    """Write a word as it is compared with the chain's next letter."""
    return spelling.link(word) if (spelling := spelling_of(chain)) else word
