"""These commands show the store, buy from it, and list what a character owns."""

from collections.abc import Mapping
from typing import Annotated, get_args

from parlorbot import Button, Embed, Handlers, Markdown, Refused, Suggest, md
from parlorbot.kit import dotted, lines, typed
from parlorbot_wordbattle.models import Character, Fighter
from parlorbot_wordbattle.records import bans, characters, gold
from parlorbot_wordbattle.rounds import buying
from parlorbot_wordbattle.rules.clues import CLUES, price
from parlorbot_wordbattle.rules.gear import ITEMS, Item, Slot
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import GOLD, signed

LEDGER_ROWS_SHOWN = 5
_CLUE_CODES = {str(clue.number): clue for clue in CLUES}

handlers = Handlers()


@handlers.command(name="shop list", aliases=["w store", "w shop"], bare="aliases", replies="quiet")
def store(ctx: WordContext) -> None:
    """See the weapons, armour and clues that gold can buy."""
    character = characters.find(ctx.server.id, ctx.member.id)

    def shelf(slot: Slot) -> Markdown:
        return lines(
            dotted(
                md("`{}` {}", item.code, _describe(item)),
                "yours" if item is _worn(character, slot) else f"{item.price:,} gold",
            )
            for item in ITEMS.values()
            if item.slot == slot
        )

    clues = lines(md("`{}` {} · {} gold", c.number, c.about, price(c.number)) for c in CLUES)
    ctx.reply(
        Embed(
            "Wordbattle store",
            md("You have **{:,}** gold. Buy by code: {}.", character.gold, typed(ctx, "w b W1")),
            fields=[
                ("Weapons", shelf("weapon")),
                ("Armour", shelf("armour")),
                ("Clues, during a round (cheaper for short words)", clues),
            ],
            footer="Gear counts in all modes but Rounds. A replaced piece returns half its price.",
            colour=GOLD,
        )
    )


@handlers.button(replies="private")
def press_store(ctx: WordContext) -> None:
    store(ctx)


def _suggest_codes(ctx: WordContext, typed_so_far: Mapping[str, str]) -> dict[str, str]:
    clues = {code: f"Clue {code}: {clue.about}" for code, clue in _CLUE_CODES.items()}
    return clues | {
        code: f"{code} {item.name}: {item.price:,} gold" for code, item in ITEMS.items()
    }


@handlers.command(name="shop buy", aliases=["w b", "w buy"], bare="aliases", replies="quiet")
def buy(ctx: WordContext, code: Annotated[str, Suggest(_suggest_codes)]) -> None:
    """Buy a clue to the word in play, or a piece of gear.

    Args:
        code: A clue's number from 1 to 6, or a code from the store.
    """
    if code in _CLUE_CODES:
        buying.buy_clue(ctx, int(code))
        return
    item = ITEMS.get(code.upper())
    if item is None:
        advice = md("Clues are 1 to {}, and {} has the gear.", len(CLUES), typed(ctx, "w store"))
        raise Refused(md("Nothing has the code {:code}. {}", code[:40], advice))
    old = _worn(characters.find(ctx.server.id, ctx.member.id), item.slot)
    if old and old.strength > item.strength:
        ctx.reply(
            md("**{}** is weaker than your **{}**, which you would lose.", item.name, old.name),
            Button("Buy it anyway", buy_anyway, ctx.member.id, item.code, old.code, style="danger"),
        )
    else:
        ctx.reply(_sell(ctx, item, old))


@handlers.button(replies="quiet")
def buy_anyway(ctx: WordContext, buyer: int, code: str, old_code: str) -> None:
    item, old = ITEMS[code], ITEMS[old_code]
    if buyer != ctx.member.id:
        raise Refused("That offer is for someone else.")
    if _worn(characters.find(ctx.server.id, buyer), item.slot) is not old:
        raise Refused(md("Your gear has changed since. See {}.", typed(ctx, "w i")))
    ctx.update(_sell(ctx, item, old))


@handlers.command(name="shop inventory", aliases=["w i"], bare="aliases", replies="quiet")
def inventory(ctx: WordContext) -> None:
    """See your gear, your gold and where it last went."""
    character = characters.find(ctx.server.id, ctx.member.id)
    latest = gold.latest(ctx.server.id, ctx.member.id, LEDGER_ROWS_SHOWN)
    ledger = dotted(*(f"{signed(row.amount)} {row.reason}" for row in latest))
    ctx.reply(
        md("💰 **{:,}** gold", character.gold),
        describe_gear(ctx, character),
        md("-# Latest: {}", ledger) if latest else "",
    )


def describe_gear(ctx: WordContext, character: Character) -> Markdown:
    worn = (_worn(character, slot) for slot in get_args(Slot))
    owned = lines(_describe(item) for item in worn if item)
    return owned or md("No gear yet. See {}.", typed(ctx, "w store"))


def _sell(ctx: WordContext, item: Item, old: Item | None) -> Markdown:
    bans.refuse_banned(ctx)
    server, member = ctx.server.id, ctx.member.id
    if old is item:
        raise Refused(md("You have **{}** already.", item.name))
    if old:
        held = characters.find(server, member).gold
        if held + old.trade_in < item.price:
            cost = md("**{:,}** gold after trading in your {}", item.price - old.trade_in, old.name)
            raise Refused(md("{} costs {}, and you have **{:,}**.", item.name, cost, held))
        gold.pay(ctx, member, old.trade_in, f"Trade-in of {old.name}")
    left = gold.charge(ctx, member, item.price, item.name)
    characters.change(server, member, **{item.slot: item.code})
    fighting = Fighter.filter(member=member, battle__server=server, battle__begun=True).exists()
    return lines(
        [
            md("{} is yours for {:,} gold.", _describe(item), item.price),
            md("Your {} fetched {:,}.", old.name, old.trade_in) if old else "",
            md("-# {:,} gold left.{}", left, " It counts from your next battle." * fighting),
        ]
    )


def _worn(character: Character, slot: Slot) -> Item | None:
    return ITEMS.get(getattr(character, slot))


def _describe(item: Item) -> Markdown:
    if item.slot == "weapon":
        return md("🗡️ **{}** (+{} damage)", item.name, item.strength)
    return md("🛡️ **{}** (blocks {})", item.name, item.strength)
