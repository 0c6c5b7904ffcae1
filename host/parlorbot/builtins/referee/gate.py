"""The gate keeps a banned member's messages, commands and clicks from a game."""

import json
from typing import Literal

from parlorbot import Button, Context, Handlers, Message, Refused, md, tr
from parlorbot.admin import Admin
from parlorbot.builtins.referee import bans, wording
from parlorbot.builtins.referee.bans import Ban
from parlorbot.builtins.referee.models import Banned, IgnoredEndings
from parlorbot.kit import IgnoredWords, RateLimit

FORGIVING = RateLimit(times=5, seconds=600)
"""So often, a banned member's message makes mistakes free in a game with no `IgnoredWords`."""

_MOST_ENDINGS = 40

handlers = Handlers()


@handlers.gate
def check(ctx: Context, game: str) -> bool | Literal["forgive"]:
    row = bans.row_of(ctx, ctx.fingerprint(ctx.member))
    if row is None:
        return True
    message, held = ctx.message, bans.read(row)
    # What was written during a ban doesn't count, however long the bot took to read it.
    moment = min(ctx.now, message.sent_at) if message and message.late else ctx.now
    in_force = [each for each in held if each.covers(game) and each.end > moment]
    if not in_force:
        return True
    ban = max(in_force, key=lambda each: each.end)
    if message is None:
        ctx.reply(*_explain(ctx, ban))
        return False
    if not ban.told and ban.end > ctx.now:
        bans.write(row, (each._replace(told=each.told or each is ban) for each in held))
        ignored = md(tr("Their moves don't count, so play on without them."))
        news = md("🚫 {} {}", wording.is_banned(ctx, ctx.member, ban), ignored)
        ctx.reply(news, Button(tr("Why?"), why, game), ping=[ctx.member])
    is_command = message.text.startswith(ctx.prefix)
    return False if is_command else _shield_others(ctx, game, row, message)


@handlers.button(replies="private")
def why(ctx: Context, game: str) -> None:
    own = [each for each in bans.of_member(ctx, ctx.member) if each.covers(game)]
    if not own:
        raise Refused(tr("You aren't banned. Only a banned member and moderators see the reason."))
    ban = max(own, key=lambda each: each.end)
    ctx.reply(*_explain(ctx, ban, tr("I have no reason on record.")))


def ignored_endings(ctx: Context) -> dict[str, float]:
    row = IgnoredEndings.get_or_none(server=ctx.server.id, channel=ctx.channel.id)
    return json.loads(row.letters) if row else {}


def _explain(ctx: Context, ban: Ban, if_no_reason: str = "") -> tuple[str, str]:
    note = bans.note_of(ctx, ban)
    reason = wording.reason(wording.noted_reason(note))
    return wording.you_are_banned(ctx, ban), reason or if_no_reason


def _shield_others(
    ctx: Context, game: str, row: Banned, message: Message
) -> Literal[False, "forgive"]:
    """The message may look like a move, so see that it costs nobody who takes it for one."""
    admin = Admin(ctx)
    for offer in admin.games[game].offers:
        if isinstance(offer, IgnoredWords):
            for letter in offer.endings(admin.context(admin.games[game]), message.text):
                _note_ending(ctx, letter, message.sent_at)
            return False
    earlier = json.loads(row.forgiven)
    if FORGIVING.is_reached(earlier, ctx.now):
        return False
    row.forgiven = json.dumps([*earlier, ctx.now][-FORGIVING.times :])
    row.save()
    return "forgive"


def _note_ending(ctx: Context, letter: str, sent_at: float) -> None:
    row = IgnoredEndings.get_or_create(server=ctx.server.id, channel=ctx.channel.id)[0]
    by_age = sorted((json.loads(row.letters) | {letter: sent_at}).items(), key=lambda it: it[1])
    row.letters = json.dumps(dict(by_age[-_MOST_ENDINGS:]))
    row.save()
