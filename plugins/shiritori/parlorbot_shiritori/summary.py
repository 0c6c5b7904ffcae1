"""This module writes what is said when a game ends."""

from parlorbot import Embed, Markdown, md, plural, tr
from parlorbot.kit import duration, name_of
from parlorbot.kit.chains import quote
from parlorbot_shiritori import matches
from parlorbot_shiritori.models import Match, Tally
from parlorbot_shiritori.settings import ShiritoriContext
from parlorbot_shiritori.word_lists import LISTS
from parlorbot_shiritori.wording import COLOUR, ai_name, average_length

PLAYERS_SHOWN = 20


def summarise(ctx: ShiritoriContext, match: Match) -> Embed:
    lasted = plural("**{n} turn** in {time}", "**{n} turns** in {time}", match.turns)
    lines = [md(lasted, time=duration(ctx.now - match.started_at))]
    if record := note_record(ctx, match):
        lines.append(record)
    if not match.turns:
        return Embed(tr("Game over"), lines[0], colour=COLOUR)
    lines.append(average_length(match))
    if match.longest_word and LISTS.may_say(ctx, match.longest_word, match.language):
        lines.append(md(tr("Longest word: {word}"), word=quote(match.longest_word)))
    players = [(tr("Players"), _players(ctx, match))]
    return Embed(tr("Game over"), md("\n").join(lines), fields=players, colour=COLOUR)


def note_record(ctx: ShiritoriContext, match: Match) -> Markdown | None:
    """If the game so far is a record of its kind: keep it, log it, and give the news."""
    if not matches.claim_record(match):
        return None
    news = tr("🏆 **A new server record!**")
    entry = plural(
        "🏆 New Shiritori record in {channel}: {n} turn.",
        "🏆 New Shiritori record in {channel}: {n} turns.",
        match.turns,
    )
    if match.ai_has_played:
        news = tr("🏆 **A new server record with an AI!**")
        entry = plural(
            "🏆 New Shiritori record with an AI in {channel}: {n} turn.",
            "🏆 New Shiritori record with an AI in {channel}: {n} turns.",
            match.turns,
        )
    ctx.log(md(entry, channel=ctx.channel))
    return md(news)


def _players(ctx: ShiritoriContext, match: Match) -> Markdown:
    tallies = list(Tally.filter(match=match).order_by(-Tally.words, Tally.ai, Tally.member))
    lines = [
        md(
            "{} · {}",
            ai_name(each.ai) if each.ai else name_of(ctx, each.member),
            plural("{n} word", "{n} words", each.words),
        )
        for each in tallies[:PLAYERS_SHOWN]
    ]
    if len(tallies) > PLAYERS_SHOWN:
        # Translators: this ends a list of players.
        lines.append(md(plural("and {n} more", "and {n} more", len(tallies) - PLAYERS_SHOWN)))
    return md("\n").join(lines)
