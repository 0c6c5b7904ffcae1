"""This module judges what is written in a Snake channel."""

from parlorbot import Handlers, Markdown, Message, Permission, md
from parlorbot.kit import IgnoredWords, count, report_mistake
from parlorbot.kit.chains import TOO_LATE, Notices, Position, next_letter, prior_position, quote
from parlorbot_lexicon import read_move, within_grace
from parlorbot_snake import chains, scores
from parlorbot_snake.models import Chain
from parlorbot_snake.rules import Mistake, Move, find_mistake, passes_record
from parlorbot_snake.settings import SnakeContext

handlers = Handlers()

NOTICES = Notices(
    handlers, lambda ctx: chains.current(ctx.channel.id) if ctx.holds_channel else None
)
IGNORED = IgnoredWords(handlers, read_move)


@handlers.on_message(catch_up=True)
def play(ctx: SnakeContext, message: Message) -> None:
    word = read_move(message.text)
    if word is None:
        return
    move = Move(word, ctx.member.id, message.sent_at)
    chain = chains.current(ctx.channel.id)
    position = chains.position(chain, word)
    mistake = find_mistake(move, position, ctx.settings)

    lost_race = mistake and _lost_race(ctx, chain, move, position)
    if lost_race or ((mistake or not chain.length) and _meant_for_broken_chain(ctx, move)):
        ctx.react(message, TOO_LATE)
    elif mistake and message.late:
        NOTICES.forgive_late(ctx, message)
    elif mistake and _followed_banned_member(ctx, chain, move, position):
        IGNORED.forgive(ctx, chain, message)
    elif mistake:
        breaks_chain = ctx.settings.failure_action == "reset" and chain.length > 0
        _penalise(ctx, chain, move, message, mistake, breaks_chain)
        report_mistake(ctx, broke_chain=breaks_chain)
    else:
        _accept(ctx, chain, move, message, is_repeat=position.has_word)


@handlers.topic
def topic(ctx: SnakeContext) -> str | None:
    if not ctx.settings.update_topic:
        return None
    chain = chains.current(ctx.channel.id)
    letter = f"next letter {chain.next_letter.upper()}" if chain.next_letter else "any word starts"
    return f"{count(chain.length, 'word')} · {letter} · record {chain.record:,}"


def _lost_race(ctx: SnakeContext, chain: Chain, move: Move, position: Position) -> bool:
    if not within_grace(move.sent_at, chain.changed_at, ctx.settings.grace_seconds):
        return False
    return not find_mistake(move, prior_position(chain, move.word, position), ctx.settings)


def _followed_banned_member(ctx: SnakeContext, chain: Chain, move: Move, now: Position) -> bool:
    as_it_looked = Position(has_word=now.has_word)
    is_sound = not find_mistake(move, as_it_looked, ctx.settings)
    return is_sound and IGNORED.lead_to(ctx, chain, move.word)


def _meant_for_broken_chain(ctx: SnakeContext, move: Move) -> bool:
    broken = chains.previous(ctx.channel.id)
    if broken is None or broken.broken_by == move.player:
        return False
    if not within_grace(move.sent_at, broken.broken_at, ctx.settings.grace_seconds):
        return False
    return not find_mistake(move, chains.position(broken, move.word), ctx.settings)


def _accept(ctx: SnakeContext, chain: Chain, move: Move, message: Message, is_repeat: bool) -> None:
    ctx.react(message, ctx.settings.success_emoji, routine=True)
    if passes_record(chain.length + 1, chain.earlier_record) and not chain.record_announced:
        chain.record_announced = True
        feat = md("{} passed the old record of {}", ctx.member, count(chain.earlier_record, "word"))
        ctx.post(md("🏆 **New record!** {}. Keep it going!", feat))
        ctx.log(md("🏆 New record in {}: {}.", ctx.channel, feat))
    chains.extend(chain, move, message.id, is_repeat)
    scores.count_move(ctx, move, good=True)


def _penalise(
    ctx: SnakeContext, chain: Chain, move: Move, message: Message, mistake: Mistake, breaks: bool
) -> None:
    scores.count_move(ctx, move, good=False)
    ctx.react(message, ctx.settings.failure_emoji)
    reason = _explain(ctx, chain, move, mistake)

    if breaks:
        chains.end(chain, broken_by=move)
        news = md(
            "{} broke the chain at **{}**: {}.", ctx.member, count(chain.length, "word"), reason
        )
        if chain.length > chain.earlier_record:
            news += md("\n🏆 That chain is the channel's new record!")
        ctx.reply(md("💥 {}\nAny word starts a new chain.", news))
        ctx.log(md("💥 In {}, {}", ctx.channel, news))
        return

    warning = md("{}, {}. {}", ctx.member, reason, next_letter(chain))
    if ctx.settings.failure_action == "delete" and ctx.bot_can(Permission.MANAGE_MESSAGES):
        ctx.delete(message)
        ctx.post(warning)
    else:
        ctx.reply(warning)


def _explain(ctx: SnakeContext, chain: Chain, move: Move, mistake: Mistake) -> Markdown:
    template = {
        Mistake.SYMBOLS: "{word} has something other than the letters A to Z",
        Mistake.WRONG_LETTER: "{word} doesn't start with **{letter}**",
        Mistake.TOO_SHORT: "{word} is too short (words need {letters})",
        Mistake.REPEAT: "{word} was already used in this chain",
        Mistake.TWICE_IN_A_ROW: "nobody may play twice in a row",
        Mistake.NOT_A_WORD: "{word} is not in my dictionary",
    }[mistake]
    return md(
        template,
        word=quote(move.word),
        letter=(chain.next_letter or "").upper(),
        letters=count(ctx.settings.min_length, "letter"),
    )
