"""This module puts bans into words, and writes them in the logs."""

import re

from parlorbot import Context, Markdown, Member, md, plural, tr
from parlorbot.admin import Admin
from parlorbot.builtins.referee import bans, durations
from parlorbot.builtins.referee.bans import ALL_GAMES, Ban
from parlorbot.builtins.referee.models import BanNote
from parlorbot.kit import duration, timestamp

# Each set has the sentences for one game and for all, first with an end and then without.
_IS_BANNED = (
    tr("{member} is banned from **{game}** until {time}."),
    tr("{member} is banned from **all games** until {time}."),
    tr("{member} is banned from **{game}** for good."),
    tr("{member} is banned from **all games** for good."),
)
_IS_STILL_BANNED = (
    tr("{member} is still banned from **{game}** until {time}."),
    tr("{member} is still banned from **all games** until {time}."),
    tr("{member} is still banned from **{game}** for good."),
    tr("{member} is still banned from **all games** for good."),
)
_YOU_ARE_BANNED = (
    tr("You are banned from **{game}** in this server until {time}."),
    tr("You are banned from **all games** in this server until {time}."),
    tr("You are banned from **{game}** in this server. A moderator can lift that."),
    tr("You are banned from **all games** in this server. A moderator can lift that."),
)


def title(ctx: Context, game: str) -> str:
    """Get a game's title, or only its name if it is no longer installed."""
    if game == ALL_GAMES:
        # Translators: this stands in a list of bans, in place of a game's title.
        return tr("all games")
    installed = Admin(ctx).games.get(game)
    return installed.title if installed else game


def is_banned(ctx: Context, member: Member, ban: Ban) -> Markdown:
    return _fitting(ctx, ban, _IS_BANNED, member)


def is_still_banned(ctx: Context, member: Member, ban: Ban) -> Markdown:
    return _fitting(ctx, ban, _IS_STILL_BANNED, member)


def you_are_banned(ctx: Context, ban: Ban) -> Markdown:
    return md("🚫 {}", _fitting(ctx, ban, _YOU_ARE_BANNED, ctx.member))


def is_lifted(ctx: Context, member: Member, ban: Ban) -> Markdown:
    if ban.game == ALL_GAMES:
        return md(tr("{member}'s ban from **all games** is lifted."), member=member)
    news = tr("{member}'s ban from **{game}** is lifted.")
    return md(news, member=member, game=title(ctx, ban.game))


def reason(text: str) -> Markdown:
    return md(tr("Reason: {reason}"), reason=text) if text else md("")


def too_many_mistakes(mistakes: int, seconds: float) -> str:
    """Write the reason for an automatic time-out."""
    # Translators: {duration} reads like "10 minutes".
    text = plural("{n} mistake within {duration}", "{n} mistakes within {duration}", mistakes)
    return text.format(duration=duration(seconds))


def noted_reason(note: BanNote | None) -> str:
    """Get a stored reason. A time-out's is stored in English, and is made translatable again."""
    if note is None:
        return ""
    found = None if note.moderator else re.fullmatch(r"(\d+) mistakes? within (.+)", note.reason)
    if found and (within := durations.at_start(found[2])) and within.seconds:
        return too_many_mistakes(int(found[1]), within.seconds)
    return str(note.reason)


def log(ctx: Context, game: str, *parts: str) -> None:
    """Write in the referee's log and that of each game concerned, once in each channel."""
    admin = Admin(ctx)
    concerned = (it for it in bans.games_in(ctx, game) if it.name == game or it in admin.enabled)
    contexts = [bans.server_context(ctx), *map(admin.server_context, concerned)]
    for each in {it.settings.log_channel: it for it in contexts}.values():
        each.log(*parts)


def _fitting(ctx: Context, ban: Ban, sentences: tuple[str, ...], member: Member) -> Markdown:
    for_one, for_all = sentences[2:] if ban.until is None else sentences[:2]
    sentence = for_all if ban.game == ALL_GAMES else for_one
    return md(sentence, member=member, game=title(ctx, ban.game), time=timestamp(ban.until or 0))
