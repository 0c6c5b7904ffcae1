"""This command chooses whom to strike."""

import re

from parlorbot import Handlers, Member, Refused, Rest, md
from parlorbot.kit import lines, typed
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.models import Fighter
from parlorbot_wordbattle.records import targets
from parlorbot_wordbattle.rules import combat, partners
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import fighter_mention

MOST_TARGETS = 25
_LONGEST_LINE = 1000
# A name may end in a number, so of several numbers in a row only the last is the priority.
_PAIR = re.compile(r"(.+?)(?: |(?<=>))([-+]?[0-9]+)(?: (?![-+]?[0-9]+(?: |$))|$|(?=<@))")
_NUMBER = re.compile(r"[ >][-+]?[0-9][0-9.]*(?: |$|<@)")

handlers = Handlers()


@handlers.command(aliases=["w t"], bare="aliases", replies="quiet")
def target(ctx: WordContext, pairs: Rest = Rest("")) -> None:  # noqa: B008
    """See or set whom you strike in Last Man Standing.

    Args:
        pairs: Whom to strike first: @Ann. With priorities: @Ann 2 @Bob 1. Or: clear.
    """
    server, member = ctx.server.id, ctx.member.id
    chosen = targets.priorities(server, member)
    if pairs.casefold() in ("clear", "none"):
        targets.replace(server, member, {})
    elif pairs:
        for victim, priority in _read_pairs(ctx, pairs):
            others = [rank for other, rank in chosen.items() if other != victim]
            on_top = max(others, default=0) + 1
            chosen = combat.retarget(chosen, victim, on_top if priority is None else priority)
        if len(chosen) > MOST_TARGETS:
            again = typed(ctx, "w t clear")
            raise Refused(md("A list holds {} targets. Empty it with {}.", MOST_TARGETS, again))
        targets.replace(server, member, chosen)
    ctx.reply(_describe(ctx, targets.priorities(server, member)))


def _read_pairs(ctx: WordContext, text: str) -> list[tuple[int, int | None]]:
    """Names with no priorities come last first, so that each can go on top of the list."""
    fight = Fight.find(ctx)
    present = [ctx.find_member(each.member) for each in fight.people] if fight else []
    fighters, rest = [*filter(None, present)], " ".join(text.replace(",", " ").split())
    if len(rest) > _LONGEST_LINE:
        raise Refused(f"That is too long. A list holds {MOST_TARGETS} targets.")
    is_a_name = any(rest.casefold() == each.name.casefold() for each in fighters)  # "Player 2"
    if is_a_name or not _NUMBER.search(rest):
        return [(victim, None) for victim in reversed(_read_victims(ctx, rest, fighters))]
    pairs: list[tuple[int, int | None]] = []
    while rest:
        found = _PAIR.match(rest)
        named = _read_victims(ctx, found[1], fighters) if found else []
        if not found or len(named) > 1:
            example = typed(ctx, "w t Ann 2 Bob 1")
            raise Refused(md("Give each member a whole number as priority, like {}.", example))
        [victim], priority, rest = named, int(found[2]), rest[found.end() :]
        if abs(priority) >= 10**18:
            raise Refused("A priority can have up to 18 digits.")
        pairs.append((victim, priority))
    return pairs


def _read_victims(ctx: WordContext, text: str, fighters: list[Member]) -> list[int]:
    here = {each.member for each in Fighter.filter(battle=ctx.channel.id)}
    found = [partners.named(each) for each in text.split()]
    if found and all(each and each.id in here for each in found):
        return [each.id for each in found if each]
    named = ctx.read_members(text, among=fighters)
    for victim in named:
        if victim == ctx.member:
            raise Refused("You can't target yourself. Name an opponent.")
        if victim.is_bot:
            raise Refused(md("{} is a bot, and bots don't fight. Name an opponent.", victim))
    return [each.id for each in named]


def _describe(ctx: WordContext, chosen: dict[int, int]) -> str:
    if not chosen:
        examples = typed(ctx, "w t Ann"), typed(ctx, "w t Ann 2 Bob 1")
        return md("🎯 You strike the greatest threat. To choose, type {} or {}.", *examples)
    order = md(", then ").join(
        md("{} ({})", fighter_mention(each), chosen[each]) for each in chosen
    )
    fight = Fight.find(ctx)
    me = fight.fighter(ctx.member.id) if fight else None
    mates = fight.side_of(me).fighters if fight and me else ()
    return lines(
        [
            md("🎯 You strike {}, then the greatest threat.", order),
            "You never strike a teammate." * any(each.member in chosen for each in mates),
            md("-# This lasts from battle to battle, until {}.", typed(ctx, "w t clear")),
        ]
    )
