"""This module sells clues for gold, for the buyer's eyes only."""

from parlorbot import Button, Failure, Handlers, Markdown, Menu, Refused, md
from parlorbot.kit import lines, mention
from parlorbot_wordbattle.models import BoughtClue, Round
from parlorbot_wordbattle.records import bans, gold
from parlorbot_wordbattle.rounds.activity import ACTIVITIES
from parlorbot_wordbattle.rules.clues import CLUES
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import confirm

handlers = Handlers()


def menu(round: Round) -> list[Menu]:
    options = {
        str(clue.number): f"Clue {clue.number}: {clue.about} ({round.price(clue.number)} gold)"
        for clue in CLUES[round.shown :]
    }
    return [Menu("Buy a clue early", pick_clue, round.token, options=options)] if options else []


def buy_clue(ctx: WordContext, number: int) -> None:
    round = Round.here(ctx.channel.id)
    if round is None:
        raise Refused("Clues are sold during a round, and no word is in play here.")
    receipt = _sell(ctx, round, number)
    if ctx.message:
        ctx.dm(ctx.member, receipt)
        confirm(ctx, "I'm sending you that clue by DM.", "📨")
    else:
        ctx.reply_privately(receipt)


@handlers.button(replies="private")
def pick_clue(ctx: WordContext, token: int, picks: list[str]) -> None:
    ctx.reply(_sell(ctx, still_running(ctx, token), int(picks[0])))


@handlers.on_failure
def offer_button(ctx: WordContext, failure: Failure) -> None:
    """Offer a button to a buyer whose DM did not arrive."""
    is_dm, member_id = failure.action == "dm" and failure.reason != "member_gone", failure.member_id
    if is_dm and member_id and (round := Round.here(ctx.channel.id)) and _bought(round, member_id):
        ctx.post(
            md("{}, I couldn't DM you. Press here, and only you will see it.", mention(member_id)),
            Button("Show my clues", show_clues, round.token, style="primary"),
            ping=[member_id],
        )


@handlers.button(replies="private")
def show_clues(ctx: WordContext, token: int) -> None:
    round = still_running(ctx, token)
    if not (numbers := _bought(round, ctx.member.id)):
        raise Refused("You haven't bought a clue in this round.")
    ctx.reply(*(_tell(round, number) for number in numbers))


def _sell(ctx: WordContext, round: Round, number: int) -> Markdown:
    bans.refuse_banned(ctx)
    ACTIVITIES[round.activity].check_buyer(ctx)
    if number in _bought(round, ctx.member.id):
        return lines([_tell(round, number), md("-# You had bought that already, so it was free.")])
    left = gold.charge(ctx, ctx.member.id, round.price(number), f"Clue {number}")
    BoughtClue.create(round=round, member=ctx.member.id, number=number)
    bill = md("-# You paid {} gold, and have {:,} left.", round.price(number), left)
    return lines([_tell(round, number), bill])


def _tell(round: Round, number: int) -> Markdown:
    return md("💡 {} · **{}**", round.letters, round.clue(number))


def _bought(round: Round, member_id: int) -> list[int]:
    return sorted(each.number for each in BoughtClue.filter(round=round, member=member_id))


def still_running(ctx: WordContext, token: int) -> Round:
    round = Round.here(ctx.channel.id)
    if round is None or round.token != token:
        raise Refused("That round is over.")
    return round
