"""This module has practice."""

from parlorbot import Button, Handlers, Markdown, Refused, md
from parlorbot.kit import count, countdown, typed
from parlorbot_wordbattle.models import Round
from parlorbot_wordbattle.records import bans, characters, scores, words
from parlorbot_wordbattle.rounds import activity, play
from parlorbot_wordbattle.rules.puzzles import Guess
from parlorbot_wordbattle.settings import WordContext

handlers = Handlers()


class Practice(activity.Activity):
    """Practice is one round that anyone may win."""

    name = "practice"

    def is_here(self, ctx: WordContext) -> bool:
        return bool(Round.get_or_none(channel=ctx.channel.id, activity=self.name))

    def why_busy(self, ctx: WordContext) -> str:
        round = Round.get_by_id(ctx.channel.id)
        ends = countdown(ctx, round.seconds - play.elapsed(ctx, round))
        return md(
            "A practice word is in play: **{}**. Solve it, or it ends {}.", round.letters, ends
        )

    def answered(self, ctx: WordContext, round: Round, guess: Guess) -> None:
        if bans.is_banned(ctx, ctx.member):
            return
        server, member, seconds = ctx.server.id, ctx.member.id, play.solving_time(ctx, round)
        play.end(ctx, round)
        scores.PRACTICE.add(ctx, member, round.value)
        total = characters.find(server, member).practice_points
        reward = md("**+{}** ({:,} in all)", count(round.value, "practice point"), total)
        _close(ctx, play.tell_solve(ctx, guess, seconds, reward), play.tell_meaning(round, guess))

    def timed_out(self, ctx: WordContext, round: Round) -> None:
        _close(ctx, play.tell_timeout(round))

    def stop(self, ctx: WordContext) -> None:
        ctx.post(md("Practice was stopped. {}", play.call_off(ctx)))


PRACTICE = Practice()


@handlers.command(aliases=["word"], bare="aliases")
def practice(ctx: WordContext) -> None:
    """Unscramble one word, for practice points. Anyone may answer."""
    bans.refuse_banned(ctx)
    activity.claim(ctx)
    drawn = words.draw_for_practice(ctx.server.id, ctx.random, ctx.now)
    if drawn is None:
        advice = md("A battle brings new ones: {}.", typed(ctx, "wordbattle"))
        raise Refused(md("Every practice word has been retired. {}", advice))
    play.begin(ctx, PRACTICE, drawn, "Practice")


@handlers.button
def another_word(ctx: WordContext) -> None:
    practice(ctx)


def _close(ctx: WordContext, *news: Markdown) -> None:
    ctx.release()
    ctx.reply(*news, Button("Another word", another_word))
