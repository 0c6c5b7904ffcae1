"""These commands only look."""

from parlorbot import Embed, Handlers, Markdown, Member, Refused, Rest, md, plural, tr
from parlorbot.kit import Leaderboard, Page, Period, countdown, dotted, lines, mention
from parlorbot.kit.chains import next_letter, quote
from parlorbot_lexicon import Language, define, read_message
from parlorbot_lexicon.spellings import (
    ENGLISH,
)
from parlorbot_shiritori import matches
from parlorbot_shiritori.models import Match, Player
from parlorbot_shiritori.personalities import PERSONALITIES
from parlorbot_shiritori.rules import Verdict
from parlorbot_shiritori.running import restart
from parlorbot_shiritori.scores import WITH_AI, WORDS
from parlorbot_shiritori.settings import ShiritoriContext
from parlorbot_shiritori.word_lists import LISTS, appeal_button
from parlorbot_shiritori.wording import (
    COLOUR,
    NO_GAME,
    ai_name,
    average_length,
    how_to_play,
    reason,
)

handlers = Handlers()


@handlers.command(default=True)
def status(ctx: ShiritoriContext) -> None:
    """See how this channel's game stands."""
    if (wait := ctx.time_left(restart)) is not None:
        over = tr("That game is over. A new one starts {countdown}.")
        ctx.reply(md(over, countdown=countdown(ctx, wait)))
        return
    match = matches.running(ctx.channel.id)
    if match is None:
        channels = md(", ").join(ctx.held_channels)
        elsewhere = md(tr("Shiritori is being played in {channels}."), channels=channels)
        raise Refused(elsewhere if ctx.held_channels else NO_GAME)
    ctx.reply(
        dotted(md(tr("Words played: **{words:,}**"), words=match.turns), average_length(match)),
        _last_word(ctx, match),
        next_letter(match),
        md(tr("AI: {ai}"), ai=ai_name(match.ai))
        if match.ai
        else md(tr("AI: none. `/invite_ai` brings one.")),
    )


@handlers.command(slash="check", replies="private")
def check(ctx: ShiritoriContext, word: Rest) -> None:
    """Find out, privately, whether a word would count in Shiritori.

    Args:
        word: The word, as you would type it.
    """
    spelling = ctx.settings.spelling
    typed = read_message(word, spelling.code).word
    if typed is None:
        if spelling.code != ENGLISH and word.isalpha():  # such as kanji that I can't read
            raise Refused(md("❌ {}", reason(spelling, Verdict.UNKNOWN, word, quote(word))))
        raise Refused(tr("That would be taken as chat, not as a move. Give me one word."))
    words, match = matches.standings(ctx, typed), matches.running(ctx.channel.id)
    played = min(words, key=lambda it: words[it] is not Verdict.GOOD)
    if match:
        played, _, verdict = matches.judge(ctx, match, words)
    if (standing := words[played]) is not Verdict.GOOD:
        why = reason(spelling, standing, played, quote(played))
        if standing is Verdict.LOSING_ENDING:
            why = md("{} {}", why, tr("Playing it would end the game!"))
        ctx.reply(md("❌ {}", why), *appeal_button(ctx, played, standing))
        return
    is_a_word = md(tr("✅ {word} is a word."), word=quote(played))
    ctx.reply(
        _prospects(match, played, verdict) if match else is_a_word, _meaning(played, spelling)
    )


def _draw_leaders(ctx: ShiritoriContext, page: Page) -> Embed | None:
    fields = []
    for heading, board in ((tr("People only"), WORDS), (tr("With an AI"), WITH_AI)):
        if table := board.lines(ctx, page, medals=False):
            record = matches.record(ctx.server.id, with_ai=board is WITH_AI)
            longest = plural("🏆 Longest game: {n} turn", "🏆 Longest game: {n} turns", record)
            fields.append((heading, lines([longest if record else "", table])))
    return Embed(tr("Shiritori leaderboard"), fields=fields, colour=COLOUR) if fields else None


LEADERS = Leaderboard(handlers, "top_page", _draw_leaders)


@handlers.command
def top(ctx: ShiritoriContext, period: Period = "all") -> None:
    """See this server's records and its busiest players.

    Args:
        period: All time, or this season, month or week.
    """
    if period == "all":
        LEADERS.show(ctx, if_empty=tr("Nobody has played a word of Shiritori here yet."))
    else:
        WORDS.show(ctx, period)


@handlers.command
def stats(ctx: ShiritoriContext, member: Member | None = None) -> None:
    """See someone's words, longest word and repeats.

    Args:
        member: Whose figures to show. Yours, if left out.
    """
    member = member or ctx.member
    player = Player.get_or_none(server=ctx.server.id, member=member.id)
    if player is None or not (player.words or player.words_with_ai or player.repeats):
        ctx.reply(md(tr("{member} hasn't played a word of Shiritori here yet."), member=member))
        return
    word = player.longest_word
    played = plural(
        "{member}: {n} word with people, {with_ai:,} with an AI",
        "{member}: {n} words with people, {with_ai:,} with an AI",
        player.words,
    )
    longest = md(tr("Longest word: {word}"), word=quote(word))
    ctx.reply(
        md(played, member=member, with_ai=player.words_with_ai),
        longest if word and LISTS.may_say(ctx, word, player.longest_language) else "",
        md(tr("Games ended by a repeat: {games:,}"), games=player.repeats),
    )


@handlers.command(replies="quiet")
def rules(ctx: ShiritoriContext) -> None:
    """See how to play, and who the AIs are."""
    cast = lines(md(who.style, ai=ai_name(name)) for name, who in PERSONALITIES.items())
    how = how_to_play(ctx.settings.spelling)
    ctx.reply(Embed("Shiritori", how, fields=[(tr("The AIs"), cast)], colour=COLOUR))


def _last_word(ctx: ShiritoriContext, match: Match) -> Markdown:
    word = quote(match.last_word)
    player = ai_name(match.last_ai) if match.last_ai else mention(match.last_player)
    if not match.turns:
        return md(tr("Last word: {word}, the starting word"), word=word)
    if not LISTS.may_say(ctx, match.last_word):
        return md(tr("{player} played last."), player=player)
    if match.last_ai or match.last_player:
        return md(tr("Last word: {word}, by {player}"), word=word, player=player)
    return md(tr("Last word: {word}, by someone"), word=word)


def _prospects(match: Match, word: str, verdict: Verdict) -> Markdown:
    """What playing this real word would do at this moment."""
    turn = matches.turn_of(match, word)
    if verdict is Verdict.GOOD:
        return md(tr("✅ {word} is a word, and not used yet. Go ahead!"), word=quote(word))
    if turn is None:
        use = tr("{word} is a word, and not used yet.")
    elif turn:
        use = tr("{word} is a word, but it was played at turn {turn:,}.")
    else:
        use = tr("{word} is a word, but it was the starting word.")
    so_far = md(use, word=quote(word), turn=turn)
    if verdict is Verdict.REPEAT:
        return md("🔁 {} {}", so_far, tr("Playing it would end the game!"))
    why = reason(match.spelling, verdict, word, quote(word), match.next_letter)
    return md("⏳ {} {} {}", so_far, tr("It wouldn't count now."), why)


def _meaning(word: str, spelling: Language) -> Markdown:
    if spelling.code != ENGLISH:
        return md("-# {}", tr("I can tell the meanings of English words only."))
    meaning = define(word)
    if meaning is None:
        return md("")
    return md("-# {} ({}): {}", meaning.headword, meaning.part_of_speech, meaning.text)
