"""This module holds the gold of bets and antes."""

from collections.abc import Iterable

from parlorbot import Refused, md
from parlorbot.kit import dotted, listing, name_of, typed
from parlorbot_wordbattle.battle.fight import Fight, Side
from parlorbot_wordbattle.battle.hooks import Extra, Outcome
from parlorbot_wordbattle.models import Stake
from parlorbot_wordbattle.records import bans, characters, gold
from parlorbot_wordbattle.rules.stakes import shares
from parlorbot_wordbattle.wording import first_few, said


def stakes(fight: Fight) -> list[Stake]:
    return list(Stake.filter(battle=fight.battle).order_by(Stake.id))


def antes(fight: Fight) -> list[Stake]:
    return [each for each in stakes(fight) if each.is_ante]


def stake_of(fight: Fight, member_id: int) -> Stake | None:
    return Stake.get_or_none(battle=fight.battle, member=member_id)


def side_backed(fight: Fight, stake: Stake) -> Side | None:
    """None if there is no such side any more."""
    if stake.is_ante:
        fighter = fight.fighter(stake.member)
        return fight.side_of(fighter) if fighter else None
    key = stake.team or stake.backed
    return next((it for it in fight.sides if (it.team or it.fighters[0].member) == key), None)


def put_in(fight: Fight, amount: int, side: Side | None) -> None:
    """The member's bet on a side, or with None their ante. It replaces their earlier stake."""
    ctx = fight.ctx
    bans.refuse_banned(ctx)
    if fight.is_sparring:
        raise Refused("No gold can be staked on a battle with a sparring partner in it.")
    if earlier := stake_of(fight, ctx.member.id):
        refund(fight, [earlier])
    held = characters.find(ctx.server.id, ctx.member.id).gold
    if held < amount:
        how = md("{} a battle", said(ctx, "join")) if side else "solve words in this battle"
        earn = md("To earn more, {}, or try {}.", how, typed(ctx, "wordquest"))
        raise Refused(
            md("You have **{:,}** gold, too little to stake {:,}. {}", held, amount, earn)
        )
    gold.charge(ctx, ctx.member.id, amount, "Bet" if side else "Ante")
    backed = side.fighters[0].member if side and not side.team else None
    Stake.create(
        battle=fight.battle,
        member=ctx.member.id,
        amount=amount,
        is_ante=side is None,
        team=side.team if side else None,
        backed=backed,
    )


def refund(fight: Fight, these: Iterable[Stake], why: str = "") -> None:
    """With no `why`, nothing is said. A forfeit stake stays in the pot."""
    returned = []
    for each in (it for it in these if not it.is_forfeit):
        gold.pay(
            fight.ctx, each.member, each.amount, f"Refund of {'ante' if each.is_ante else 'bet'}"
        )
        each.delete_instance()
        returned.append(md("{:,} to {}", each.amount, name_of(fight.ctx, each.member)))
    if returned and why:
        fight.say(md("↩️ {}, so gold goes back: {}.", why, listing(returned)))


class Pot(Extra):
    """The pot takes gold when it is staked, and pays all of it out again."""

    def applies(self, fight: Fight) -> bool:
        return True

    def terms(self, fight: Fight) -> str:
        if not (held := stakes(fight)):
            return ""
        totals = dict.fromkeys(fight.sides, 0)
        for each in held:
            if side := side_backed(fight, each):
                totals[side] += each.amount
        backed = sorted(filter(totals.get, totals), key=lambda side: -totals[side])
        backing = first_few(md("{:,} on {}", totals[side], fight.name(side)) for side in backed)
        return md("💰 Pot **{:,}**: {}", sum(each.amount for each in held), dotted(*backing))

    def terms_changed(self, fight: Fight) -> None:
        refund(fight, antes(fight), "The ante was agreed on other terms")

    def lineup_changed(self, fight: Fight) -> None:
        if fight.is_sparring:
            refund(fight, stakes(fight), "Sparring takes no stakes")
        joined = [it for it in stakes(fight) if not it.is_ante and fight.fighter(it.member)]
        refund(fight, joined, "Fighters can't bet")
        void = [each for each in stakes(fight) if not side_backed(fight, each)]
        refund(fight, void, "That side is no more")

    def withdrawn(self, fight: Fight, member_id: int, *, erased: bool) -> None:
        stake = stake_of(fight, member_id)
        if stake and (erased or not stake.is_ante):  # a banned fighter forfeits, as a leaver does
            refund(fight, [stake])

    def begun(self, fight: Fight) -> None:
        if len(antes(fight)) < len(fight.fighters):
            refund(fight, antes(fight), "Not everyone matched the ante")
        fight.say(self.terms(fight))

    def caught(self, fight: Fight, member_id: int) -> None:
        if stake := stake_of(fight, member_id):
            stake.is_forfeit = True
            stake.save()

    def ended(self, fight: Fight, outcome: Outcome) -> None:
        held = stakes(fight)
        gone = {each.member for each in fight.fighters if each.has_left}
        right = [each for each in held if side_backed(fight, each) in outcome.winners]
        right = [each for each in right if each.member not in gone and not each.is_forfeit]
        fight.winnings = {it.member: -it.amount for it in held if right or it.is_forfeit}
        for each in (it for it in held if it.is_forfeit):
            name = name_of(fight.ctx, each.member)
            fight.say(md("💸 {} forfeits a stake of {:,} gold.", name, each.amount))
        if not right:
            refund(fight, held, "Nobody backed the winner" if outcome.winners else "Nobody won")
            return
        pot, paid = sum(each.amount for each in held), []
        for each, share in zip(right, shares(pot, [each.amount for each in right]), strict=True):
            gold.pay(fight.ctx, each.member, share, "Share of the pot")
            fight.winnings[each.member] += share
            name = name_of(fight.ctx, each.member)
            paid.append(md("{:,} to {} (staked {:,})", share, name, each.amount))
        fight.say(md("💰 The pot of **{:,}** is paid: {}.", pot, listing(paid)))
