"""Word chains share these pieces: judging a race, and saying where a chain stands."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from parlorbot import Context, Failure, Handlers, Markdown, Message, md

__all__ = [
    "TOO_LATE",
    "Chain",
    "Notices",
    "Position",
    "extend",
    "next_letter",
    "prior_position",
    "quote",
]

TOO_LATE = "⏱️"
"""This is the reaction to a word that neither counts nor costs."""

_SETTLING_SECONDS = 2  # for the rest of the words that were written while the bot was away
_FELL_BEHIND = "I fell behind, and some words didn't count.{} {}"


class Chain(Protocol):
    """A chain is a row with these columns. Those named `prior_` are as before its latest move."""

    last_word: Any
    last_player: Any
    last_message: Any
    changed_at: Any
    prior_letter: Any
    prior_player: Any

    @property
    def next_letter(self) -> str | None: ...

    def save(self) -> Any: ...


@dataclass(frozen=True)
class Position:
    """A position is a chain as one word meets it. An empty chain has no letter or last player."""

    letter: str | None = None
    last_player: int | None = None
    has_word: bool = False


def prior_position(chain: Chain, word: str, now: Position) -> Position:
    """Get the position before the chain's latest move, for judging a word that lost a race."""
    return Position(
        chain.prior_letter, chain.prior_player, now.has_word and word != chain.last_word
    )


def extend(chain: Chain, word: str, player: int | None, message: int | None, at: float) -> None:
    """Make a word the chain's last, remembering what it replaces. The caller saves the chain."""
    chain.prior_letter, chain.prior_player = chain.next_letter, chain.last_player
    chain.last_word, chain.last_player = word, player
    chain.last_message, chain.changed_at = message, at


def quote(word: str) -> Markdown:
    """Show a word in bold. A very long one keeps both of the ends that matter."""
    return md("**{}**", word if len(word) <= 50 else f"{word[:30]}…{word[-10:]}")


def next_letter(chain: Chain) -> Markdown:
    """Say what the next word must start with."""
    if chain.next_letter is None:
        return md("Any word starts the chain.")
    return md("**Next letter: {}**", chain.next_letter.upper())


class Notices:
    """Notices say where a chain stands after an edit, a deletion, or words that the bot missed.

    `find(ctx)` loads the channel's chain, or returns None if none is being played.
    """

    def __init__(self, handlers: Handlers, find: Callable[[Any], Chain | None]) -> None:
        self._find, own = find, Handlers()

        @own.timer
        def say_where_we_are(ctx: Context) -> None:
            if chain := find(ctx):
                last = (
                    md(" The last word is {}.", quote(chain.last_word)) if chain.last_word else ""
                )
                ctx.post(md(_FELL_BEHIND, last, next_letter(chain)))

        @own.on_failure
        def missed_some(ctx: Context, failure: Failure) -> None:
            if failure.action == "catch_up":
                self._say_soon(ctx)

        @own.on_edit
        def edited(ctx: Context, message_id: int) -> None:
            self._say_what_it_was(ctx, message_id, "✏️ The last word was edited.")

        @own.on_delete
        def deleted(ctx: Context, message_id: int) -> None:
            self._say_what_it_was(ctx, message_id, "🗑️ The last word was deleted.")

        self._timer = say_where_we_are
        handlers.include(own)

    def forgive_late(self, ctx: Context, message: Message) -> None:
        """Pass over a `late` mistake, made when nobody could see which words had counted."""
        ctx.react(message, TOO_LATE)
        self._say_soon(ctx)

    def _say_soon(self, ctx: Context) -> None:
        if ctx.time_left(self._timer) is None:
            ctx.after(_SETTLING_SECONDS, self._timer)

    def _say_what_it_was(self, ctx: Context, message_id: int, what_happened: str) -> None:
        chain = self._find(ctx)
        if chain and chain.last_message == message_id and chain.last_word:
            chain.last_message = None  # so that it is said once
            chain.save()
            word, letter = quote(chain.last_word), next_letter(chain)
            ctx.post(md("{} It was {}, and it stands. {}", what_happened, word, letter))
