"""These functions handle the public buttons."""

from parlorbot import Handlers, tr
from parlorbot_shibboleth import abandoning, ballot, lobby, pauses, rooms, rounds
from parlorbot_shibboleth.settings import ShibbolethContext

handlers = Handlers()


@handlers.button
def accept_invitation(ctx: ShibbolethContext) -> None:
    lobby.join(ctx, [ctx.member], ctx.post)
    ctx.update(tr("The Shibboleth room is further down. 👇"))


@handlers.button
def join(ctx: ShibbolethContext, number: int) -> None:
    _require_not_over(ctx, number)
    lobby.join(ctx, [ctx.member])


@handlers.button
def leave(ctx: ShibbolethContext, number: int) -> None:
    _require_not_over(ctx, number)
    lobby.leave(ctx, [ctx.member])


@handlers.button
def start(ctx: ShibbolethContext, number: int) -> None:
    _require_not_over(ctx, number)
    rounds.start(ctx, ctx.post)


@handlers.button(replies="private")
def show_word(ctx: ShibbolethContext, number: int) -> None:
    round = rooms.require_round(ctx, number)
    hand = rooms.require_hand(ctx, round)
    ctx.reply(*rounds.your_word(ctx, round, hand))
    ballot.note_presence(ctx, round, hand)


@handlers.button
def unpause(ctx: ShibbolethContext, number: int) -> None:
    pauses.unpause(ctx, rooms.require_round(ctx, number), ctx.post)


@handlers.button
def abandon(ctx: ShibbolethContext, number: int) -> None:
    abandoning.abandon(ctx, rooms.require_round(ctx, number), ctx.post)


def _require_not_over(ctx: ShibbolethContext, number: int) -> None:
    """A lobby's buttons work until its round ends, since a tap may just miss the start."""
    if number != rooms.here(ctx).next_round:
        rooms.require_round(ctx, number)
