"""This module starts and ends games."""

from itertools import chain

from parlorbot import Channel, Embed, Handlers, Markdown, Permission, Refused, md, tr
from parlorbot.kit import countdown
from parlorbot.kit.chains import next_letter, quote
from parlorbot_lexicon import fold, nouns, random_words, tier
from parlorbot_lexicon.spellings import (
    ENGLISH,
    readings,
)
from parlorbot_shiritori import guard, matches, opponents
from parlorbot_shiritori.models import Match
from parlorbot_shiritori.personalities import FAMILIAR
from parlorbot_shiritori.rules import RESTART_SECONDS
from parlorbot_shiritori.settings import ShiritoriContext
from parlorbot_shiritori.summary import summarise
from parlorbot_shiritori.wording import how_to_play, whats_next

handlers = Handlers()


@handlers.command(slash="start_shiritori")
def start_shiritori(ctx: ShiritoriContext, channel: Channel | None = None) -> None:
    """Start a game of Shiritori. Needs Manage Messages.

    Args:
        channel: Where to play. This channel, if left out.
    """
    there = moderated(ctx, channel)
    if match := matches.running(there.channel.id):
        busy = md(tr("A game is running in {channel} already."), channel=there.channel)
        raise Refused(md("{} {}", busy, next_letter(match)))
    guard.refuse_if_blocked(ctx)
    there.claim()
    there.cancel(restart)
    guard.count(ctx, "start")
    opening = begin(there)
    if there.channel == ctx.channel:
        ctx.reply(opening)
    else:
        there.post(opening)
        ctx.reply(md(tr("Shiritori has started in {channel}."), channel=there.channel))


@handlers.command(bare="held")
def start(ctx: ShiritoriContext) -> None:
    """Start a game in this channel. Needs Manage Messages."""
    if match := matches.running(ctx.channel.id):
        raise Refused(md("{} {}", tr("A game is running here already."), next_letter(match)))
    start_shiritori(ctx)


@handlers.command(slash="end_shiritori")
def end_shiritori(ctx: ShiritoriContext, channel: Channel | None = None) -> None:
    """End a game of Shiritori, with no new one after it. Needs Manage Messages.

    Args:
        channel: Where to end it. This channel, if left out.
    """
    there = moderated(ctx, channel)
    match = matches.find(there.channel.id)
    if match is None:
        idle = tr("No game of Shiritori is running in {channel}.")
        raise Refused(md(idle, channel=there.channel))
    guard.count(ctx, "end")
    if match.ended_at is None:
        news = tr("🛑 {member} ended the game. `/start_shiritori` starts another.")
        parts = conclude(there, match, md(news, member=ctx.member))
    else:
        news = tr("🛑 {member} called off the next game. `/start_shiritori` starts another.")
        parts = [md(news, member=ctx.member)]
    _leave(there)
    if there.channel == ctx.channel:
        ctx.reply(*parts)
    else:
        there.post(*parts)
        ctx.reply(md(tr("Shiritori has ended in {channel}."), channel=there.channel))


def end_by_loss(ctx: ShiritoriContext, match: Match, how: Markdown, sent_at: float) -> None:
    # Translators: {countdown} reads "in 2 minutes".
    again = md(tr("A new game starts {countdown}."), countdown=countdown(ctx, RESTART_SECONDS))
    ctx.reply(*conclude(ctx, match, md("{}\n{}", how, again)))
    match.ended_at = sent_at
    match.save()
    ctx.after(RESTART_SECONDS, restart)


@handlers.timer
def restart(ctx: ShiritoriContext) -> None:
    ctx.post(begin(ctx))


@handlers.on_stop
def stopped(ctx: ShiritoriContext) -> None:
    if match := matches.running(ctx.channel.id):
        ctx.post(*conclude(ctx, match, md(tr("🛑 Someone with Manage Server stopped the game."))))
    elif ctx.holds_channel:
        ctx.post(tr("🛑 Someone with Manage Server called off the next game."))
    _leave(ctx)
    if not ctx.server.has_channel(ctx.channel.parent_id or ctx.channel.id):
        Match.delete().where(Match.channel == ctx.channel.id).execute()


def moderated(ctx: ShiritoriContext, channel: Channel | None) -> ShiritoriContext:
    there = ctx.at(channel or ctx.channel)
    if not (there.member_can(Permission.MANAGE_MESSAGES) or ctx.is_manager or ctx.is_bot_owner):
        why = tr("To do that, you need **Manage Messages** in {channel}.")
        raise Refused(md(why, channel=there.channel))
    return there


def begin(ctx: ShiritoriContext) -> Markdown:
    """Start a game with a noun, and give its opening message."""
    spelling, language = ctx.settings.spelling, ctx.settings.language
    things = nouns(language)  # plain and friendly, where any common word might be "cancer"
    ctx.random.shuffle(things)
    familiar = (readings(each, spelling)[0] for each in things if tier(each, language) in FAMILIAR)
    # An outside pack may have no nouns.
    words = chain(familiar, random_words(ctx.random, language=language))
    word = matches.first_free(
        ctx.server.id, None, (each for each in words if not spelling.loses(each)), language
    )
    assert word, "a server's lists are too short to deny them all"
    match = matches.begin(ctx.server.id, ctx.channel.id, word, ctx.now, language)
    match.any_letter = language != ENGLISH and matches.is_out_of_words(match)
    matches.note_start(ctx, match)
    # A noun is shown as it is spelled, as Straße or バナナ, unless that hides its reading.
    shown = next((each for each in things if fold(each, language) == word), word)
    first = md(tr("The first word is {word}."), word=quote(shown))
    rules = how_to_play(spelling)
    return md("🔤 **{}!**\n{}\n{} {}", "Shiritori", rules, first, whats_next(match))


def conclude(ctx: ShiritoriContext, match: Match, how: Markdown) -> list[Markdown | Embed]:
    return [how, opponents.send_off(ctx, match), summarise(ctx, match)]


def _leave(ctx: ShiritoriContext) -> None:
    matches.put_aside(matches.find(ctx.channel.id), ctx.now)
    ctx.cancel(restart)
    ctx.release()
