"""A card is a message that a game keeps up to date, such as a lobby or a board."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar, cast

from parlorbot import Button, Context, Failure, Handlers, Menu, Part, Row

T = TypeVar("T")

CHECK_SECONDS = 2
"""A deleted card comes back after this long, so that a purge can finish first."""

BURIED_AFTER = 6
"""Under this many messages, a card is out of sight on a phone."""


class Card(Generic[T]):
    """A card shows one thing in a channel, match or thread, and comes back if it is deleted.

    Its key belongs to the context that shows it, so refresh it through one for the same place.

    Args:
        handlers: the game, or the group that gets the card's timer and listeners.
        key: names its message, for `ctx.pin` too.
        find: `find(ctx)` loads what it shows, or returns None if no card is needed here now.
        draw: `draw(ctx, thing)` returns the message's parts.
        former_names: the timers of your own that this card's check replaces.
    """

    def __init__(
        self,
        handlers: Handlers,
        key: str,
        find: Callable[[Any], T | None],
        draw: Callable[[Any, T], Iterable[Part]],
        *,
        former_names: Sequence[str] = (),
    ) -> None:
        self.key, self._draw, own = key, draw, Handlers()

        def check(ctx: Context) -> None:
            """Edit the card. If it is still gone, that fails, and it is posted again."""
            if thing := find(ctx):
                ctx.edit(key, *draw(ctx, thing))

        check.__name__ = f"check card {key}"
        self._check = own.timer(former_names=former_names)(check)

        @own.on_delete
        def check_soon(ctx: Context, message_id: int) -> None:
            if message_id == ctx.message_id(key):
                ctx.after(CHECK_SECONDS, check)

        @own.on_failure
        def replace_missing(ctx: Context, failure: Failure) -> None:
            # Moving replaces the card, so that several failed edits still leave only one.
            if failure == Failure("edit", "message_gone", key=key) and (thing := find(ctx)):
                self.move_down(ctx, thing)

        handlers.include(own)

    def show(self, ctx: Context, thing: T, say: Callable[..., None] | None = None) -> None:
        """Post a new card. To make it the answer to a command, pass `ctx.reply` as `say`."""
        (say or ctx.post)(*self._draw(ctx, thing), key=self.key)

    def refresh(self, ctx: Context, thing: T) -> None:
        """Bring the card up to date where it stands."""
        ctx.edit(self.key, *self._draw(ctx, thing))

    def move_down(self, ctx: Context, thing: T, say: Callable[..., None] | None = None) -> None:
        """Post the card at the foot of the channel, and delete the old one with its buttons."""
        self.remove(ctx)
        self.show(ctx, thing, say)
        if getattr(thing, "messages_below", 0):
            _set_messages_below(thing, 0)

    def count_message(self, row: T) -> None:
        """Note a message under the card, in the row's integer column `messages_below`."""
        if (below := cast(Any, row).messages_below) < BURIED_AFTER:
            _set_messages_below(row, below + 1)

    def keep_in_view(self, ctx: Context, row: T) -> None:
        """Refresh the card, or move it down if `count_message` has counted it buried."""
        is_buried = cast(Any, row).messages_below >= BURIED_AFTER
        (self.move_down if is_buried else self.refresh)(ctx, row)

    def is_missing(self, ctx: Context) -> bool:
        """True if the card has just been deleted, and is yet to be posted again."""
        return ctx.time_left(self._check) is not None

    def retire(self, ctx: Context, *parts: Part) -> None:
        """Leave the card to be read as these parts, without any buttons or menus among them."""
        ctx.cancel(self._check)
        ctx.edit(self.key, *(each for each in parts if not isinstance(each, Button | Row | Menu)))

    def remove(self, ctx: Context) -> None:
        """Delete the card."""
        ctx.cancel(self._check)
        ctx.delete(self.key)


def _set_messages_below(row: Any, number: int) -> None:
    row.messages_below = number
    row.save()
