"""This module has practice: one word, or one after another until nobody answers."""

from collections.abc import Callable, Sequence
from typing import Literal

from parlorbot import Button, Handlers, Markdown, Refused, md
from parlorbot.kit import count, countdown, mention, typed
from parlorbot_wordbattle.models import PracticeRun, Round
from parlorbot_wordbattle.records import bans, characters, scores
from parlorbot_wordbattle.records.words import draw_for_practice
from parlorbot_wordbattle.rounds import activity, buying, play
from parlorbot_wordbattle.rules.puzzles import Guess, read_guess, reshuffle, solves
from parlorbot_wordbattle.settings import Handler, WordContext
from parlorbot_wordbattle.wording import confirm, said

OWN_WORD_SECONDS = 25
"""For this long, only the player who asked for a word or solved the last one can give it up."""

handlers = Handlers()


class Practice(activity.Activity):
    """Practice is made of rounds that anyone may win."""

    name = "practice"

    def is_here(self, ctx: WordContext) -> bool:
        round = Round.get_or_none(channel=ctx.channel.id, activity=self.name)
        return bool(round) or _is_pausing(ctx)

    def why_busy(self, ctx: WordContext) -> str:
        round = Round.here(ctx.channel.id)
        if round is None:
            return "The next practice word is on its way."
        ends = countdown(ctx, round.seconds - play.elapsed(ctx, round))
        news = "A practice word is in play: **{}**. Solve it or type {}. It ends {}."
        return md(news, round.letters, said(ctx, "skip"), ends)

    def make_way(self, ctx: WordContext) -> bool:
        if round := Round.here(ctx.channel.id):
            if not _run(ctx).solved:  # a run of quick solves would otherwise never give way
                _check_may_give_up(ctx, round)
            ctx.post(md("Practice makes way for {}. {}", ctx.member, play.call_off(ctx)))
        _clear(ctx)
        return True

    def may_answer(self, ctx: WordContext) -> bool:
        return not bans.is_banned(ctx, ctx.member)

    def answered(self, ctx: WordContext, round: Round, guess: Guess) -> None:
        if bans.is_banned(ctx, ctx.member):
            return
        server, member, seconds = ctx.server.id, ctx.member.id, play.solving_time(ctx, round)
        play.end(ctx, round)
        scores.PRACTICE.add(ctx, member, round.value)
        total = characters.find(server, member).practice_points
        reward = md("**+{}** ({:,} in all)", count(round.value, "practice point"), total)
        run = _run(ctx)
        run.member, run.is_tried, run.solved = member, True, run.solved + 1
        news = play.tell_solve(ctx.member, guess, seconds, reward), play.tell_meaning(round, guess)
        _go_on(ctx, run, *news)

    def missed(self, ctx: WordContext, round: Round, guess: Guess) -> None:
        _note_a_try(ctx)

    def given_away(self, ctx: WordContext) -> None:
        ctx.reply("It's in there! Type just the one word to win it.")

    def timed_out(self, ctx: WordContext, round: Round) -> None:
        _go_on(ctx, _run(ctx), play.tell_timeout(round))

    def board(self, ctx: WordContext, round: Round) -> Sequence[Button]:
        return [
            Button("Shuffle", press_shuffle, round.token),
            Button("Skip", press_skip, round.token),
            *[Button("Stop", press_stop, round.token)] * _run(ctx).is_nonstop,
        ]

    def show_between_rounds(self, ctx: WordContext) -> None:
        ctx.post(self.why_busy(ctx))

    def stop(self, ctx: WordContext) -> None:
        ctx.post(md("Practice was stopped. {}", play.call_off(ctx)))
        _clear(ctx)


@handlers.command(aliases=["word"], bare="aliases")
def practice(ctx: WordContext, words: Literal["one", "nonstop"] = "one") -> None:
    """Unscramble a word, for practice points. Anyone may answer.

    Args:
        words: One word, or one after another until nobody answers.
    """
    bans.refuse_banned(ctx)
    round, is_nonstop = Round.here(ctx.channel.id), words == "nonstop"
    if not PRACTICE.is_here(ctx):
        activity.claim(ctx)
    run = _run(ctx)
    if round and (run.is_nonstop or not is_nonstop):
        raise Refused(PRACTICE.why_busy(ctx))
    run.is_nonstop |= is_nonstop
    if round:
        run.save()
        play.CARD.refresh(ctx, round)
        confirm(ctx, "More words will follow this one.")
    else:
        run.member = ctx.member.id
        _set_word(ctx, run)


def _is_no_answer(ctx: WordContext) -> bool:
    """In practice, a bare "skip" is a command, unless it solves the word."""
    round = Round.get_or_none(channel=ctx.channel.id, activity=PRACTICE.name)
    guess = read_guess(ctx.message.text) if ctx.message else None
    return not (guess and solves(guess.word, round.word)) if round else _is_pausing(ctx)


def _word_command(name: str) -> Callable[[Handler], Handler]:
    return handlers.command(
        name=f"word {name}", aliases=[name], bare="held", unprefixed=_is_no_answer
    )


