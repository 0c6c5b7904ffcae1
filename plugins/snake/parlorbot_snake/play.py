"""This module judges what is written in a Snake channel."""

from parlorbot import Button, Handlers, Markdown, Message, Permission, md, plural, tr
from parlorbot.kit import IgnoredWords, lines, report_mistake
from parlorbot.kit.chains import TOO_LATE, Position, next_letter, quote
from parlorbot_lexicon import Reading, read_message, within_grace
from parlorbot_lexicon.spellings import ENGLISH, is_known, readings
from parlorbot_snake import chains, rules, scores, wording
from parlorbot_snake.chains import UMPIRE
from parlorbot_snake.models import Chain, UsedWord
from parlorbot_snake.rules import Mistake, Move, find_mistake
from parlorbot_snake.settings import SnakeContext
from parlorbot_snake.switching import JUST_SWITCHED, follow_language
from parlorbot_snake.word_lists import LISTS

handlers = Handlers()


def _endings_of(ctx: SnakeContext, text: str) -> list[str]:
    word, spelling = read_message(text, ctx.settings.language).word, ctx.settings.spelling
    return [spelling.ending(each) for each in readings(word, spelling)] if word else []


IGNORED = IgnoredWords(handlers, endings=_endings_of)


@handlers.on_message(catch_up=True)
def play(ctx: SnakeContext, message: Message) -> None:
    reading = read_message(message.text, ctx.settings.language)
    if not reading.words_shown:
        return
    chain, typed = follow_language(ctx), reading.word
    if typed is None:
        UMPIRE.overhear(ctx, chain, reading.words_shown)
        return
    moves = moves_for(ctx, typed)
    move, position, mistake = judge(ctx, chain, moves)
    word, linked = move.word, chain.spelling.link(move.word)

    def is_good(then: Position) -> bool:
        return any(not find_mistake(each, then, ctx.settings) for each in moves)

    if JUST_SWITCHED.left(ctx) and (mistake or message.late or not is_known(word, chain.language)):
        if reading.is_sure:
            ctx.react(message, TOO_LATE)
        return
    may_have_lost_race = mistake or _has_just_broken(ctx, chain, message)
    if may_have_lost_race and UMPIRE.excuse(ctx, chain, message, word, position, is_good):
        return
    if mistake is None:
        _accept(ctx, chain, move, message, position.has_word, reading)
    elif not reading.is_sure or _is_joined(word, chain):
        UMPIRE.overhear(ctx, chain, reading.words_shown)
        if chain.next_letter and linked.startswith(chain.next_letter):
            why = md("{} {}", _reason(ctx, chain, move, mistake), tr("No harm done!"))
            UMPIRE.hint(ctx, chain, why, *appeal_button(ctx, move, mistake))
    elif message.late:
        UMPIRE.excuse_late(ctx, chain, message, word)
    elif is_good(Position(has_word=position.has_word)) and _follows_banned_member(ctx, chain, word):
        IGNORED.forgive(ctx, chain, message)
    else:
        _penalise(ctx, chain, move, message, mistake)


def moves_for(ctx: SnakeContext, typed: str) -> list[Move]:
    """List what a typed word may stand for. Kanji and words without accents may be several."""
    words = readings(typed, ctx.settings.spelling)
    return [Move(word, ctx.member.id, LISTS.rule_for(ctx, word)) for word in words]


def judge(
    ctx: SnakeContext, chain: Chain, moves: list[Move]
) -> tuple[Move, Position, Mistake | None]:
    """Judge the first of these that is good, or else the first that has the right letter."""
    rulings = [(move, *_judge(ctx, chain, move)) for move in moves]
    return min(rulings, key=lambda it: (it[2] is not None, it[2] is Mistake.WRONG_LETTER))


def appeal_button(ctx: SnakeContext, move: Move, mistake: Mistake) -> list[Button]:
    """Make one button, or none where an appeal makes no sense."""
    is_unknown = mistake is Mistake.NOT_A_WORD and not ctx.settings.spelling.loses(move.word)
    return LISTS.appeal_button(move.word, ctx.settings.language) if is_unknown else []


def _judge(ctx: SnakeContext, chain: Chain, move: Move) -> tuple[Position, Mistake | None]:
    """Judge a move by where the chain stands. A letter that has run out is waived first."""
    position = chains.position(ctx, chain, move.word)
    if position.letter and not chain.spelling.link(move.word).startswith(position.letter):
        start = chains.next_start(ctx, chain, thorough=True)
        if len(start) < len(position.letter):
            chain.next_start = start
            position = chains.position(ctx, chain, move.word)
    return position, find_mistake(move, position, ctx.settings)


@handlers.topic
def topic(ctx: SnakeContext) -> str | None:
    """Name no letter, since a topic can be minutes old."""
    if not ctx.settings.update_topic:
        return None
    return wording.length_and_record(chains.current(ctx.channel.id))


def _is_joined(word: str, chain: Chain) -> bool:
    """Outside English, words like `arc-en-ciel` and `d'accord` are too everyday to cost a chain."""
    parts = word.replace("'", "-").split("-")
    return chain.language != ENGLISH and len(parts) > 1 and all(map(str.isalpha, parts))


