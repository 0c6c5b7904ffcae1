"""This module has what a lobby and a challenge share: a match that is waiting to begin."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic, TypeVar

from parlorbot import Context, Handlers, Markdown, Part, Refused, Settings, tr
from parlorbot.kit.cards import Card
from parlorbot.kit.seats import Seat
from parlorbot.kit.text import countdown

S = TypeVar("S", bound=Seat)


def named(name: str, method: Callable[[Context], None]) -> Callable[[Context], None]:
    """Make a handler of a method, under the name that its buttons or timers will store."""

    def handler(ctx: Context) -> None:
        method(ctx)

    handler.__name__ = name
    return handler


class Waiting(Generic[S]):
    """This keeps a match's card and seats for as long as its timer runs."""

    def __init__(
        self,
        handlers: Handlers,
        name: str,
        seats: type[S],
        draw: Callable[[Context, list[S]], Iterable[Part]],
        on_lapse: Callable[[Context], None],
        seconds: float,
        shared: bool,
    ) -> None:
        self._seats, self._seconds, self._shared = seats, seconds, shared
        self._card = Card(handlers, name, self.find, draw)
        self._lapse = handlers.timer(named(f"{name} lapse", on_lapse))
        # The card may have been deleted while the bot was away, and it has the only buttons.
        handlers.on_resume(self.refresh)
        handlers.on_settings(self._show_settings)

    def find(self, ctx: Context) -> list[S]:
        """List the seats, or none unless this match is waiting."""
        return [] if ctx.time_left(self._lapse) is None else self._seats.of(ctx)

    def opened_by_member(self, ctx: Context) -> list[list[S]]:
        """List the seats of each match in this channel that waits with the member first."""
        found = (self.find(each) for each in ctx.matches if each.channel == ctx.channel)
        return [seats for seats in found if seats and seats[0].member == ctx.member.id]

    def open(self, ctx: Context, *invited: int) -> None:
        if ctx.holds_channel and self._seats.of(ctx):
            raise Refused(
                tr("A match is on here already. Wait for it to end, or use another channel.")
            )
        ctx.claim(shared=self._shared)
        # A channel's id is used again, and its last match may have been left untidy.
        self._seats.delete().where(self._seats.match == ctx.match_id).execute()
        seats = [self._seats.add(ctx, each) for each in (ctx.member.id, *invited)]
        self.extend(ctx)
        self._card.show(ctx, seats, partial(ctx.reply, ping=invited))

    def extend(self, ctx: Context) -> None:
        ctx.after(self._seconds, self._lapse)

    def deadline(self, ctx: Context) -> Markdown:
        return countdown(ctx, ctx.time_left(self._lapse) or 0)

    def refresh(self, ctx: Context) -> None:
        if seats := self.find(ctx):
            self._card.refresh(ctx, seats)

    def _show_settings(self, ctx: Context, before: Settings) -> None:
        for match in ctx.matches:
            self.refresh(match)

    def begin(self, ctx: Context, on_start: Callable[[Any], object]) -> None:
        ctx.cancel(self._lapse)
        self._card.remove(ctx)
        on_start(ctx)

    def close(self, ctx: Context, why: str) -> None:
        ctx.cancel(self._lapse)
        self._card.retire(ctx, why)
        self._seats.end_match(ctx)
