"""These commands ban a member, and lift a ban."""

import re
from collections.abc import Mapping
from typing import Annotated

from parlorbot import Context, Handlers, Member, Range, Refused, Rest, Suggest, md, plural, tr
from parlorbot.admin import Admin
from parlorbot.builtins.naming import find_game
from parlorbot.builtins.referee import bans, durations, typed_line, wording
from parlorbot.builtins.referee.bans import ALL_GAMES
from parlorbot.builtins.referee.rights import Rights, require_other
from parlorbot.kit import duration, lines

LONGEST_REASON = 300

# Each is shown translated, but sent in English, which is what `durations` reads.
_USUAL_DURATIONS = (
    *map(duration, (600, 3600, 86400)),
    plural("{n} week", "{n} weeks", 1),
    duration(30 * 86400),
    # Translators: how long a ban lasts.
    tr("forever"),
)
_NOTHING = Rest("")

handlers = Handlers()


def _games(ctx: Context, typed: Mapping[str, str]) -> dict[str, str]:
    rights = Rights(ctx)
    own = {each.name: each.title for each in Admin(ctx).enabled if rights.cover(each.name)}
    return ({"all": tr("All games")} if rights.cover(ALL_GAMES) else {}) | own


def _durations(ctx: Context, typed: Mapping[str, str]) -> dict[str, str]:
    own = " ".join(typed.get("duration", "").split())
    usual = {str(each): each for each in _USUAL_DURATIONS}
    return usual | ({own: own} if own not in usual and durations.at_start(own) else {})


# Bare names like !ban are left to the server's moderation bots.
@handlers.command(replies="quiet", bare="never")
def ban(
    ctx: Context,
    member: Member,
    game: Annotated[str, Suggest(_games)] = "",
    duration: Annotated[str, Suggest(_durations)] = "",
    reason: Annotated[Rest, Range(0, LONGEST_REASON)] = _NOTHING,
) -> None:
    """Ban a member from one game or all, for a time or for good.

    Args:
        member: Whom to ban.
        game: Which game. All of them, if left out.
        duration: How long, such as 10m, 2 hours or 1w. For good, if left out.
        reason: What they did. They can read it.
    """
    rights, why = Rights(ctx), " ".join(reason.split())
    if ctx.message:
        game, duration, why = typed_line.read(ctx, member, f"{game} {duration} {reason}")
    game, seconds = _read_game(ctx, game), durations.read(duration) if duration else None
    rights.require(game)
    if member.is_bot:
        raise Refused(md(tr("{member} is a bot, and bots can't play anyway."), member=member))
    if member == ctx.member:
        raise Refused(tr("You can't ban yourself."))
    if len(why) > LONGEST_REASON:
        advice = tr("A reason can be up to {most} characters long. Shorten it.")
        raise Refused(md(advice, most=LONGEST_REASON))

    before = bans.of_member(ctx, member)
    new = bans.add(ctx, member, game, seconds, why, ctx.member)
    replaced = [each for each in before if each.game == game and not each.table]
    longer = [it for it in before if it not in replaced and it.end > new.end]
    news = lines(
        [
            md("🚫 {}", wording.is_banned(ctx, member, new)),
            wording.reason(_with_names(ctx, why)),
            tr("This replaces their earlier ban.") if replaced else "",
        ]
    )
    others = (it for it in longer if it.covers(game) or game == ALL_GAMES)
    ctx.reply(news, *(md("-# {}", wording.is_still_banned(ctx, member, it)) for it in others))
    wording.log(
        ctx, game, news, md("-# {}", md(tr("Banned by {moderator}."), moderator=ctx.member))
    )
    Admin(ctx).withdraw(member.id, bans.games_in(ctx, game))


@handlers.command(replies="quiet", bare="never")
def unban(ctx: Context, member: Member, game: Annotated[Rest, Suggest(_games)] = _NOTHING) -> None:
    """Let a banned member play again.

    Args:
        member: Whose ban to lift.
        game: Which game's ban. All of their bans, if left out.
    """
    rights, wanted = Rights(ctx), _read_game(ctx, game)
    if wanted != ALL_GAMES:
        rights.require(wanted)
    held = bans.of_member(ctx, member)
    if not held:
        why = tr("{member} isn't banned. `/referee list` shows who is.")
        raise Refused(md(why, member=member))
    require_other(ctx, member)
    lifted = [it for it in held if wanted in (it.game, ALL_GAMES) and rights.cover(it.game)]
    left = [each for each in held if each not in lifted]
    if not lifted:
        if all(rights.cover(each.game) for each in left):
            advice = md(tr("To lift that, leave out the game."))
        else:
            advice = md(tr("Lifting that takes **Timeout Members**."))
        raise Refused(lines([*(wording.is_banned(ctx, member, it) for it in left), advice]))

    for each in lifted:
        bans.lift(ctx, member, each)
    news = {it.game: md("🕊️ {}", wording.is_lifted(ctx, member, it)) for it in lifted}
    by = md(tr("Lifted by {moderator}."), moderator=ctx.member)
    ctx.reply(*news.values(), *(wording.is_still_banned(ctx, member, it) for it in left))
    for name, line in news.items():
        wording.log(ctx, name, line, md("-# {}", by))


def _read_game(ctx: Context, text: str) -> str:
    if not text or text.lower() in typed_line.EVERY_GAME:
        return ALL_GAMES
    return find_game(ctx, text).name


def _with_names(ctx: Context, text: str) -> str:
    """A reason is shown as plain text, where a mention would be a bare number."""

    def name(found: re.Match[str]) -> str:
        member = ctx.find_member(int(found[1])) if int(found[1]) < 2**63 else None
        return member.name if member else "someone"

    return re.sub(r"<@!?([0-9]{1,19})>", name, text)