def _has_just_broken(ctx: SnakeContext, chain: Chain, message: Message) -> bool:
    """True if someone else's break has emptied the chain too lately for this player to know."""
    grace = ctx.settings.grace_seconds
    if chain.length or not within_grace(message.sent_at, chain.changed_at, grace):
        return False
    broken = chains.shelf(ctx.channel.id).chains[:1]
    return any(each.broken_by not in (None, ctx.member.id) for each in broken)


def _follows_banned_member(ctx: SnakeContext, chain: Chain, word: str) -> bool:
    from_last_letter = [word, word[1:]] if ctx.settings.hard_mode and word[1:] else [word]
    return any(IGNORED.lead_to(ctx, chain, each) for each in from_last_letter)


def _accept(
    ctx: SnakeContext, chain: Chain, move: Move, message: Message, is_repeat: bool, reading: Reading
) -> None:
    ctx.react(message, ctx.settings.success_emoji, routine=True)
    UMPIRE.extend(ctx, chain, move.word, message, is_sure=reading.is_sure)
    chain.length += 1
    if not is_repeat:
        UsedWord.create(chain=chain.id, word=move.word)
    if rules.passes_record(chain.length, chain.earlier_record) and not chain.record_announced:
        chain.record_announced = True
        _announce_record(ctx, chain.earlier_record)
    if ctx.settings.milestones and rules.is_milestone(chain.length):
        ctx.post(
            md(
                plural(
                    "🎉 **{n} word!** Keep it going!",
                    "🎉 **{n} words!** Keep it going!",
                    chain.length,
                )
            )
        )
    if saves := scores.count_word(ctx, move):
        # Translators: a save is like an extra life.
        news = tr("🛟 {player} earned a save, and has {saves} now. A save absorbs one mistake.")
        ctx.reply(md(news, player=ctx.member, saves=saves))
    chain.next_start = chains.next_start(ctx, chain)
    if chain.next_start != (ending := rules.endings(move.word, ctx.settings)[0]):
        ctx.reply(wording.ran_out(ending, chain))
    UMPIRE.clarify(ctx, chain, reading.word or move.word)
    chain.save()


def _announce_record(ctx: SnakeContext, old: int) -> None:
    news = plural(
        "🏆 **New record!** {player} passed the old record of {n} word. Keep it going!",
        "🏆 **New record!** {player} passed the old record of {n} words. Keep it going!",
        old,
    )
    entry = plural(
        "🏆 New record in {channel}: {player} passed the old record of {n} word.",
        "🏆 New record in {channel}: {player} passed the old record of {n} words.",
        old,
    )
    ctx.post(md(news, player=ctx.member))
    ctx.log(md(entry, player=ctx.member, channel=ctx.channel))


def _penalise(
    ctx: SnakeContext, chain: Chain, move: Move, message: Message, mistake: Mistake
) -> None:
    ctx.react(message, ctx.settings.failure_emoji)
    reason, appeal = _reason(ctx, chain, move, mistake), appeal_button(ctx, move, mistake)
    at_stake = chain.length > 0 and rules.breaks_chain(mistake, ctx.settings)
    saves_left = scores.count_mistake(ctx, use_save=at_stake)
    breaks = at_stake and saves_left is None
    if breaks:
        _break(ctx, chain, message, reason, appeal)
    elif at_stake:
        UMPIRE.note_marked(ctx, chain, message, move.word)
        news = md(tr("🛟 {player} used a save, so the chain stands."), player=ctx.member)
        left = md("-# {}", md(tr("Saves left: {saves}"), saves=saves_left))
        ctx.reply(news, md("{} {}", reason, next_letter(chain)), left, *appeal)
    else:
        UMPIRE.note_marked(ctx, chain, message, move.word)
        warning = md("{}: {} {}", ctx.member, reason, next_letter(chain))
        if ctx.settings.failure_action == "delete" and ctx.bot_can(Permission.MANAGE_MESSAGES):
            ctx.delete(message)
            ctx.post(warning, *appeal)
        else:
            ctx.reply(warning, *appeal)
    report_mistake(ctx, broke_chain=breaks)


def _break(
    ctx: SnakeContext, chain: Chain, message: Message, reason: Markdown, appeal: list[Button]
) -> None:
    chains.end(ctx, chain, message.sent_at, broken_by=ctx.member.id)
    news = plural(
        "💥 {player} broke the chain at **{n} word**: {reason}",
        "💥 {player} broke the chain at **{n} words**: {reason}",
        chain.length,
    )
    entry = plural(
        "💥 In {channel}, {player} broke the chain at **{n} word**: {reason}",
        "💥 In {channel}, {player} broke the chain at **{n} words**: {reason}",
        chain.length,
    )
    facts = {"player": ctx.member, "channel": ctx.channel, "reason": reason}
    record = wording.ended_as_record(chain)
    ctx.reply(lines([md(news, **facts), record, wording.ANY_WORD]), *appeal)
    ctx.log(lines([md(entry, **facts), record]))


def _reason(ctx: SnakeContext, chain: Chain, move: Move, mistake: Mistake) -> Markdown:
    shown = quote(move.word) if LISTS.may_say(ctx, move.word) else None
    return wording.reason(ctx, mistake, shown, chain.next_letter)
