"""A lobby gathers players for a match, on a card with buttons to join, leave and start."""

from collections.abc import Callable, Iterable
from typing import Any, Generic

from parlorbot import Button, Context, GameError, Handlers, Part, Refused, Row, md, plural, tr
from parlorbot.kit.waiting import S, Waiting, named


class Lobby(Generic[S]):
    """A lobby seats whoever joins, until its host starts the match. The first seat is the host.

    Its buttons are Join, Leave and Start. If `on_start` raises `Refused`, the lobby stays open.

    Args:
        handlers: the game, or the group that gets the lobby's buttons, timer and listeners.
        seats: your subclass of `Seat`.
        on_start: `on_start(ctx)` begins play, once the lobby's card is gone.
        title: what is to be played.
        fewest: it can't start with fewer players.
        most: it holds no more players.
        seconds: it closes once nobody has joined or left for this long.
        shared: with False, the match holds the whole channel.
        draw: `draw(ctx, seats)` returns more parts for the card, such as a menu of options.
        name: its buttons and timer know it by this. A second lobby needs another.
    """

    def __init__(
        self,
        handlers: Handlers,
        seats: type[S],
        on_start: Callable[[Any], object],
        *,
        title: str,
        fewest: int = 2,
        most: int = 10,
        seconds: float = 600,
        shared: bool = True,
        draw: Callable[[Any, list[S]], Iterable[Part]] | None = None,
        name: str = "lobby",
    ) -> None:
        if not 1 <= fewest <= most:
            raise GameError("A lobby's `fewest` is at least 1, and no more than its `most`.")
        self._seats, self._on_start, self._title, self._draw_more = seats, on_start, title, draw
        self._fewest, self._most, own = fewest, most, Handlers()
        self._waiting = Waiting(own, name, seats, self._draw, self._lapse, seconds, shared)
        self._on_join = own.button(named(f"{name} join", self._join))
        self._on_leave = own.button(named(f"{name} leave", self._leave))
        self._on_begin = own.button(named(f"{name} start", self._start))
        own.on_forget(self._forget)
        own.on_stop(self._stop)
        handlers.include(own)

    def open(self, ctx: Context) -> None:
        """Reply with a new lobby, whose host is the member. `ctx` is then in its match."""
        if self._waiting.opened_by_member(ctx):
            raise Refused(tr("You have a lobby open here already. Start it or leave it first."))
        self._waiting.open(ctx)

    def is_open(self, ctx: Context) -> bool:
        """True if this match is still gathering its players."""
        return bool(self._waiting.find(ctx))

    def refresh(self, ctx: Context) -> None:
        """Bring the card up to date, after a change to what your `draw` shows."""
        self._waiting.refresh(ctx)

    def _draw(self, ctx: Context, seats: list[S]) -> list[Part]:
        is_full, lacking = len(seats) >= self._most, self._fewest - len(seats)
        # Translators: "it" is a game's lobby.
        invitation = tr("It's full.") if is_full else md(tr("Tap **Join** to play."))
        if lacking > 0:
            # Translators: "it" is a game's lobby.
            need = plural("It needs {n} more player.", "It needs {n} more players.", lacking)
            advice = [invitation, need]
        else:
            advice = [invitation, md(tr("{host}, tap **Start** when you're ready."), host=seats[0])]
        size = plural("{seated} of {n} player", "{seated} of {n} players", self._most)
        # Translators: {when} reads like "in 5 minutes".
        closing = md(tr("This lobby closes {when}."), when=self._waiting.deadline(ctx))
        return [
            md("**{}** · {}", self._title, md(size, seated=len(seats))),
            md("👑 {}", md(", ").join(seats)),
            md(" ").join(advice),
            Row(
                Button(tr("Join"), self._on_join, style="success", disabled=is_full),
                Button(tr("Leave"), self._on_leave),
                Button(tr("Start"), self._on_begin, style="primary"),
            ),
            *(self._draw_more(ctx, seats) if self._draw_more else ()),
            md("-# {}", closing),
        ]

    def _seated(self, ctx: Context) -> list[S]:
        if seats := self._waiting.find(ctx):
            return seats
        raise Refused(tr("That lobby has closed. You can join the next one."))

    def _join(self, ctx: Context) -> None:
        seats = self._seated(ctx)
        if any(each.member == ctx.member.id for each in seats):
            raise Refused(tr("You're in already."))
        if len(seats) >= self._most:
            raise Refused(tr("That lobby is full. You can join the next one."))
        self._seats.add(ctx, ctx.member.id)
        self._waiting.extend(ctx)
        self.refresh(ctx)

    def _leave(self, ctx: Context) -> None:
        if all(each.member != ctx.member.id for each in self._seated(ctx)):
            raise Refused(md(tr("You aren't in this lobby. Tap **Join** to play.")))
        self._waiting.extend(ctx)
        self._forget(ctx, ctx.member.id)

    def _start(self, ctx: Context) -> None:
        seats = self._seated(ctx)
        if seats[0].member != ctx.member.id and not ctx.is_manager:
            why = tr("{host} is the host, so ask them to tap **Start**.")
            raise Refused(md(why, host=seats[0]))
        if (lacking := self._fewest - len(seats)) > 0:
            need = plural("It needs {n} more player.", "It needs {n} more players.", lacking)
            raise Refused(md("{} {}", need, md(tr("Ask a friend to tap **Join**."))))
        self._waiting.begin(ctx, self._on_start)

    def _forget(self, ctx: Context, member_id: int) -> None:
        if not (self.is_open(ctx) and (seat := self._seats.find(ctx, member_id))):
            return
        seat.delete_instance()
        if self._seats.of(ctx):
            self.refresh(ctx)
        else:
            why = tr("Everyone left, so this {game} lobby is closed.")
            self._waiting.close(ctx, md(why, game=self._title))

    def _lapse(self, ctx: Context) -> None:
        why = tr("Nobody started this {game} lobby, so it has closed. Open another to play.")
        self._waiting.close(ctx, md(why, game=self._title))

    def _stop(self, ctx: Context) -> None:
        if self.is_open(ctx):
            self._waiting.close(ctx, md(tr("This {game} lobby was closed."), game=self._title))
