"""This module judges what is written in a channel while a game runs, or the next is awaited."""

from parlorbot import Handlers, Markdown, Message, md, tr
from parlorbot.kit import Cooldown, IgnoredWords, countdown, report_mistake
from parlorbot.kit.chains import TOO_LATE, Position, next_letter, quote
from parlorbot_lexicon import Reading, read_message, within_grace
from parlorbot_lexicon.spellings import readings
from parlorbot_shiritori import matches, opponents
from parlorbot_shiritori.matches import ACCEPTED, UMPIRE
from parlorbot_shiritori.models import Match
from parlorbot_shiritori.rules import Verdict, judge_move, milestone
from parlorbot_shiritori.running import end_by_loss, restart
from parlorbot_shiritori.settings import ShiritoriContext
from parlorbot_shiritori.switching import JUST_SWITCHED, follow_language
from parlorbot_shiritori.word_lists import LISTS, appeal_button
from parlorbot_shiritori.wording import reason, whats_next

REFUSED = "❌"
REASONS_PER_MINUTE = 5
WAIT_NOTICE_SECONDS = 30
SIGNS = {
    Verdict.TWICE_IN_A_ROW: "✋",
    Verdict.WRONG_LETTER: "🔤",
    Verdict.SYMBOLS: "🔣",
    Verdict.DENIED: "🚫",
    Verdict.UNKNOWN: "❓",
}
_KEY_TO_SIGNS = md(
    "-# {}",
    md(
        tr(
            "To keep the channel quiet, for a minute I'll answer your slips with a sign: "
            "✋ not your turn, 🔤 wrong letter, 🔣 symbols, 🚫 denied, ❓ unknown. "
            "`/check` says more."
        )
    ),
)
_MISLED = Verdict.WRONG_LETTER, Verdict.TWICE_IN_A_ROW

handlers = Handlers()


def _endings_of(ctx: ShiritoriContext, text: str) -> list[str]:
    word, spelling = read_message(text, ctx.settings.language).word, ctx.settings.spelling
    return [spelling.ending(each) for each in readings(word, spelling)] if word else []


IGNORED = IgnoredWords(handlers, endings=_endings_of)
TOLD_TO_WAIT = Cooldown(handlers, "told_to_wait")


@handlers.on_message(catch_up=True)
def play(ctx: ShiritoriContext, message: Message) -> None:
    reading = read_message(message.text, ctx.settings.language)
    match, typed = follow_language(ctx) if reading.words_shown else None, reading.word
    if match is None:
        return
    if match.ended_at is not None:
        _ask_to_wait(ctx, match, reading, message)
        return
    if typed is None:
        UMPIRE.overhear(ctx, match, reading.words_shown)
        return
    words, link = matches.standings(ctx, typed), match.spelling.link
    word, position, verdict = matches.judge(ctx, match, words)

    def is_good(then: Position) -> bool:
        verdicts = (judge_move(link(it), words[it], ctx.member.id, then) for it in words)
        return Verdict.GOOD in verdicts

    if JUST_SWITCHED.left(ctx) and (verdict is not Verdict.GOOD or message.late):
        if reading.is_sure:
            ctx.react(message, TOO_LATE)
    elif verdict is Verdict.GOOD:
        _accept(ctx, match, word, message, reading.is_sure)
        UMPIRE.clarify(ctx, match, typed)
    elif UMPIRE.excuse(ctx, match, message, word, position, is_good):
        return
    elif not reading.is_sure:
        UMPIRE.overhear(ctx, match, reading.words_shown)
        if match.next_letter and link(word).startswith(match.next_letter):
            why = md("{} {}", _reason(ctx, match, word, verdict), tr("No harm done!"))
            UMPIRE.hint(ctx, match, why, *appeal_button(ctx, word, verdict))
    elif message.late:
        UMPIRE.excuse_late(ctx, match, message, word)
    elif verdict is Verdict.REPEAT:
        _end(ctx, match, word, message)
    elif verdict is Verdict.LOSING_ENDING:
        _lose(ctx, match, word, message)
    elif verdict in _MISLED and IGNORED.lead_to(ctx, match, word):
        IGNORED.forgive(ctx, match, message)
    else:
        _refuse(ctx, match, word, message, verdict)


