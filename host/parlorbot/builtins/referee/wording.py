"""This module puts bans into words, and writes them in the logs."""

from parlorbot import Context, Markdown, Member, md
from parlorbot.admin import Admin
from parlorbot.builtins.referee import bans
from parlorbot.builtins.referee.bans import ALL_GAMES, Ban
from parlorbot.kit import timestamp


def title(ctx: Context, game: str) -> str:
    """Get a game's title, or only its name if it is no longer installed."""
    if game == ALL_GAMES:
        return "all games"
    installed = Admin(ctx).games.get(game)
    return installed.title if installed else game


def is_banned(ctx: Context, member: Member, ban: Ban) -> Markdown:
    timed, lasting = "{} is banned from **{}** until {}.", "{} is banned from **{}** for good."
    return _either(ctx, ban, timed, lasting, member)


def is_still_banned(ctx: Context, member: Member, ban: Ban) -> Markdown:
    timed = "{} is still banned from **{}** until {}."
    return _either(ctx, ban, timed, "{} is still banned from **{}** for good.", member)


def you_are_banned(ctx: Context, ban: Ban) -> Markdown:
    timed = "🚫 You are banned from **{}** in this server until {}."
    lasting = "🚫 You are banned from **{}** in this server. A moderator can lift that."
    return _either(ctx, ban, timed, lasting)


def reason(text: str) -> Markdown:
    return md("Reason: {}", text) if text else md("")


def log(ctx: Context, game: str, *parts: str) -> None:
    """Write in the referee's log and that of each game concerned, once in each channel."""
    admin = Admin(ctx)
    concerned = (it for it in bans.games_in(ctx, game) if it.name == game or it in admin.enabled)
    contexts = [bans.server_context(ctx), *map(admin.server_context, concerned)]
    for each in {it.settings.log_channel: it for it in contexts}.values():
        each.log(*parts)


def _either(ctx: Context, ban: Ban, timed: str, lasting: str, *who: Member) -> Markdown:
    if ban.until is None:
        return md(lasting, *who, title(ctx, ban.game))
    return md(timed, *who, title(ctx, ban.game), timestamp(ban.until))
