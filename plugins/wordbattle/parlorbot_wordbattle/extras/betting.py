"""These commands place bets and agree antes. `pot` holds the gold and pays it out."""

from collections.abc import Sequence
from typing import Annotated

from parlorbot import Button, Handlers, Markdown, Menu, Range, Refused, Rest, Suggest, md
from parlorbot.kit import listing, name_of
from parlorbot_wordbattle.battle import lobby
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Extra
from parlorbot_wordbattle.extras import naming, pot
from parlorbot_wordbattle.rules.stakes import LEAST_STAKE, MOST_STAKE
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import after_name, confirm, first_few, said

Amount = Annotated[int, Range(LEAST_STAKE, MOST_STAKE)]
BUTTON_AMOUNTS = (5, 10, 25, 50, 100)

handlers = Handlers()


class Betting(Extra):
    """This extra adds the buttons and terms of betting to a lobby."""

    def applies(self, fight: Fight) -> bool:
        return not (fight.battle.begun or fight.is_sparring)

    def terms(self, fight: Fight) -> str:
        if not (antes := pot.antes(fight)):
            return ""
        paid, amount = {each.member for each in antes}, antes[0].amount
        if waiting := [fight.name(each) for each in fight.fighters if each.member not in paid]:
            return md(
                "🤝 Ante of **{:,}**, if {} will type {}.",
                amount,
                listing(first_few(waiting)),
                said(fight.ctx, f"ante {amount}"),
            )
        return md("🤝 Ante of **{:,}**, paid by every fighter.", amount)

    def buttons(self, fight: Fight) -> Sequence[Button]:
        token = fight.battle.token
        antes = pot.antes(fight)
        amounts = [antes[0].amount] if 0 < len(antes) < len(fight.fighters) else []
        return [Button(f"Ante {amount:,}", press_ante, token, amount) for amount in amounts]

    def more_buttons(self, fight: Fight) -> Sequence[Button]:
        label = "Offer an ante" if fight.fighter(fight.ctx.member.id) else "Bet"
        return [Button(label, press_bet, fight.battle.token)]


def _means_to_bet(ctx: WordContext) -> bool:
    """In a lobby, "bet you lose" and "bet 5 bucks that I win" are chat."""
    if not lobby.is_given_a_number(ctx):
        return False
    side = after_name(ctx).partition(" ")[2]
    try:
        return len(side.split()) <= 2 or bool(naming.read_side(Fight.load(ctx), side))
    except Refused:
        return False


@lobby.lobby_command(handlers, "bet", _means_to_bet)
def bet(
    ctx: WordContext, amount: Amount, side: Annotated[Rest, Suggest(naming.suggest_sides)]
) -> None:
    """Stake gold on a side, as a spectator. Those who backed the winner share the pot.

    Args:
        amount: How much gold, from 5 up.
        side: A fighter or a team.
    """
    confirm(ctx, _bet(lobby.find_lobby(ctx), amount, side), "💰")


@lobby.lobby_command(handlers, "unbet")
def unbet(ctx: WordContext) -> None:
    """Take back your bet or your ante, before the battle begins."""
    fight = lobby.find_fight(ctx)
    if not (stake := pot.stake_of(fight, ctx.member.id)):
        raise Refused("You have no gold on this battle.")
    if fight.battle.begun:
        raise Refused("The battle has begun, so your stake stays in the pot.")
    pot.refund(fight, [stake])
    lobby.refresh(fight)
    confirm(ctx, f"You have your {stake.amount:,} gold back.")


@lobby.lobby_command(handlers, "bets")
def bets(ctx: WordContext) -> None:
    """See who has staked what on this battle."""
    fight, rows = lobby.find_fight(ctx), []
    for each in pot.stakes(fight):
        side = None if each.is_ante else pot.side_backed(fight, each)
        what = md("on {}", fight.name(side)) if side else "as an ante"
        rows.append(md("- {}: {:,} {}", name_of(ctx, each.member), each.amount, what))
    if rows:
        ctx.reply(pot.Pot().terms(fight), *rows, md("-# The winner's backers share it by stake."))
    else:
        ways = said(ctx, "bet 10 NAME"), said(ctx, "ante 10")
        ctx.reply(md("No bets. In a lobby, spectators type {}, and fighters {}.", *ways))


@lobby.lobby_command(handlers, "ante", lobby.is_given_a_number)
def ante(ctx: WordContext, amount: Amount) -> None:
    """Offer or match an ante, as a fighter. It counts if every fighter pays the same.

    Args:
        amount: How much gold each fighter puts in the pot.
    """
    _ante(lobby.find_lobby(ctx), amount)
    confirm(ctx, f"Your ante of {amount:,} is in.", "💰")


@handlers.button(replies="private")
def press_bet(ctx: WordContext, token: int) -> None:
    fight = lobby.pressed(ctx, token)
    if fight.fighter(ctx.member.id):
        offers = (Button(f"Ante {each}", offer_ante, token, each) for each in BUTTON_AMOUNTS)
        ctx.reply(
            "How much? It counts if every fighter matches it, and the winner takes the pot.",
            *offers,
        )
        return
    sides = {naming.typed_name(side): naming.label(fight, side) for side in fight.sides}
    ctx.reply("Who will win?", Menu("Pick a side", pick_side, token, options=sides))


@handlers.button(replies="private")
def pick_side(ctx: WordContext, token: int, picks: list[str]) -> None:
    fight = lobby.pressed(ctx, token)
    side = naming.read_side(fight, picks[0])
    member = side.fighters[0].member  # a team's name may be too long for a button to hold
    ctx.update(
        md("How much on {}? For another amount, use `/wordbattle lobby bet`.", fight.name(side)),
        *(Button(f"{it} gold", pick_amount, token, member, it) for it in BUTTON_AMOUNTS),
    )


@handlers.button(replies="private")
def pick_amount(ctx: WordContext, token: int, member: int, amount: int) -> None:
    ctx.update(_bet(lobby.pressed(ctx, token), amount, f"<@{member}>"))


@handlers.button(replies="private")
def offer_ante(ctx: WordContext, token: int, amount: int) -> None:
    _ante(lobby.pressed(ctx, token), amount)
    ctx.update(md("Your ante of {:,} is in. {} takes it back.", amount, said(ctx, "unbet")))


@handlers.button(replies="quiet")
def press_ante(ctx: WordContext, token: int, amount: int) -> None:
    fight = lobby.pressed(ctx, token)
    if all(each.amount != amount for each in pot.antes(fight)):
        raise Refused("That ante is off the table. See the lobby for the terms now.")
    _ante(fight, amount)


def _bet(fight: Fight, amount: int, name: str) -> Markdown:
    if fight.fighter(fight.ctx.member.id):
        instead = said(fight.ctx, f"ante {amount}")
        raise Refused(md("Fighters can't bet. To back yourself, offer {}.", instead))
    side = naming.read_side(fight, name)
    pot.put_in(fight, amount, side)
    lobby.refresh(fight)
    undo = said(fight.ctx, "unbet")
    return md("💰 You have {:,} gold on {}. {} takes it back.", amount, fight.name(side), undo)


def _ante(fight: Fight, amount: int) -> None:
    if not fight.fighter(fight.ctx.member.id):
        ways = said(fight.ctx, "join"), said(fight.ctx, f"bet {amount} NAME")
        raise Refused(md("An ante is for fighters. Type {}, or {}.", *ways))
    pot.put_in(fight, amount, None)
    others = [each for each in pot.antes(fight) if each.amount != amount]
    pot.refund(fight, others, f"The ante is now {amount:,}")
    lobby.refresh(fight)
