"""This module handles what happens to a room other than by a command or a button."""

from parlorbot import Failure, Handlers, Message, md
from parlorbot.kit import mention, typed
from parlorbot_shibboleth import boards, buttons, idling, lobby, pauses, rooms, rounds, veto
from parlorbot_shibboleth.models import Hand, Round
from parlorbot_shibboleth.settings import ShibbolethContext

handlers = Handlers()


@handlers.on_message
def hear_chat(ctx: ShibbolethContext, message: Message) -> None:
    """Clues are none of the bot's business, except that they show the round is alive."""
    round = rooms.current_round(ctx)
    if round and not round.in_veto and Hand.get_or_none(round=round.channel, member=ctx.member.id):
        idling.keep_round_open(ctx)


@handlers.on_resume
def resume(ctx: ShibbolethContext) -> None:
    round = rooms.current_round(ctx)
    if round and round.in_veto and not round.paused:
        veto.CARD.refresh(ctx, round)
        boards.clear_notice(ctx, round, pauses.PAUSE)  # its countdown is out of date too


@handlers.timer
def close_idle_room(ctx: ShibbolethContext) -> None:
    if round := rooms.current_round(ctx):
        rounds.cut_short(ctx, round, md("Nobody has played for {} hours.", idling.ROUND_HOURS))
        why = md("This Shibboleth room is closed.")
    else:
        lobby.CARD.remove(ctx)
        why = md("This Shibboleth room closed after {} quiet minutes.", idling.LOBBY_MINUTES)
    lobby.close(ctx, why, ctx.post)


@handlers.on_stop
def stop(ctx: ShibbolethContext) -> None:
    if round := rooms.current_round(ctx):
        rounds.cut_short(ctx, round, md("A manager stopped the game."))
    else:
        lobby.CARD.remove(ctx)
    lobby.close(ctx, md("This Shibboleth room is closed."), ctx.post, may_reopen=False)


@handlers.on_forget
def forget(ctx: ShibbolethContext, member_id: int) -> None:
    if not (seat := rooms.seat_of(ctx, member_id)):
        return
    lobby.unseat(ctx, seat)
    if not (round := rooms.current_round(ctx)):
        lobby.refresh(ctx)
    elif hand := round.hand_of(member_id):
        hand.member = None
        hand.save()
        if round.in_veto:  # the guess has been made, so it stands
            veto.CARD.refresh(ctx, round)
        else:  # nobody could name a team that has this player in it
            rounds.call_off(ctx, round, md("One of its players has gone."), ctx.post)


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
    elif (hand := round.hand_of(member_id)) and not round.in_veto:
        news = md(
            "🚪 {} has left the server, but still has a word and counts in a team guess. "
            "Play on, or deal again without them: {}, then **Start**.",
            mention(hand.member),
            typed(ctx, "abandon"),
        )
        boards.post_notice(ctx, round, f"departure-{hand.position}", ctx.post, news)


def _point_to_button(ctx: ShibbolethContext, round: Round, member_id: int) -> None:
    if hand := round.hand_of(member_id):
        advice = "{}, I can't DM you, so tap **Show my word**. Only you will see it."
        parts = md(advice, mention(hand.member)), buttons.show_word_button(round)
        key = f"pointer-{hand.position}"
        boards.post_notice(ctx, round, key, ctx.post, *parts, ping=[member_id])


def _report_role_trouble(ctx: ShibbolethContext, role_id: int) -> None:
    room = rooms.here(ctx)
    if not room.told_of_role_trouble:
        room.told_of_role_trouble = True
        room.save()
        ctx.post(
            md(
                "I couldn't change who has <@&{}>, though the game works without it. A manager "
                "can give me **Manage Roles**, and move my own role above that one.",
                role_id,
            )
        )
