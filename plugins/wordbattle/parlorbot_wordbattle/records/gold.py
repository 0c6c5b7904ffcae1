"""Gold moves only through these functions, so a balance is always the sum of its ledger rows."""

from parlorbot import Refused, md
from parlorbot_wordbattle.models import Character, LedgerRow
from parlorbot_wordbattle.records import characters
from parlorbot_wordbattle.settings import WordContext


def pay(ctx: WordContext, member: int, amount: int, reason: str) -> None:
    """Give gold to a member who has a character. The `reason` must name nobody."""
    if amount:
        characters.change(ctx.server.id, member, gold=Character.gold + amount)
        LedgerRow.create(
            server=ctx.server.id, member=member, at=ctx.now, amount=amount, reason=reason
        )


def charge(ctx: WordContext, member: int, amount: int, reason: str) -> int:
    """Take gold for `reason`, such as "Clue 4", or refuse. Returns what is left."""
    held: int = characters.find(ctx.server.id, member).gold
    if held < amount:
        raise Refused(
            md(
                "{} costs **{:,}** gold, and you have **{:,}**. Battles and quests pay gold.",
                reason,
                amount,
                held,
            )
        )
    pay(ctx, member, -amount, reason)
    return held - amount


def confiscate(ctx: WordContext, member: int, most: int | None, reason: str) -> int:
    """Take up to `most`, or with None all there is. Returns what was taken."""
    held: int = characters.find(ctx.server.id, member).gold
    taken = held if most is None else min(held, most)
    pay(ctx, member, -taken, reason)
    return taken


def latest(server: int, member: int, most: int) -> list[LedgerRow]:
    rows = LedgerRow.filter(server=server, member=member)
    return list(rows.order_by(LedgerRow.id.desc()).limit(most))
