"""These commands warn, fine, award, ban and wipe. Each is recorded and logged."""

from collections.abc import Callable
from typing import Annotated

from parlorbot import Button, Handlers, Markdown, Member, Permission, Range, Refused, Rest, md
from parlorbot.kit import dotted, lines, mention, timestamp
from parlorbot_wordbattle import listeners
from parlorbot_wordbattle.models import Sanction
from parlorbot_wordbattle.quests import journal
from parlorbot_wordbattle.records import bans, characters, gold, history, scores
from parlorbot_wordbattle.settings import Handler, WordContext
from parlorbot_wordbattle.wording import without_mentions

RECORD_SIZE = 15
WARNED = "warned"

Reason = Annotated[Rest, Range(0, 300)]
NO_REASON = Rest("")

handlers = Handlers()
handlers.include(bans.handlers)


def admin_command(
    group: Handlers, name: str, *, quiet: bool = False
) -> Callable[[Handler], Handler]:
    # Names like !ban and !warn are left to the server's moderation bots.
    return group.command(
        name=f"admin {name}",
        aliases=[name],
        managers=True,
        bare="never",
        replies="quiet" if quiet else "public",
    )


@admin_command(handlers, "warn")
def warn(ctx: WordContext, member: Member, reason: Reason = NO_REASON) -> None:
    """Warn a player, as a first offence deserves.

    Args:
        member: Whom to warn.
        reason: What they did.
    """
    news = _record(ctx, "⚠️", member, WARNED, reason)
    ctx.reply(news, md("-# The rules of fair play: `/wordbattle rules`"), ping=[member])


@admin_command(handlers, "fine")
def fine(
    ctx: WordContext,
    member: Member,
    amount: Annotated[int, Range(1, 1_000_000)],
    reason: Reason = NO_REASON,
) -> None:
    """Take gold from a player, up to all that they have.

    Args:
        member: Whom to fine.
        amount: How much gold.
        reason: What they did.
    """
    taken = gold.confiscate(ctx, member.id, amount, "Fine")
    if not taken:
        raise Refused(md("{} has no gold to take.", member))
    news = _record(ctx, "💸", member, f"fined {taken:,} gold", _after_gold(reason))
    short = "That was all they had." if taken < amount else ""
    ctx.reply(news, short, _if_never_warned(ctx, member), ping=[member])


@admin_command(handlers, "award")
def award(
    ctx: WordContext,
    member: Member,
    amount: Annotated[int, Range(1, 1_000_000)],
    reason: Reason = NO_REASON,
) -> None:
    """Give a player gold, as a prize or to undo a fine.

    Args:
        member: Whom to award.
        amount: How much gold.
        reason: What it is for.
    """
    if member.is_bot:
        raise Refused(md("{} is a bot, and has no use for gold. Name a player.", member))
    characters.ensure(ctx.server.id, member.id)
    gold.pay(ctx, member.id, amount, "Award")
    ctx.reply(
        _record(ctx, "🎁", member, f"awarded {amount:,} gold", _after_gold(reason)), ping=[member]
    )


@admin_command(handlers, "ban")
def ban(ctx: WordContext, member: Member, reason: Reason = NO_REASON) -> None:
    """Bar a player from Wordbattle in this server. Their character is kept.

    Args:
        member: Whom to ban.
        reason: What they did.
    """
    if bans.OWN.has(ctx, member):
        raise Refused(md("{} is banned already.", member))
    bans.OWN.add(ctx, member)
    ctx.reply(_record(ctx, "🚫", member, "banned", reason), _if_never_warned(ctx, member))
    for there in map(ctx.at, ctx.held_channels):
        listeners.withdraw(there, member.id, erased=False)


@admin_command(handlers, "unban")
def unban(ctx: WordContext, member: Member, reason: Reason = NO_REASON) -> None:
    """Let a banned player play again.

    Args:
        member: Whose ban to lift.
        reason: Why.
    """
    if not bans.is_banned(ctx, member):
        raise Refused(md("{} isn't banned.", member))
    if member == ctx.member and not ctx.member_can(Permission.MANAGE_SERVER):
        raise Refused("You can't lift your own ban. Ask another manager.")
    by_referee = md("{} has a ban from the referee. Only `/referee unban` lifts that.", member)
    if not bans.OWN.has(ctx, member):
        raise Refused(by_referee)
    bans.OWN.lift(ctx, member)
    news = _record(ctx, "🕊️", member, "unbanned", reason)
    ctx.reply(news, by_referee if bans.is_banned(ctx, member) else "")


@admin_command(handlers, "wipe", quiet=True)
def wipe(ctx: WordContext, member: Member) -> None:
    """Erase a player's points, gold, gear and battle history, once you confirm.

    Args:
        member: Whose character to erase.
    """
    ctx.reply(
        md("Erase {}'s points, gold, gear and battle history? That can't be undone.", member),
        Button("Wipe", confirm_wipe, member.id, style="danger"),
    )


@handlers.button(managers=True, replies="quiet")
def confirm_wipe(ctx: WordContext, member_id: int) -> None:
    member = ctx.find_member(member_id)
    if member is None:
        raise Refused("I keep nothing about that member any more.")
    for there in map(ctx.at, ctx.held_channels):
        listeners.withdraw(there, member_id)
    gold.confiscate(ctx, member_id, None, "Wipe")
    scores.wipe(ctx, member_id)
    history.erase(ctx.server.id, member_id)
    journal.erase(ctx.server.id, member_id)
    ctx.update(_record(ctx, "🧹", member, "wiped", ""))


@admin_command(handlers, "record", quiet=True)
def record(ctx: WordContext, member: Member | None = None) -> None:
    """See the latest warnings, fines, awards, bans and wipes.

    Args:
        member: Whose to show. Everyone's, if left out.
    """
    rows = Sanction.filter(server=ctx.server.id, **({"member": member.id} if member else {}))
    entries = [
        dotted(
            md("{} {} {}", timestamp(int(row.at), "d"), mention(row.member), row.action),
            md("by {}", mention(row.manager)) if row.manager else "",
            row.reason,
        )
        for row in rows.order_by(Sanction.id.desc()).limit(RECORD_SIZE)
    ]
    banned = md("🚫 {} is banned.", member) if member and bans.is_banned(ctx, member) else ""
    ctx.reply(banned, lines(entries) or "Nothing is on record.")


def _record(ctx: WordContext, emoji: str, member: Member, action: str, reason: str) -> Markdown:
    Sanction.create(
        server=ctx.server.id,
        member=member.id,
        manager=ctx.member.id,
        at=ctx.now,
        action=action,
        reason=without_mentions(reason),
    )
    why = f": {' '.join(reason.split())}" if reason else "."
    news = md("{} {} was **{}** in Wordbattle by {}{}", emoji, member, action, ctx.member, why)
    ctx.log(news)
    return news


def _after_gold(reason: str) -> str:
    """In "award Ann 50 gold", the last word is no reason."""
    first, _, rest = reason.partition(" ")
    return rest if first.casefold() == "gold" else reason


def _if_never_warned(ctx: WordContext, member: Member) -> str:
    if Sanction.filter(server=ctx.server.id, member=member.id, action=WARNED).exists():
        return ""
    return md("-# They have no warning on record, and a first offence earns a warning.")
