"""This module runs a round: its card, its clock of clues, its guesses and its end."""

import re

from parlorbot import Embed, Handlers, Markdown, Member, Message, Part, md
from parlorbot.kit import Card, countdown, dotted, lines
from parlorbot_lexicon import define, is_offensive, is_word
from parlorbot_wordbattle.models import BoughtClue, Round
from parlorbot_wordbattle.records import gold
from parlorbot_wordbattle.rounds import buying
from parlorbot_wordbattle.rounds.activity import ACTIVITIES, Activity
from parlorbot_wordbattle.rules import clues
from parlorbot_wordbattle.rules.puzzles import Guess, Scramble, holds_answer, read_guess, solves
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import GOLD

TALL_BOARD_LINES = 6
"""A board with more lines goes above the letters, or it would push them off a phone's screen."""

HIDDEN = "•••"

handlers = Handlers()


def begin(
    ctx: WordContext,
    activity: Activity,
    drawn: Scramble,
    heading: str,
    *,
    seconds: int = clues.ROUND_SECONDS,
) -> Round:
    """Set a word in a channel that the game holds. If a player asked for it, this answers them."""
    round = Round.create(
        channel=ctx.channel.id,
        server=ctx.server.id,
        token=ctx.random.getrandbits(31),
        activity=activity.name,
        heading=heading,
        word=drawn.puzzle.word,
        letters=drawn.letters.upper(),
        scale=ctx.settings.scale(drawn.puzzle.word),
        seconds=seconds,
        own_part_of_speech=drawn.puzzle.part_of_speech if drawn.is_own else None,
        own_clue=drawn.puzzle.clue if drawn.is_own else None,
    )
    ctx.after(clues.next_moment(0, seconds), next_clue)
    CARD.show(ctx, round, ctx.reply)
    return round


def end(ctx: WordContext, round: Round) -> None:
    """Fold the puzzle away. The row is gone after this, but `round` can still be read."""
    ctx.cancel(next_clue)
    CARD.retire(ctx, md("-# {} · {}", round.heading, round.letters))
    round.delete_instance()


def call_off(ctx: WordContext) -> Markdown:
    """End any round that can't be played out, and refund its clues. Returns what to say of it."""
    round = Round.here(ctx.channel.id)
    if round is None:
        return md("")
    bought = list(BoughtClue.filter(round=round).order_by(BoughtClue.member, BoughtClue.number))
    for each in bought:
        gold.pay(ctx, each.member, round.price(each.number), f"Refund of clue {each.number}")
    end(ctx, round)
    return md("The word was **{}**.{}", round.word.upper(), " Clues are refunded." * bool(bought))


@handlers.on_message(catch_up=True)
def hear(ctx: WordContext, message: Message) -> None:
    round = Round.here(ctx.channel.id)
    if round is None:
        for gathering in (each for each in ACTIVITIES.values() if each.is_gathering(ctx)):
            gathering.heard_gathering(ctx)
        return
    CARD.count_message(round)
    activity, guess = ACTIVITIES[round.activity], read_guess(message.text)
    if guess and solves(guess.word, round.word):
        activity.answered(ctx, round, guess)
    elif holds_answer(message.text, round.word):
        activity.given_away(ctx)
    # A late one may be the right answer to a word that has gone since.
    elif guess and guess.is_a_try_at(round.word) and not message.late:
        activity.missed(ctx, round, guess)


@handlers.echo
def echo(ctx: WordContext, text: str) -> str:
    """Repeat harmless words only, and no guess that can't count, since it may be the answer."""
    round = Round.here(ctx.channel.id)
    if round and not ACTIVITIES[round.activity].may_answer(ctx):
        return HIDDEN

    def show(found: re.Match[str]) -> str:
        return found[0] if is_word(found[0]) and not is_offensive(found[0]) else HIDDEN

    return re.sub(r"[^\W\d_]+", show, text)


@handlers.timer(raced=True)
def next_clue(ctx: WordContext) -> None:
    round = Round.get_by_id(ctx.channel.id)
    now = clues.next_moment(round.shown, round.seconds)
    if now == round.seconds:
        end(ctx, round)
        ACTIVITIES[round.activity].timed_out(ctx, round)
        return
    round.shown += 1
    round.save()
    ctx.after(clues.next_moment(round.shown, round.seconds) - now, next_clue)
    CARD.keep_in_view(ctx, round)


def elapsed(ctx: WordContext, round: Round) -> float:
    """Seconds of play so far, which leaves out any time that the bot was down."""
    return clues.next_moment(round.shown, round.seconds) - (ctx.time_left(next_clue) or 0)


def solving_time(ctx: WordContext, round: Round) -> float:
    """Time the guess being handled. While the clock stood still, the card could still be seen."""
    seconds, card_id = elapsed(ctx, round), ctx.message_id(CARD.key)
    if ctx.message and ctx.message.late and card_id:
        return max(seconds, ctx.message.sent_at - Message(card_id, "").sent_at)
    return seconds


def tell_solve(who: Member | Markdown, guess: Guess, seconds: float, reward: str) -> Markdown:
    news = "✅ {} got **{}** in {:.1f} s: {}" if reward else "✅ {} got **{}** in {:.1f} s."
    return md(news, who, guess.word.upper(), seconds, reward)


def tell_timeout(round: Round) -> Markdown:
    return lines([md("⌛ Time's up! It was **{}**.", round.word.upper()), tell_meaning(round)])


def tell_meaning(round: Round, guess: Guess | None = None) -> Markdown:
    defined = define(round.word)
    meaning = round.own_clue or (defined and defined.text)
    lead = "I was thinking of " if guess and guess.word != round.word else ""
    return md("-# {}{}: {}", lead, round.word, meaning) if meaning else md("")


def _card(ctx: WordContext, round: Round) -> list[Part]:
    ends = countdown(ctx, round.seconds - elapsed(ctx, round))
    activity = ACTIVITIES[round.activity]
    worth = md("worth **{}**", round.value) if activity.pays_points else ""
    puzzle = [
        dotted(round.heading, worth, md("ends {}", ends)),
        md("## Unscramble: {}", round.letters),
        *(md("💡 {}", round.clue(number)) for number in range(1, round.shown + 1)),
    ]
    board, offer = activity.board(ctx, round), buying.offer(round)
    if any(isinstance(it, Embed) and it.text.count("\n") >= TALL_BOARD_LINES for it in board):
        return [*board, Embed(text=lines(puzzle), colour=GOLD), *offer]
    return [*puzzle, *board, *offer]


CARD = Card(handlers, "puzzle", lambda ctx: Round.here(ctx.channel.id), _card)
