"""This module describes a chain, and says where one stands."""

from dataclasses import dataclass
from typing import Any, Protocol

from parlorbot import Markdown, md, tr
from parlorbot.kit.chains.spellings import spelling_of

TOO_LATE = "⏱️"
"""This is the reaction to a word that neither counts nor costs."""


class Chain(Protocol):
    """A chain is a row with these columns, which an `Umpire` keeps.

    Those named `prior_` are as before its latest move, and `trail` is a text that may be null.
    `next_letter` is what the next word must start with, one letter or more, or None for anything.
    In a game with languages it also has a `spelling`, which is its language's `Spelling`.
    """

    last_word: Any
    last_player: Any
    last_message: Any
    changed_at: Any
    prior_letter: Any
    prior_player: Any
    trail: Any

    @property
    def next_letter(self) -> str | None: ...

    def save(self) -> Any: ...


@dataclass(frozen=True)
class Position:
    """A position is a chain as one word meets it. An empty chain has no letter or last player."""

    letter: str | None = None
    last_player: int | None = None
    has_word: bool = False


def quote(word: str) -> Markdown:
    """Show a word in bold. A very long one keeps both of the ends that matter."""
    return md("**{}**", word if len(word) <= 50 else f"{word[:30]}…{word[-10:]}")


def next_letter(chain: Chain) -> Markdown:
    """Say what the next word must start with."""
    start = chain.next_letter
    if start is None:
        return md(
            tr("**Next letter: any**") if chain.last_word else tr("Any word starts the chain.")
        )
    shown = spelling.upper(start) if (spelling := spelling_of(chain)) else start.upper()
    if start[1:]:
        return md(tr("**Next letters: {letters}**"), letters=shown)
    return md(tr("**Next letter: {letter}**"), letter=shown)
