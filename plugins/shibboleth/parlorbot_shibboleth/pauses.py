"""This module pauses a round, and resumes it."""

from parlorbot import Handlers, Markdown, Refused, md, plural, tr
from parlorbot.kit import countdown
from parlorbot_shibboleth import ballot, boards, buttons, idling, rooms, veto
from parlorbot_shibboleth.models import Hand, Round
from parlorbot_shibboleth.settings import ShibbolethContext
from parlorbot_shibboleth.wording import Say

LAPSE_MINUTES = 10

PAUSE = "pause"

handlers = Handlers()


def pause(ctx: ShibbolethContext, round: Round, say: Say) -> None:
    refusal = tr("Only this round's players and managers can pause it.")
    rooms.require_player_or_manager(ctx, round, refusal)
    if round.paused:
        raise Refused(md(tr("The round is paused already. `/shibboleth unpause` resumes it.")))
    if not ctx.is_manager:
        _use_up_pause(rooms.require_hand(ctx, round))
    round.paused = True
    round.save()
    ballot.follow_pause(ctx, round)
    ctx.after(LAPSE_MINUTES * 60, lapse)
    if round.in_veto:
        veto.hold(ctx, round)
    else:
        idling.keep_round_open(ctx)
    news = md("⏸️ {} {}", md(tr("{player} paused the round."), player=ctx.member), outlook(ctx))
    boards.post_notice(ctx, round, PAUSE, say, news, buttons.unpause_button(round))


def outlook(ctx: ShibbolethContext) -> Markdown:
    lapses = countdown(ctx, ctx.time_left(lapse) or 0)
    return md(
        tr("Guesses wait until a player taps **Unpause**, or the pause lapses {countdown}."),
        countdown=lapses,
    )


def unpause(ctx: ShibbolethContext, round: Round, say: Say) -> None:
    refusal = tr("Only this round's players and managers can unpause it.")
    rooms.require_player_or_manager(ctx, round, refusal)
    if not round.paused:
        raise Refused(tr("The round isn't paused. Play on!"))
    _resume(ctx, round, md(tr("{player} unpaused the round."), player=ctx.member), say)


@handlers.timer
def lapse(ctx: ShibbolethContext) -> None:
    why = md(
        plural(
            "The pause has lapsed after {n} minute.",
            "The pause has lapsed after {n} minutes.",
            LAPSE_MINUTES,
        )
    )
    _resume(ctx, Round.get_by_id(ctx.channel.id), why, ctx.post)


def _use_up_pause(hand: Hand) -> None:
    """Without a limit, whoever is about to lose could hold off the veto's end for ever."""
    if hand.has_paused:
        raise Refused(tr("You've had your one pause this round. Ask another player or a manager."))
    hand.has_paused = True
    hand.save()


def _resume(ctx: ShibbolethContext, round: Round, why: Markdown, say: Say) -> None:
    round.paused = False
    round.save()
    ctx.cancel(lapse)
    ballot.follow_pause(ctx, round)
    if round.in_veto:
        veto.resume(ctx, round)
    news = md("▶️ {} {}", why, veto.clock(ctx, round) if round.in_veto else tr("Play on!"))
    boards.post_notice(ctx, round, PAUSE, say, news, *buttons.for_round(round))
