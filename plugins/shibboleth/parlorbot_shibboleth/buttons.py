"""The public buttons. A round's carry its number, so that none can act on a later round.

Messages name their buttons' handlers, and handlers send messages. So this module and those that it
calls import each other whole, and use each other's names only inside functions.
"""

from parlorbot import Button
from parlorbot_shibboleth import lobby, menus, pauses, rooms, rounds
from parlorbot_shibboleth.game import ShibbolethContext, game
from parlorbot_shibboleth.models import Round


def for_lobby(number: int) -> list[Button]:
    return [
        Button("Join", join, number, style="success"),
        Button("Leave", leave, number),
        Button("Start", start, number, style="primary"),
    ]


def for_round(round: Round) -> list[Button]:
    return [show_word_button(round), *for_guessing(round)]


def for_guessing(round: Round) -> list[Button]:
    team = [] if round.in_veto else [Button("Guess team", menus.offer_players, round.number)]
    return [guess_word_button(round), *team]


def invitation_button() -> Button:
    return Button("Join", accept_invitation, style="success")


def show_word_button(round: Round) -> Button:
    return Button("Show my word", show_word, round.number, style="primary")


def guess_word_button(round: Round) -> Button:
    return Button("Guess word", menus.offer_words, round.number)


def unpause_button(round: Round) -> Button:
    return Button("Unpause", unpause, round.number, style="primary")


def abandon_button(round: Round) -> Button:
    return Button("Vote to abandon", abandon, round.number, style="danger")


@game.button
def accept_invitation(ctx: ShibbolethContext) -> None:
    lobby.join(ctx, [ctx.member], ctx.post)
    ctx.update("The Shibboleth room is further down. 👇")


@game.button
def join(ctx: ShibbolethContext, number: int) -> None:
    _require_not_over(ctx, number)
    lobby.join(ctx, [ctx.member])


@game.button
def leave(ctx: ShibbolethContext, number: int) -> None:
    _require_not_over(ctx, number)
    lobby.leave(ctx, [ctx.member])


@game.button
def start(ctx: ShibbolethContext, number: int) -> None:
    _require_not_over(ctx, number)
    rounds.start(ctx, ctx.post)


@game.button(replies="private")
def show_word(ctx: ShibbolethContext, number: int) -> None:
    round = rooms.require_round(ctx, number)
    ctx.reply(rounds.your_word(ctx, round, rooms.require_hand(ctx, round)), *for_guessing(round))


@game.button
def unpause(ctx: ShibbolethContext, number: int) -> None:
    pauses.unpause(ctx, rooms.require_round(ctx, number), ctx.post)


@game.button
def abandon(ctx: ShibbolethContext, number: int) -> None:
    pauses.abandon(ctx, rooms.require_round(ctx, number), ctx.post)


def _require_not_over(ctx: ShibbolethContext, number: int) -> None:
    """A lobby's buttons work until its round ends, since a tap may just miss the start."""
    if number != rooms.here(ctx).next_round:
        rooms.require_round(ctx, number)
