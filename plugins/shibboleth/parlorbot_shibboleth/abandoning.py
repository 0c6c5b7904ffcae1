"""This module ends a round with no result: for a manager, or for more players than any team has."""

from functools import partial

from parlorbot import Handlers, Refused, md, plural, tr
from parlorbot_shibboleth import ballot, rooms, rounds
from parlorbot_shibboleth.models import Hand, Round
from parlorbot_shibboleth.settings import ShibbolethContext
from parlorbot_shibboleth.wording import Say, everyone

handlers = Handlers()


def abandon(ctx: ShibbolethContext, round: Round, say: Say) -> None:
    refusal = tr("Only this round's players and managers can abandon it.")
    rooms.require_player_or_manager(ctx, round, refusal)
    if ctx.is_manager:
        rounds.call_off(ctx, round, md(tr("{player} abandoned it."), player=ctx.member), say)
        return
    hand, was_open = rooms.require_hand(ctx, round), bool(round.voters)
    if hand.votes_to_abandon:
        why = tr(
            "Your vote is in, which makes {votes} of {needed}. Ask the others to tap **Abandon**."
        )
        raise Refused(md(why, votes=len(round.voters), needed=ballot.needed(round)))
    was_warned = ballot.passes_in_silence(round)
    hand.votes_to_abandon, hand.plays_on, hand.gone = True, False, False
    hand.save()
    if _end_if_agreed(ctx, round, say):
        return
    # Before their silence can count, the others get a ping and the whole time to answer it.
    warns = ballot.passes_in_silence(round) and not was_warned
    if warns or not was_open:
        ballot.restart_clock(ctx, round)
    if warns:
        say = partial(say, ping=[each.member for each in ballot.undecided(round)])
    (ballot.CARD.move_down if was_open else ballot.CARD.show)(ctx, round, say)


@handlers.button(replies="private")
def play_on(ctx: ShibbolethContext, number: int) -> None:
    round = rooms.require_round(ctx, number)
    hand = rooms.require_hand(ctx, round)
    if not round.voters:
        raise Refused(tr("That vote is over. Play on!"))
    if hand.votes_to_abandon:
        withdraw(ctx, round, hand)
        ctx.reply(tr("You took your vote back. Play on!"))
    else:
        ctx.reply(tr("You're not counted as agreeing. Play on!"))
    ballot.note_presence(ctx, round, hand)


@handlers.timer(raced=True)
def vote_ends(ctx: ShibbolethContext) -> None:
    round = Round.get_by_id(ctx.channel.id)
    if ballot.passes_in_silence(round):
        why = md(
            tr("{players} voted to abandon it, and nobody else answered."),
            players=everyone(round.voters),
        )
        rounds.call_off(ctx, round, why, ctx.post)
    else:
        ballot.clear(ctx, round)
        ctx.post(tr("🗳️ Too few voted to abandon the round. Play on, or end it with a guess."))


def withdraw(ctx: ShibbolethContext, round: Round, hand: Hand) -> None:
    """Take back any vote of this player's, and bring the card up to date."""
    if not any(each.votes_to_abandon for each in round.hands if each is not hand):
        ballot.clear(ctx, round)
        return
    hand.votes_to_abandon = False
    hand.save()
    ballot.CARD.refresh(ctx, round)


def go_on_without(ctx: ShibbolethContext, round: Round, hand: Hand) -> bool:
    """Stop waiting for a player's vote. True if the round goes on."""
    hand.gone = True
    hand.save()
    if not (round.present or round.in_veto):
        rounds.call_off(ctx, round, md(tr("All of its players have gone.")), ctx.post)
        return False
    if _end_if_agreed(ctx, round, ctx.post):
        return False
    withdraw(ctx, round, hand)
    return True


def _end_if_agreed(ctx: ShibbolethContext, round: Round, say: Say) -> bool:
    if is_agreed := 0 < ballot.needed(round) <= len(round.voters):
        why = plural(
            "{players} voted to abandon it.", "{players} voted to abandon it.", len(round.voters)
        )
        rounds.call_off(ctx, round, md(why, players=everyone(round.voters)), say)
    return is_agreed