def _accept(ctx: ShiritoriContext, match: Match, word: str, message: Message, sure: bool) -> None:
    matches.extend(ctx, match, word, message, sure)
    ctx.react(message, ACCEPTED, routine=True)
    if remark := milestone(match.turns, word, ctx.settings.jokes):
        ctx.post(remark)
    if match.any_letter:
        ctx.reply(whats_next(match))
    opponents.human_moved(ctx, match)


def _refuse(
    ctx: ShiritoriContext, match: Match, word: str, message: Message, verdict: Verdict
) -> None:
    ctx.react(message, REFUSED)
    UMPIRE.note_marked(ctx, match, message, word)
    slips = _count_slip(ctx)
    if slips <= REASONS_PER_MINUTE:
        why = md("{} {}", _reason(ctx, match, word, verdict), next_letter(match))
        key = _KEY_TO_SIGNS if slips == REASONS_PER_MINUTE else ""
        ctx.reply(why, key, *appeal_button(ctx, word, verdict))
    else:
        ctx.react(message, SIGNS[verdict])
    report_mistake(ctx)


def _end(ctx: ShiritoriContext, match: Match, word: str, message: Message) -> None:
    ctx.react(message, REFUSED)
    figures = matches.player(ctx.server.id, ctx.member.id)
    figures.repeats += 1
    figures.save()
    if turn := matches.turn_of(match, word):
        named = tr("🔁 {player} repeated {word}, which was played at turn {turn:,}.")
        unnamed = tr("🔁 {player} repeated a word, which was played at turn {turn:,}.")
    else:
        named = tr("🔁 {player} repeated {word}, which was the starting word.")
        unnamed = tr("🔁 {player} repeated a word, which was the starting word.")
    news = named if LISTS.may_say(ctx, word) else unnamed
    how = md(news, player=ctx.member, word=quote(word), turn=turn)
    end_by_loss(ctx, match, how, message.sent_at)
    report_mistake(ctx, broke_chain=True)


def _lose(ctx: ShiritoriContext, match: Match, word: str, message: Message) -> None:
    ctx.react(message, REFUSED)
    named = tr("💥 {player} loses: {word} ends in **{ending}**, and no word can follow that.")
    unnamed = tr("💥 {player} loses: that word ends in **{ending}**, and no word can follow that.")
    news = named if LISTS.may_say(ctx, word) else unnamed
    how = md(news, player=ctx.member, word=quote(word), ending=match.spelling.ending(word))
    end_by_loss(ctx, match, how, message.sent_at)
    report_mistake(ctx, broke_chain=True)


def _ask_to_wait(ctx: ShiritoriContext, match: Match, reading: Reading, message: Message) -> None:
    follows = match.spelling.link(reading.word or "").startswith(match.ending)
    if not (reading.word and (reading.is_sure or follows)):
        return
    ctx.react(message, TOO_LATE)
    # Right after the end, the summary says it.
    is_fresh = within_grace(message.sent_at, match.ended_at, ctx.settings.grace_seconds)
    if not (is_fresh or TOLD_TO_WAIT.left(ctx)):
        TOLD_TO_WAIT.start(ctx, WAIT_NOTICE_SECONDS)
        wait = countdown(ctx, ctx.time_left(restart) or 0)
        over = tr("That game is over, so words don't count yet. A new one starts {countdown}.")
        ctx.reply(md(over, countdown=wait))


def _reason(ctx: ShiritoriContext, match: Match, word: str, verdict: Verdict) -> Markdown:
    shown = quote(word) if LISTS.may_say(ctx, word) else None
    return reason(match.spelling, verdict, word, shown, match.next_letter)


def _count_slip(ctx: ShiritoriContext) -> int:
    """Count the player's slips of this minute, so that nobody floods the channel by the bot."""
    player = matches.player(ctx.server.id, ctx.member.id)
    if not 0 <= ctx.now - player.told_since < 60:
        player.told, player.told_since = 0, ctx.now
    player.told += 1
    player.save()
    return player.told
