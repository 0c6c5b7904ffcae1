"""This module passes the turn round a match's seats, against a clock."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic

from parlorbot import Button, Context, GameError, Handlers, Menu, Part, Refused, Row, md, tr
from parlorbot.api import listing
from parlorbot.kit.cards import Card
from parlorbot.kit.text import countdown
from parlorbot.kit.waiting import S, named


class Turns(Generic[S]):
    """Turns go round the seats, on a card that says whose turn it is and how long they have.

    A player who resigns, is forgotten or misses too many turns is out. The last one left wins.

    Args:
        handlers: the game, or the group that gets the clock, buttons and listeners.
        seats: your subclass of `Seat`.
        draw: `draw(ctx, seats)` returns the card's parts, such as a board and its buttons.
        seconds: how long a turn lasts, or a function that gets that from the game's settings.
        misses: a player is out once this many of their turns in a row have run out.
        on_timeout: `on_timeout(ctx, seat)` may move for a player who misses a turn and stays in.
            The turn then passes on, unless that has passed it or ended the match.
        on_end: `on_end(ctx, seats, winners)` records a result, and may return parts to add to the
            card, such as a button to play again. It isn't called for a match that is stopped.
        name: its buttons and clock know it by this.
    """

    def __init__(
        self,
        handlers: Handlers,
        seats: type[S],
        draw: Callable[[Any, list[S]], Iterable[Part]],
        *,
        seconds: float | Callable[[Any], float] = 60,
        misses: int = 1,
        on_timeout: Callable[[Any, S], object] | None = None,
        on_end: Callable[[Any, list[S], list[S]], Iterable[Part] | None] | None = None,
        name: str = "turns",
    ) -> None:
        self._seats, self._draw_board, self._seconds, self._misses = seats, draw, seconds, misses
        self._on_timeout, self._on_end, own = on_timeout, on_end, Handlers()
        self._card = Card(own, name, self._find, self._draw)
        self._clock = own.timer(raced=True)(named(f"{name} clock", self._time_up))
        ask = own.button(replies="private")(named(f"{name} ask resign", self._ask_to_resign))
        self._on_resign = own.button(replies="private")(named(f"{name} resign", self._resign))
        self.resign_button = Button(tr("Resign"), ask)
        """Put this among the card's parts to let a player give up. It asks if they are sure."""
        own.on_resume(self.refresh)
        own.on_forget(self._forget)
        own.on_stop(self._stop)
        handlers.include(own)

    def begin(self, ctx: Context, *, shuffle: bool = True) -> None:
        """Number the seats from 0, give the first its turn, and post the card with a ping."""
        ctx = ctx.at(ctx.match_id)
        if not (seats := self._seats.of(ctx)):
            raise GameError("Turns need players. Use a Lobby, a Challenge or Seat.add first.")
        if shuffle:
            ctx.random.shuffle(seats)
        for place, seat in enumerate(seats):
            seat.place, seat.has_turn, seat.is_out, seat.misses = place, not place, False, 0
            seat.save()
        self._start_clock(ctx)
        self._card.show(ctx, (seats, ""), partial(ctx.post, ping=[it.member for it in seats]))

    def current(self, ctx: Context) -> S | None:
        """Get the seat whose turn it is, or None if no turns are being taken here."""
        return self._seats.get_or_none(match=ctx.match_id, has_turn=True)

    def check(self, ctx: Context) -> S:
        """Get the member's seat if it is their turn, or else raise `Refused` to say why not."""
        seat = self._own_seat(ctx)
        if not seat.has_turn:
            why = tr("It isn't your turn yet. Wait for {player} to play.")
            raise Refused(md(why, player=self.current(ctx)))
        if seat.misses:
            seat.misses = 0
            seat.save()
        return seat

    def advance(self, ctx: Context, note: str = "", *, to: S | None = None) -> None:
        """Give a fresh clock to the next seat that is in, or `to` another. Save your rows first.

        The card shows the `note`, such as what was just played, until it is next drawn.
        """
        ctx = ctx.at(ctx.match_id)
        seats = self._seats.of(ctx)
        if (now := next((each for each in seats if each.has_turn), None)) is None:
            raise GameError("No turns are being taken here. Call begin first, and end last.")
        after = seats.index(now) + 1
        waiting = (it for it in seats[after:] + seats[:after] if not it.is_out and to in (None, it))
        if (following := next(waiting, None)) is None:
            raise GameError("The turn can go only to a seat of this match that isn't out.")
        for seat, has_turn in ((now, False), (following, True)):
            seat.has_turn = has_turn
            seat.save()
        self._start_clock(ctx)
        self._card.refresh(ctx, (seats, note))

    def refresh(self, ctx: Context, note: str = "") -> None:
        """Bring the card up to date within a turn. The clock runs on."""
        ctx = ctx.at(ctx.match_id)
        if found := self._find(ctx):
            self._card.refresh(ctx, (found[0], note))

    def drop(self, ctx: Context, seat: S, note: str = "") -> None:
        """Put a player out. Their seat stays, marked `is_out`. If only one is left, they win."""
        seat.is_out = True
        seat.save()
        standing = [each for each in self._seats.of(ctx) if not each.is_out]
        if len(standing) < 2:
            self._finish(ctx, standing, note, _verdict(standing) if standing else "")
        elif self.current(ctx) == seat:
            self.advance(ctx, note)
        else:
            self.refresh(ctx, note)

    def end(self, ctx: Context, *winners: S, verdict: str = "") -> None:
        """End the match, with no winners for a draw. A `verdict` replaces the kit's wording."""
        self._finish(ctx, list(winners), "", verdict or _verdict(list(winners)))

    def _finish(self, ctx: Context, winners: list[S], note: str, verdict: str) -> None:
        ctx = ctx.at(ctx.match_id)
        seats = self._seats.of(ctx)
        drawn = self._draw_board(ctx, seats)
        board = [each for each in drawn if not isinstance(each, Button | Row | Menu)]
        added = list(self._on_end(ctx, seats, winners) or ()) if self._on_end else []
        show = ctx.post if self._card.is_missing(ctx) else partial(ctx.edit, self._card.key)
        ctx.cancel(self._clock)
        self._seats.end_match(ctx)  # first, so that the added controls outlive the match
        show(*board, note, verdict or tr("This match is over."), *added)

    def _start_clock(self, ctx: Context) -> None:
        seconds = self._seconds(ctx.settings) if callable(self._seconds) else self._seconds
        ctx.after(seconds, self._clock)

    def _is_running(self, ctx: Context) -> bool:
        return ctx.time_left(self._clock) is not None

    def _find(self, ctx: Context) -> tuple[list[S], str] | None:
        return (self._seats.of(ctx), "") if self._is_running(ctx) else None

    def _draw(self, ctx: Context, shown: tuple[list[S], str]) -> list[Part]:
        seats, note = shown
        player = next(each for each in seats if each.has_turn)
        ends = countdown(ctx, ctx.time_left(self._clock) or 0)
        # Translators: {when} reads like "in 45 seconds".
        prompt = md(tr("{player}, your turn ends {when}."), player=player, when=ends)
        return [*self._draw_board(ctx, seats), note, prompt]

    def _own_seat(self, ctx: Context) -> S:
        if self.current(ctx) is None:
            raise Refused(tr("No match is being played here. Start a new one to play."))
        if (seat := self._seats.find(ctx, ctx.member.id)) is None:
            raise Refused(tr("You aren't in this match. You can start one of your own."))
        if seat.is_out:
            raise Refused(tr("You're out of this match. You can play in the next one."))
        return seat

    def _time_up(self, ctx: Context) -> None:
        if (seat := self.current(ctx)) is None:
            return
        seat.misses += 1
        seat.save()
        if seat.misses >= self._misses:
            self.drop(ctx, seat, md(tr("⏰ {player} ran out of time, and is out."), player=seat))
            return
        if self._on_timeout:
            self._on_timeout(ctx, seat)
        if not self._is_running(ctx) and self.current(ctx):
            self.advance(ctx, md(tr("⏰ {player} ran out of time."), player=seat))

    def _ask_to_resign(self, ctx: Context) -> None:
        self._own_seat(ctx)
        sure = Button(tr("Yes, resign"), self._on_resign, style="danger")
        ctx.reply(tr("Do you want to give up this match? If not, just play on."), sure)

    def _resign(self, ctx: Context) -> None:
        seat = self._own_seat(ctx)
        ctx.update(tr("You have resigned."))
        self.drop(ctx, seat, md(tr("🏳️ {player} resigned."), player=seat))

    def _forget(self, ctx: Context, member_id: int) -> None:
        seat = self._seats.find(ctx, member_id) if self._is_running(ctx) else None
        if seat and not seat.is_out:
            self.drop(ctx, seat, tr("A player has left."))

    def _stop(self, ctx: Context) -> None:
        if self._is_running(ctx):
            self._card.retire(ctx, tr("This match was stopped, so nobody wins."))
            self._seats.end_match(ctx)


def _verdict(winners: list[S]) -> str:
    if not winners:
        return tr("🤝 It's a draw.")
    if len(winners) > 1:
        return md(tr("🏆 {players} win!"), players=listing(winners))
    return md(tr("🏆 {player} wins!"), player=winners[0])
