"""This module pauses a round, and gives it up."""

from parlorbot import Button, Handlers, Markdown, Refused, md
from parlorbot.kit import count, countdown
from parlorbot_shibboleth import boards, buttons, idling, rooms, rounds, veto
from parlorbot_shibboleth.models import Round
from parlorbot_shibboleth.settings import ShibbolethContext
from parlorbot_shibboleth.wording import Say, everyone

LAPSE_MINUTES = 10

PAUSE = "pause"
VOTE = "vote"

handlers = Handlers()


def pause(ctx: ShibbolethContext, round: Round, say: Say) -> None:
    rooms.require_player_or_manager(ctx, round, "pause")
    if round.paused:
        raise Refused(md("The round is paused already. `/shibboleth unpause` resumes it."))
    round.paused = True
    round.save()
    ctx.after(LAPSE_MINUTES * 60, lapse)
    if round.in_veto:
        veto.hold(ctx, round)
    else:
        idling.keep_round_open(ctx)
    news = md("⏸️ {} paused the round. {}", ctx.member, outlook(ctx))
    boards.post_notice(ctx, round, PAUSE, say, news, buttons.unpause_button(round))


def outlook(ctx: ShibbolethContext) -> Markdown:
    lapses = countdown(ctx, ctx.time_left(lapse) or 0)
    return md("Guesses wait until a player taps **Unpause**, or the pause lapses {}.", lapses)


def unpause(ctx: ShibbolethContext, round: Round, say: Say) -> None:
    rooms.require_player_or_manager(ctx, round, "unpause")
    if not round.paused:
        raise Refused("The round isn't paused. Play on!")
    _resume(ctx, round, md("{} unpaused the round.", ctx.member), say)


@handlers.timer
def lapse(ctx: ShibbolethContext) -> None:
    why = md("The pause has lapsed after {} minutes.", LAPSE_MINUTES)
    _resume(ctx, Round.get_by_id(ctx.channel.id), why, ctx.post)


def abandon(ctx: ShibbolethContext, round: Round, say: Say) -> None:
    rooms.require_player_or_manager(ctx, round, "abandon")
    if round.in_veto and not ctx.is_manager:
        _vote(ctx, round, say)  # or anyone about to lose could wipe the round out
    else:
        rounds.call_off(ctx, round, md("{} abandoned it.", ctx.member), say)


def _resume(ctx: ShibbolethContext, round: Round, why: Markdown, say: Say) -> None:
    round.paused = False
    round.save()
    ctx.cancel(lapse)
    if round.in_veto:
        veto.resume(ctx, round)
    news = md("▶️ {} {}", why, veto.clock(ctx, round) if round.in_veto else "Play on!")
    boards.post_notice(ctx, round, PAUSE, say, news, *buttons.for_round(round))


def _vote(ctx: ShibbolethContext, round: Round, say: Say) -> None:
    hand = rooms.require_hand(ctx, round)
    hand.votes_to_abandon = True
    hand.save()
    players = [each for each in round.hands if each.member]
    voters = [each for each in players if each.votes_to_abandon]
    if (missing := len(players) // 2 + 1 - len(voters)) <= 0:
        rounds.call_off(ctx, round, md("{} voted to abandon it.", everyone(voters)), say)
        return
    news = md(
        "🏳️ {} voted to abandon the round. During a veto, that takes a manager or {}.",
        everyone(voters),
        count(missing, "more player"),
    )
    button = Button("Vote to abandon", "abandon", round.number, style="danger")
    boards.post_notice(ctx, round, VOTE, say, news, button)
