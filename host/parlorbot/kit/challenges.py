"""A challenge asks one member, or anyone, to play a match for two."""

from collections.abc import Callable
from typing import Any

from parlorbot import Button, Context, Handlers, Member, Part, Refused, md, tr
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
            raise Refused(tr("You can't challenge yourself. Pick someone else."))
        if opponent and opponent.is_bot:
            why = tr("{member} is a bot. Challenge a person instead.")
            raise Refused(md(why, member=opponent))
        invited = [opponent.id] if opponent else []
        for _, *others in self._waiting.opened_by_member(ctx):
            if [each.member for each in others] == invited:
                raise Refused(tr("You've made that challenge already. Give it a moment."))
        self._waiting.open(ctx, *invited)

    def _draw(self, ctx: Context, seats: list[Seat]) -> list[Part]:
        challenger, *invited = seats
        if invited:
            news = tr("⚔️ {player} challenges {opponent} to **{game}**!")
        else:
            news = tr("⚔️ {player} challenges anyone to **{game}**!")
        # Translators: {when} reads like "in 5 minutes".
        expiry = md(tr("The challenge expires {when}."), when=self._waiting.deadline(ctx))
        return [
            md(news, player=challenger, opponent=seats[-1], game=self._title),
            md("-# {}", expiry),
            Button(tr("Accept"), self._on_accept, style="success"),
            *([Button(tr("Decline"), self._on_decline)] if invited else []),
            # Translators: a button that takes back one's own challenge.
            Button(tr("Withdraw"), self._on_withdraw),
        ]

    def _seated(self, ctx: Context) -> list[Seat]:
        if seats := self._waiting.find(ctx):
            return seats
        raise Refused(tr("That challenge is no longer open. You can make one of your own."))

    def _check_may_answer(self, ctx: Context) -> list[Seat]:
        challenger, *invited = seats = self._seated(ctx)
        if challenger.member == ctx.member.id:
            raise Refused(md(tr("That's your own challenge. Wait, or tap **Withdraw**.")))
        if invited and invited[0].member != ctx.member.id:
            why = tr("This challenge is for {player}. You can make one of your own.")
            raise Refused(md(why, player=invited[0]))
        return seats

    def _accept(self, ctx: Context) -> None:
        if len(self._check_may_answer(ctx)) == 1:
            self._seats.add(ctx, ctx.member.id)
        self._waiting.begin(ctx, self._on_start)

    def _decline(self, ctx: Context) -> None:
        challenger, *invited = self._check_may_answer(ctx)
        if not invited:  # in a held channel, a slow click may be meant for an earlier challenge
            raise Refused(tr("This challenge is open to anyone, so you needn't decline it."))
        why = tr("{opponent} declined to play {game} with {player}.")
        self._waiting.close(ctx, md(why, opponent=ctx.member, game=self._title, player=challenger))

    def _withdraw(self, ctx: Context) -> None:
        challenger = self._seated(ctx)[0]
        if challenger.member != ctx.member.id:
            raise Refused(md(tr("Only {player} can withdraw this challenge."), player=challenger))
        why = tr("{player} withdrew a challenge to {game}.")
        self._waiting.close(ctx, md(why, player=challenger, game=self._title))

    def _expire(self, ctx: Context) -> None:
        why = tr("Nobody accepted this challenge to {game} in time. Make another to play.")
        self._waiting.close(ctx, md(why, game=self._title))

    def _forget(self, ctx: Context, member_id: int) -> None:
        if self._seats.find(ctx, member_id):
            self._stop(ctx)

    def _stop(self, ctx: Context) -> None:
        if self._waiting.find(ctx):
            why = tr("This challenge to {game} was called off.")
            self._waiting.close(ctx, md(why, game=self._title))