@_word_command("shuffle")
def shuffle(ctx: WordContext) -> None:
    """Put the practice word's letters in a new order."""
    _shuffle(ctx, round := _practice_word(ctx))
    play.CARD.move_down(ctx, round, ctx.reply)


@_word_command("skip")
def skip(ctx: WordContext) -> None:
    """Give up on the practice word, and get another."""
    round = _practice_word(ctx)
    _check_may_give_up(ctx, round)
    ctx.reply(md("⏭️ {}", play.call_off(ctx)), play.tell_meaning(round))
    run = _run(ctx)
    run.member = ctx.member.id
    _set_word(ctx, run)


@_word_command("stop")
def stop(ctx: WordContext) -> None:
    """End the practice in this channel."""
    bans.refuse_banned(ctx)
    _check_may_give_up(ctx, None if _is_pausing(ctx) else _practice_word(ctx))
    _finish(ctx, _run(ctx), md("{} stopped the practice. {}", ctx.member, play.call_off(ctx)))


PRACTICE = Practice(abort=stop, leave=stop)


@handlers.button
def another_word(ctx: WordContext) -> None:
    practice(ctx)


@handlers.button
def keep_going(ctx: WordContext) -> None:
    practice(ctx, "nonstop")


@handlers.button(replies="quiet")
def press_shuffle(ctx: WordContext, token: int) -> None:
    _shuffle(ctx, round := buying.still_running(ctx, token))
    play.CARD.refresh(ctx, round)


@handlers.button
def press_skip(ctx: WordContext, token: int) -> None:
    buying.still_running(ctx, token)
    skip(ctx)


@handlers.button
def press_stop(ctx: WordContext, token: int) -> None:
    buying.still_running(ctx, token)
    stop(ctx)


@handlers.timer(raced=True)
def next_practice_word(ctx: WordContext) -> None:
    run = _run(ctx)
    try:
        _set_word(ctx, run)
    except Refused as refusal:
        _finish(ctx, run, refusal.reason)


def _run(ctx: WordContext) -> PracticeRun:
    return PracticeRun.get_or_create(channel=ctx.channel.id, server=ctx.server.id)[0]


def _is_pausing(ctx: WordContext) -> bool:
    return ctx.time_left(next_practice_word) is not None


def _practice_word(ctx: WordContext) -> Round:
    bans.refuse_banned(ctx)
    if round := Round.get_or_none(channel=ctx.channel.id, activity=PRACTICE.name):
        return round
    if _is_pausing(ctx):
        raise Refused(PRACTICE.why_busy(ctx))
    if running := activity.current(ctx):
        raise Refused(md("That is only for practice. {}", running.why_busy(ctx)))
    raise Refused(md("No practice word is in play here. Get one with {}.", typed(ctx, "word")))


def _set_word(ctx: WordContext, run: PracticeRun) -> None:
    drawn = draw_for_practice(ctx.server.id, ctx.random, ctx.now)
    if drawn is None:
        advice = md("A battle brings new ones: {}.", typed(ctx, "wordbattle"))
        raise Refused(md("Every practice word has been retired. {}", advice))
    ctx.cancel(next_practice_word)
    run.is_tried = False
    run.save()
    play.begin(ctx, PRACTICE, drawn, "Practice")


def _shuffle(ctx: WordContext, round: Round) -> None:
    bans.refuse_banned(ctx)
    round.letters = reshuffle(round.letters.lower(), ctx.random, round.word).upper()
    round.save()
    _note_a_try(ctx)


def _note_a_try(ctx: WordContext) -> None:
    if not (run := _run(ctx)).is_tried:
        run.is_tried = True
        run.save()


def _check_may_give_up(ctx: WordContext, round: Round | None) -> None:
    """With no round, the next word is on its way."""
    played = play.elapsed(ctx, round) if round else -(ctx.time_left(next_practice_word) or 0)
    wait, owner = OWN_WORD_SECONDS - played, _run(ctx).member
    if wait > 0 and owner not in (None, ctx.member.id) and not ctx.is_manager:
        why = "{} is practising. You can do that {}."
        raise Refused(md(why, mention(owner), countdown(ctx, wait)))


def _go_on(ctx: WordContext, run: PracticeRun, *news: Markdown) -> None:
    if run.is_nonstop and run.is_tried:
        run.save()
        ctx.reply(*news)
        ctx.after(ctx.settings.pause_seconds, next_practice_word)
    else:
        _finish(ctx, run, *news, "Nobody answered, so practice is over." * run.is_nonstop)


def _finish(ctx: WordContext, run: PracticeRun, *news: str) -> None:
    _clear(ctx)
    ctx.release()
    ctx.reply(
        *news,
        md("-# Words solved: {:,}", run.solved) if run.solved > 1 else "",
        Button("Another word", another_word),
        Button("Keep going", keep_going),
        Button("Spar for gold", "start_sparring", emoji="🤖"),
    )


def _clear(ctx: WordContext) -> None:
    ctx.cancel(next_practice_word)
    PracticeRun.delete_by_id(ctx.channel.id)
