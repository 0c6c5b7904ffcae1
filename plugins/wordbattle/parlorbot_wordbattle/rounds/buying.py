"""This module sells clues for gold, for the buyer's eyes only."""

from parlorbot import Button, Failure, Handlers, Markdown, Refused, md
from parlorbot.kit import lines, mention
from parlorbot_wordbattle.models import BoughtClue, Round
from parlorbot_wordbattle.records import bans, characters, gold
from parlorbot_wordbattle.rounds.activity import ACTIVITIES
from parlorbot_wordbattle.rules.clues import CLUES
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import confirm

handlers = Handlers()


def offer(round: Round) -> list[Button]:
    """Offer a button, since a menu on the puzzle would close each time that a clue is added."""
    return [Button("Buy a clue", open_clues, round.token, emoji="💡")] * (round.shown < len(CLUES))


def buy_clue(ctx: WordContext, number: int) -> None:
    round = Round.here(ctx.channel.id)
    if round is None:
        raise Refused("Clues are sold during a round, and no word is in play here.")
    if question := _ask_if_shown(ctx, round, number):
        ctx.reply(*question)
        return
    receipt = _sell(ctx, round, number)
    if ctx.message:
        ctx.dm(ctx.member, receipt)
        confirm(ctx, "I'm sending you that clue by DM.", "📨")
    else:
        ctx.reply_privately(receipt)


@handlers.button(replies="private")
def open_clues(ctx: WordContext, token: int) -> None:
    round = still_running(ctx, token)
    _check_buyer(ctx, round)
    ctx.reply(*_shelf(ctx, round))


@handlers.button(replies="private")
def press_clue(ctx: WordContext, token: int, number: int) -> None:
    round = still_running(ctx, token)
    question = _ask_if_shown(ctx, round, number)
    ctx.update(*question or [_sell(ctx, round, number), *_clue_buttons(ctx, round)])


@handlers.button(replies="private")
def pick_clue(ctx: WordContext, token: int, picks: list[str]) -> None:
    """Answer the menu that a puzzle posted by version 1 has."""
    round, number = still_running(ctx, token), int(picks[0])
    ctx.reply(*_ask_if_shown(ctx, round, number) or [_sell(ctx, round, number)])


@handlers.button(replies="private")
def buy_shown_clue(ctx: WordContext, token: int, buyer: int, number: int) -> None:
    if buyer != ctx.member.id:
        raise Refused("That offer is for someone else.")
    ctx.reply(_sell(ctx, still_running(ctx, token), number))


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


def _shelf(ctx: WordContext, round: Round) -> list[str | Button]:
    held = characters.find(ctx.server.id, ctx.member.id).gold
    buttons = _clue_buttons(ctx, round)
    if any(not each.disabled for each in buttons):
        advice = "Only you will see the clue, and the word keeps its value."
    else:
        advice = "Battles, sparring and quests pay gold." if buttons else "No clue is left to buy."
    mine = (_tell(round, number) for number in _bought(round, ctx.member.id))
    return [
        md("Unscramble: **{}**", round.letters),
        *mine,
        md("You have **{:,}** gold. {}", held, advice),
        *buttons,
    ]


def _clue_buttons(ctx: WordContext, round: Round) -> list[Button]:
    held = characters.find(ctx.server.id, ctx.member.id).gold
    bought = _bought(round, ctx.member.id)
    return [
        Button(
            f"{clue.about.capitalize()}: {round.price(clue.number)} gold",
            press_clue,
            round.token,
            clue.number,
            disabled=round.price(clue.number) > held,
        )
        for clue in CLUES[round.shown :]
        if clue.number not in bought
    ]


def _ask_if_shown(ctx: WordContext, round: Round, number: int) -> list[str | Button]:
    if number > round.shown or number in _bought(round, ctx.member.id):
        return []
    _check_buyer(ctx, round)
    label = f"Pay {round.price(number)} gold anyway"
    return [
        md("Everyone can see that clue already, so I haven't charged you."),
        _tell(round, number),
        Button(label, buy_shown_clue, round.token, ctx.member.id, number),
    ]


def _check_buyer(ctx: WordContext, round: Round) -> None:
    bans.refuse_banned(ctx)
    ACTIVITIES[round.activity].check_buyer(ctx)


def _sell(ctx: WordContext, round: Round, number: int) -> Markdown:
    _check_buyer(ctx, round)
    if number in _bought(round, ctx.member.id):
        return lines([_tell(round, number), md("-# You had bought that already, so it was free.")])
    left = gold.charge(ctx, ctx.member.id, round.price(number), f"Clue {number}")
    BoughtClue.create(round=round, member=ctx.member.id, number=number)
    ACTIVITIES[round.activity].sold_clue(ctx, round.price(number))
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
