"""This module handles what happens to a room other than by a command or a button."""

from parlorbot import Button, Failure, Handlers, Markdown, Message, md, plural, tr
from parlorbot.kit import mention
from parlorbot_shibboleth import (
    abandoning,
    ballot,
    boards,
    buttons,
    idling,
    lobby,
    pauses,
    rooms,
    rounds,
    veto,
)
from parlorbot_shibboleth.models import Hand, Round
from parlorbot_shibboleth.settings import ShibbolethContext

handlers = Handlers()


@handlers.on_message(needs_text=False)
def hear_chat(ctx: ShibbolethContext, message: Message) -> None:
    """Clues are none of the bot's business, except that they show who is still playing."""
    round = rooms.current_round(ctx)
    if round and not round.in_veto and (hand := round.hand_of(ctx.member.id)):
        idling.keep_round_open(ctx)
        ballot.note_presence(ctx, round, hand)


@handlers.on_resume
def resume(ctx: ShibbolethContext) -> None:
    round = rooms.current_round(ctx)
    if round and round.in_veto and not round.paused:
        veto.CARD.refresh(ctx, round)
        boards.clear_notice(ctx, round, pauses.PAUSE)  # its countdown is out of date too
    elif round and round.voters:
        ballot.CARD.refresh(ctx, round)


@handlers.timer
def close_idle_room(ctx: ShibbolethContext) -> None:
    if round := rooms.current_round(ctx):
        idle = plural(
            "Nobody has played for {n} hour.",
            "Nobody has played for {n} hours.",
            idling.ROUND_HOURS,
        )
        rounds.cut_short(ctx, round, md(idle))
        why = md(tr("This Shibboleth room is closed."))
    else:
        lobby.CARD.remove(ctx)
        why = md(
            plural(
                "This Shibboleth room closed after {n} quiet minute.",
                "This Shibboleth room closed after {n} quiet minutes.",
                idling.LOBBY_MINUTES,
            )
        )
    lobby.close(ctx, why, ctx.post)


@handlers.on_stop
def stop(ctx: ShibbolethContext) -> None:
    if not ctx.holds_channel:  # only an upload's timer is here
        return
    if round := rooms.current_round(ctx):
        rounds.cut_short(ctx, round, md(tr("A manager stopped the game.")))
    else:
        lobby.CARD.remove(ctx)
    lobby.close(ctx, md(tr("This Shibboleth room is closed.")), ctx.post, may_reopen=False)


@handlers.on_forget
def forget(ctx: ShibbolethContext, member_id: int, erased: bool = True) -> None:
    """A round goes on, or anyone about to lose could end it by being forgotten or banned."""
    round = rooms.current_round(ctx)
    if seat := rooms.seat_of(ctx, member_id):
        lobby.unseat(ctx, seat)
        if round is None:
            lobby.refresh(ctx)
    if not (round and (hand := round.hand_of(member_id))):
        return
    boards.clear_notice(ctx, round, f"pointer-{hand.position}")
    if not erased:
        _go_on_without(
            ctx, round, hand, md(tr("🚪 {player} is out of the game."), player=mention(member_id))
        )
        return
    hand.member = None
    news = md(tr("🚪 A player has gone. Under **Guess team**, they are now **Someone**."))
    if _go_on_without(ctx, round, hand, news):
        ctx.edit(boards.LIST, *boards.opening(ctx, round))
        if round.in_veto:
            veto.CARD.refresh(ctx, round)


@handlers.on_failure
def mend(ctx: ShibbolethContext, failure: Failure) -> None:
    round = rooms.current_round(ctx)
    match failure:
        case Failure(reason="member_gone", member_id=int(member_id)):
            _drop_departed(ctx, round, member_id)
        case Failure(action="dm", member_id=int(member_id)) if round:
            _point_to_button(ctx, round, member_id)
        case Failure(action="role", reason="no_permission", role_id=int(role_id)):
            _report_role_trouble(ctx, role_id)


def _drop_departed(ctx: ShibbolethContext, round: Round | None, member_id: int) -> None:
    if not (seat := rooms.seat_of(ctx, member_id)):
        return
    seat.role = None
    lobby.drop(ctx, seat, round)
    if round is None:
        lobby.refresh(ctx)
    elif hand := round.hand_of(member_id):
        _go_on_without(
            ctx, round, hand, md(tr("🚪 {player} has left the server."), player=mention(member_id))
        )


def _go_on_without(ctx: ShibbolethContext, round: Round, hand: Hand, news: Markdown) -> bool:
    """Tell the room that a player has gone. True if the round goes on."""
    key = f"departure-{hand.position}"
    if not abandoning.go_on_without(ctx, round, hand):
        return False
    if round.in_veto:  # the guess has been made, so there is nothing to decide
        boards.clear_notice(ctx, round, key)
    else:
        advice = md(
            tr(
                "They still count in a team guess. Play on, or tap **Abandon** to vote for a new "
                "deal."
            )
        )
        button = Button(tr("Abandon"), "abandon", round.number)
        boards.post_notice(ctx, round, key, ctx.post, news, advice, button)
    return True


def _point_to_button(ctx: ShibbolethContext, round: Round, member_id: int) -> None:
    if hand := round.hand_of(member_id):
        advice = tr("{player}, I can't DM you, so tap **Show my word**. Only you will see it.")
        parts = md(advice, player=mention(hand.member)), buttons.show_word_button(round)
        key = f"pointer-{hand.position}"
        boards.post_notice(ctx, round, key, ctx.post, *parts, ping=[member_id])


def _report_role_trouble(ctx: ShibbolethContext, role_id: int) -> None:
    room = rooms.here(ctx)
    if not room.told_of_role_trouble:
        room.told_of_role_trouble = True
        room.save()
        ctx.post(
            md(
                tr(
                    "I couldn't change who has {role}, though the game works without it. A "
                    "manager can give me **Manage Roles**, and move my own role above that one."
                ),
                role=md("<@&{}>", role_id),
            )
        )
