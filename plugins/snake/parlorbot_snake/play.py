"""What happens in a Snake channel."""

from parlorbot import Failure, Markdown, Message, Permission, md
from parlorbot_lexicon import read_move, within_grace
from parlorbot_snake import chains
from parlorbot_snake.game import SnakeContext, game
from parlorbot_snake.models import Chain
from parlorbot_snake.rules import Mistake, Move, Position, find_mistake, passes_record
from parlorbot_snake.wording import count, quote, whats_next

TOO_LATE = "⏱️"
SETTLING_SECONDS = 2
"""After a word that was written while the bot was away, for the rest of those to arrive."""


@game.on_message(catch_up=True)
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
        # Nobody could see which words had counted.
        ctx.react(message, TOO_LATE)
        _say_soon(ctx)
    elif mistake:
        _penalise(ctx, chain, move, message, mistake)
    else:
        _accept(ctx, chain, move, message, is_repeat=position.has_word)


@game.on_failure
def missed_some(ctx: SnakeContext, failure: Failure) -> None:
    if failure.action == "catch_up":
        _say_soon(ctx)


def _say_soon(ctx: SnakeContext) -> None:
    if ctx.time_left(say_where_we_are) is None:
        ctx.after(SETTLING_SECONDS, say_where_we_are)


@game.timer
def say_where_we_are(ctx: SnakeContext) -> None:
    if ctx.holds_channel:
        chain = chains.current(ctx.channel.id)
        last = md(" The last word is {}.", quote(chain.last_word)) if chain.last_word else ""
        ctx.post(md("I was away, and some words didn't count.{} {}", last, whats_next(chain)))


@game.on_edit
def edited(ctx: SnakeContext, message_id: int) -> None:
    _say_what_it_was(ctx, message_id, "✏️ The last word was edited.")


@game.on_delete
def deleted(ctx: SnakeContext, message_id: int) -> None:
    _say_what_it_was(ctx, message_id, "🗑️ The last word was deleted.")


@game.topic
def topic(ctx: SnakeContext) -> str | None:
    if not ctx.settings.update_topic:
        return None
    chain = chains.current(ctx.channel.id)
    letter = f"next letter {chain.next_letter.upper()}" if chain.next_letter else "any word starts"
    return f"{count(chain.length)} · {letter} · record {chain.record:,}"


def _lost_race(ctx: SnakeContext, chain: Chain, move: Move, position: Position) -> bool:
    if not within_grace(move.sent_at, chain.changed_at, ctx.settings.grace_seconds):
        return False
    return not find_mistake(move, chains.prior_position(chain, move.word, position), ctx.settings)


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
        feat = md("{} passed the old record of {}", ctx.member, count(chain.earlier_record))
        ctx.post(md("🏆 **New record!** {}. Keep it going!", feat))
        ctx.log(md("🏆 New record in {}: {}.", ctx.channel, feat))
    chains.extend(chain, move, message.id, is_repeat)
    chains.count_move(ctx.server.id, move, good=True)


def _penalise(
    ctx: SnakeContext, chain: Chain, move: Move, message: Message, mistake: Mistake
) -> None:
    chains.count_move(ctx.server.id, move, good=False)
    ctx.react(message, ctx.settings.failure_emoji)
    reason = _explain(ctx, chain, move, mistake)
    action = ctx.settings.failure_action

    if action == "reset" and chain.length:
        chains.end(chain, broken_by=move)
        news = md("{} broke the chain at **{}**: {}.", ctx.member, count(chain.length), reason)
        if chain.length > chain.earlier_record:
            news += md("\n🏆 That chain is the channel's new record!")
        ctx.reply(md("💥 {}\nAny word starts a new chain.", news))
        ctx.log(md("💥 In {}, {}", ctx.channel, news))
        return

    warning = md("{}, {}. {}", ctx.member, reason, whats_next(chain))
    if action == "delete" and ctx.bot_can(Permission.MANAGE_MESSAGES):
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


def _say_what_it_was(ctx: SnakeContext, message_id: int, what_happened: str) -> None:
    chain = chains.current(ctx.channel.id)
    if chain.last_message == message_id and chain.last_word:
        chain.last_message = None
        chain.save()
        word = quote(chain.last_word)
        ctx.post(md("{} It was {}, and it stands. {}", what_happened, word, whats_next(chain)))
