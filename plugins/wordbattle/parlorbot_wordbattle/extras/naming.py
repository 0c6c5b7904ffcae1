"""These functions find which fighter or side a spectator means."""

from collections.abc import Mapping

from parlorbot import Refused, md
from parlorbot.kit import listing, mention
from parlorbot_wordbattle.battle.fight import Fight, Side
from parlorbot_wordbattle.models import Fighter
from parlorbot_wordbattle.rules import partners
from parlorbot_wordbattle.settings import WordContext


def read_fighter(fight: Fight, text: str) -> Fighter:
    partner = partners.named(text)
    if partner and (fighter := fight.standing_fighter(partner.id)):
        return fighter
    present = (fight.ctx.find_member(each.member) for each in fight.people)
    named = fight.ctx.read_members(text, among=filter(None, present))
    if len(named) == 1 and (fighter := fight.standing_fighter(named[0].id)):
        return fighter
    raise Refused(md("Name one fighter: {}.", listing(map(fight.name, fight.standing), "or")))


def read_side(fight: Fight, text: str) -> Side:
    """By a team's name or any of its fighters. "on" and "team" may come first."""
    teams = {side.team.casefold(): side for side in fight.sides if side.team}
    whole = " ".join(text.casefold().split())
    short = whole.removeprefix("on ")
    for name in (whole, short, short.removeprefix("team ")):
        if name in teams:
            return teams[name]
    try:
        return fight.side_of(read_fighter(fight, short))
    except Refused:
        sides = listing(map(fight.name, fight.sides), "or")
        raise Refused(md("{:code} is not one side here. Pick {}.", text[:40], sides)) from None


def label(fight: Fight, who: Fighter | Side) -> str:
    """As plain text, for a menu."""
    if isinstance(who, Side):
        return f"Team {who.team}" if who.team else label(fight, who.fighters[0])
    member = who.partner or fight.ctx.find_member(who.member)
    return member.name if member else "Someone"


def suggest_fighters(ctx: WordContext, typed_so_far: Mapping[str, str]) -> dict[str, str]:
    fight = Fight.find(ctx)
    if fight is None:
        return {}
    return {
        it.partner.name if it.partner else mention(it.member): label(fight, it)
        for it in fight.standing
    }


def suggest_sides(ctx: WordContext, typed_so_far: Mapping[str, str]) -> dict[str, str]:
    fight = Fight.find(ctx)
    if fight is None or fight.is_sparring:
        return {}
    return {typed_name(side): label(fight, side) for side in fight.sides}


def typed_name(side: Side) -> str:
    """What `read_side` reads back."""
    return side.team or mention(side.fighters[0].member)
