"""This module writes what is said when a game ends."""

from parlorbot import Embed, Markdown, md
from parlorbot.kit import count, duration, name_of
from parlorbot.kit.chains import quote
from parlorbot_shiritori import matches
from parlorbot_shiritori.models import Match, Tally
from parlorbot_shiritori.settings import ShiritoriContext
from parlorbot_shiritori.word_lists import LISTS
from parlorbot_shiritori.wording import COLOUR, ai_name, average_length

PLAYERS_SHOWN = 20


def summarise(ctx: ShiritoriContext, match: Match) -> Embed:
    lines = [md("**{}** in {}", count(match.turns, "turn"), duration(ctx.now - match.started_at))]
    if record := note_record(ctx, match):
        lines.append(record)
    if not match.turns:
        return Embed("Game over", lines[0], colour=COLOUR)
    lines.append(md("Average word: {}", average_length(match)))
    if match.longest_word and LISTS.may_say(ctx, match.longest_word):
        lines.append(md("Longest word: {}", quote(match.longest_word)))
    players = [("Players", _players(ctx, match))]
    return Embed("Game over", md("\n").join(lines), fields=players, colour=COLOUR)


def note_record(ctx: ShiritoriContext, match: Match) -> Markdown | None:
    """If the game so far is a record of its kind: keep it, log it, and give the news."""
    if not matches.claim_record(match):
        return None
    kind = " with an AI" if match.ai_has_played else ""
    ctx.log(md("🏆 New Shiritori record{} in {}: {:,} turns.", kind, ctx.channel, match.turns))
    return md("🏆 **A new server record{}!**", kind)


def _players(ctx: ShiritoriContext, match: Match) -> Markdown:
    tallies = list(Tally.filter(match=match).order_by(-Tally.words, Tally.ai, Tally.member))
    lines = [
        md(
            "{} · {}",
            ai_name(each.ai) if each.ai else name_of(ctx, each.member),
            count(each.words, "word"),
        )
        for each in tallies[:PLAYERS_SHOWN]
    ]
    if len(tallies) > PLAYERS_SHOWN:
        lines.append(md("and {} more", len(tallies) - PLAYERS_SHOWN))
    return md("\n").join(lines)
