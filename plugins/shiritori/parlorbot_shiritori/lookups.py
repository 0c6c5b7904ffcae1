"""Commands that only look."""

from typing import Any

from peewee import Field

from parlorbot import Embed, Markdown, Member, Refused, Rest, md
from parlorbot_lexicon import define, read_move
from parlorbot_shiritori import matches
from parlorbot_shiritori.appeals import appeal_button
from parlorbot_shiritori.game import RULES, ShiritoriContext, game
from parlorbot_shiritori.models import Match, Player
from parlorbot_shiritori.personalities import PERSONALITIES
from parlorbot_shiritori.rules import Verdict, judge_move
from parlorbot_shiritori.running import restart
from parlorbot_shiritori.summary import name_of
from parlorbot_shiritori.wording import (
    COLOUR,
    NO_GAME,
    ai_name,
    average_length,
    count,
    next_letter,
    quote,
    reason,
    when_used,
)

TOP_SIZE = 10


@game.command(default=True)
def status(ctx: ShiritoriContext) -> None:
    """See how this channel's game stands."""
    if (wait := ctx.time_left(restart)) is not None:
        ctx.reply(md("That game is over. A new one starts <t:{}:R>.", round(ctx.now + wait)))
        return
    match = matches.running(ctx.channel.id)
    if match is None:
        elsewhere = md("Shiritori is being played in {}.", md(", ").join(ctx.held_channels))
        raise Refused(elsewhere if ctx.held_channels else NO_GAME)
    ctx.reply(
        md("Words played: **{:,}** · Average word: {}", match.turns, average_length(match)),
        md("Last word: {}, {}", quote(match.last_word), _played_by(match)),
        next_letter(match),
        md("AI: {}", ai_name(match.ai) if match.ai else md("none. `/invite_ai` brings one.")),
    )


@game.command(slash="check", replies="private")
def check(ctx: ShiritoriContext, word: Rest) -> None:
    """Find out, privately, whether a word would count in Shiritori.

    Args:
        word: The word, as you would type it.
    """
    played = read_move(word)
    if played is None:
        raise Refused("That would be taken as chat, not as a move. Give me one word.")
    standing = matches.standing(ctx.server.id, played)
    if standing is not Verdict.GOOD:
        ctx.reply(md("❌ {}", reason(standing, played)), *appeal_button(played, standing))
        return
    match = matches.running(ctx.channel.id)
    headline = _prospects(ctx, match, played) if match else md("✅ {} is a word.", quote(played))
    ctx.reply(headline, _meaning(played))


@game.command
def top(ctx: ShiritoriContext) -> None:
    """See this server's records and its busiest players."""
    fields = []
    for heading, with_ai, words in (
        ("People only", False, Player.words),
        ("With an AI", True, Player.words_with_ai),
    ):
        if lines := _leaders(ctx, words):
            record = matches.record(ctx.server.id, with_ai)
            longest = [md("🏆 Longest game: {}", count(record, "turn"))] if record else []
            fields.append((heading, md("\n").join(longest + lines)))
    if fields:
        ctx.reply(Embed("Shiritori leaderboard", fields=fields, colour=COLOUR))
    else:
        ctx.reply("Nobody has played a word of Shiritori here yet.")


@game.command
def stats(ctx: ShiritoriContext, member: Member | None = None) -> None:
    """See someone's words, longest word and repeats.

    Args:
        member: Whose figures to show. Yours, if left out.
    """
    member = member or ctx.member
    player = Player.get_or_none(server=ctx.server.id, member=member.id)
    if player is None or not (player.longest_word or player.repeats):
        ctx.reply(md("{} hasn't played a word of Shiritori here yet.", member))
        return
    ctx.reply(
        md(
            "{}: {} with people, {:,} with an AI", member, count(player.words), player.words_with_ai
        ),
        md("Longest word: {}", quote(player.longest_word)) if player.longest_word else "",
        f"Games ended by a repeat: {player.repeats:,}",
    )


@game.command(replies="quiet")
def rules(ctx: ShiritoriContext) -> None:
    """See how to play, and who the AIs are."""
    cast = (md("{} plays {}.", ai_name(name), who.style) for name, who in PERSONALITIES.items())
    ctx.reply(Embed("Shiritori", RULES, fields=[("The AIs", md("\n").join(cast))], colour=COLOUR))


def _played_by(match: Match) -> Markdown:
    if match.last_ai:
        return md("by {}", ai_name(match.last_ai))
    if match.last_player:
        return md("by <@{}>", match.last_player)
    return md("by someone" if match.turns else "the starting word")


def _prospects(ctx: ShiritoriContext, match: Match, word: str) -> Markdown:
    """What playing this real word would do at this moment."""
    verdict = judge_move(word, Verdict.GOOD, ctx.member.id, matches.position(match, word))
    turn = matches.turn_of(match, word)
    if verdict is Verdict.GOOD:
        return md("✅ {} is a word, and not used yet. Go ahead!", quote(word))
    use = "and not used yet" if turn is None else f"but it {when_used(turn)}"
    if verdict is Verdict.REPEAT:
        return md("🔁 {} is a word, {}. Playing it would end the game!", quote(word), use)
    why = reason(verdict, word, match.next_letter)
    return md("⏳ {} is a word, {}. It wouldn't count now. {}", quote(word), use, why)


def _meaning(word: str) -> Markdown:
    meaning = define(word)
    if meaning is None:
        return md("")
    return md("-# {} ({}): {}", meaning.headword, meaning.part_of_speech, meaning.text)


def _leaders(ctx: ShiritoriContext, words: Field) -> list[Markdown]:
    query = Player.select(Player.member, words).where(
        (Player.server == ctx.server.id) & (words > 0)
    )
    leaders: list[Any] = list(query.order_by(words.desc(), Player.member).limit(TOP_SIZE).tuples())
    return [
        md(
            "#{} {} · {}",
            1 + sum(n > score for _, n in leaders),
            name_of(ctx, member),
            count(score),
        )
        for member, score in leaders
    ]
