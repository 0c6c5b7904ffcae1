"""A challenge asks one member, or anyone, to play a match for two."""

from collections.abc import Callable
from typing import Any

from parlorbot import Button, Context, Handlers, Member, Part, Refused, md
from parlorbot.kit.seats import Seat
from parlorbot.kit.waiting import Waiting, named


class Challenge:
    """A challenge waits to be accepted, declined or withdrawn. The challenger has the first seat.

    Args:
        handlers: the game, or the group that gets the challenge's buttons, timer and listeners.
        seats: your subclass of `Seat`.
        on_start: `on_start(ctx)` begins play, once the challenge's card is gone.
        title: what is to be played.
        seconds: it expires after this long.
        shared: with False, the match holds the whole channel.
        name: its buttons and timer know it by this. A second challenge needs another.
    """

    def __init__(
        self,
        handlers: Handlers,
        seats: type[Seat],
        on_start: Callable[[Any], object],
        *,
        title: str,
        seconds: float = 300,
        shared: bool = True,
        name: str = "challenge",
    ) -> None:
        self._seats, self._on_start, self._title, own = seats, on_start, title, Handlers()
        self._waiting = Waiting(own, name, seats, self._draw, self._expire, seconds, shared)
        self._on_accept = own.button(named(f"{name} accept", self._accept))
        self._on_decline = own.button(named(f"{name} decline", self._decline))
        self._on_withdraw = own.button(named(f"{name} withdraw", self._withdraw))
        own.on_forget(self._forget)
        own.on_stop(self._stop)
        handlers.include(own)

    def open(self, ctx: Context, opponent: Member | None = None) -> None:
        """Reply with a challenge to an opponent, or to anyone. `ctx` is then in its match."""
        if opponent == ctx.member:
            raise Refused("You can't challenge yourself. Pick someone else.")
        if opponent and opponent.is_bot:
            raise Refused(md("{} is a bot. Challenge a person instead.", opponent))
        invited = [opponent.id] if opponent else []
        for _, *others in self._waiting.opened_by_member(ctx):
            if [each.member for each in others] == invited:
                raise Refused("You've made that challenge already. Give it a moment.")
        self._waiting.open(ctx, *invited)

    def _draw(self, ctx: Context, seats: list[Seat]) -> list[Part]:
        challenger, *invited = seats
        whom = invited[0] if invited else "anyone"
        return [
            md("⚔️ {} challenges {} to **{}**!", challenger, whom, self._title),
            md("-# The challenge expires {}.", self._waiting.deadline(ctx)),
            Button("Accept", self._on_accept, style="success"),
            *([Button("Decline", self._on_decline)] if invited else []),
            Button("Withdraw", self._on_withdraw),
        ]

    def _seated(self, ctx: Context) -> list[Seat]:
        if seats := self._waiting.find(ctx):
            return seats
        raise Refused("That challenge is no longer open. You can make one of your own.")

    def _check_may_answer(self, ctx: Context) -> list[Seat]:
        challenger, *invited = seats = self._seated(ctx)
        if challenger.member == ctx.member.id:
            raise Refused(md("That's your own challenge. Wait, or tap **Withdraw**."))
        if invited and invited[0].member != ctx.member.id:
            raise Refused(md("This challenge is for {}. You can make one of your own.", invited[0]))
        return seats

    def _accept(self, ctx: Context) -> None:
        if len(self._check_may_answer(ctx)) == 1:
            self._seats.add(ctx, ctx.member.id)
        self._waiting.begin(ctx, self._on_start)

    def _decline(self, ctx: Context) -> None:
        challenger, *invited = self._check_may_answer(ctx)
        if not invited:  # in a held channel, a slow click may be meant for an earlier challenge
            raise Refused("This challenge is open to anyone, so you needn't decline it.")
        why = md("{} declined to play {} with {}.", ctx.member, self._title, challenger)
        self._waiting.close(ctx, why)

    def _withdraw(self, ctx: Context) -> None:
        challenger = self._seated(ctx)[0]
        if challenger.member != ctx.member.id:
            raise Refused(md("Only {} can withdraw this challenge.", challenger))
        self._waiting.close(ctx, md("{} withdrew a challenge to {}.", challenger, self._title))

    def _expire(self, ctx: Context) -> None:
        why = "Nobody accepted this challenge to {} in time. Make another to play."
        self._waiting.close(ctx, md(why, self._title))

    def _forget(self, ctx: Context, member_id: int) -> None:
        if self._seats.find(ctx, member_id):
            self._stop(ctx)

    def _stop(self, ctx: Context) -> None:
        if self._waiting.find(ctx):
            self._waiting.close(ctx, md("This challenge to {} was called off.", self._title))
