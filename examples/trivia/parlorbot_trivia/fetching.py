"""This module gets a match's questions, and lets its players try again if that fails."""

import parlorbot as pb
from parlorbot import kit
from parlorbot_trivia import quiz, service
from parlorbot_trivia.models import TriviaContext, TriviaSeat

TIMEOUT_SECONDS = 10
RETRY_SECONDS = 300
KEY = "fetch"

handlers = pb.Handlers()


def begin(ctx: TriviaContext) -> None:
    seats = TriviaSeat.of(ctx)
    text = pb.md("🧠 Get ready for Trivia, {}!", kit.listing(seats))
    ctx.post(text, "I'm fetching the questions…", key=KEY, ping=[seat.member for seat in seats])
    fetch(ctx)


def fetch(ctx: TriviaContext) -> None:
    wanted = ctx.settings.url, ctx.settings.api_key, ctx.settings.questions
    ctx.run(service.fetch, *wanted, then=fetched, timeout=TIMEOUT_SECONDS)


@handlers.result
def fetched(ctx: TriviaContext, result: pb.Result) -> None:
    if result.error is None:
        ctx.edit(KEY, "🧠 Trivia is on! Each right answer is worth a point.")
        quiz.begin(ctx, result.value)
        return
    why = explain(result.error)
    # Only the error's kind, since its text may quote the address, and a token in it.
    ctx.logger.warning("no questions", why=why, error=type(result.error).__name__)
    ctx.after(RETRY_SECONDS, give_up)
    ctx.edit(
        KEY,
        pb.md("😕 {} You're all still in, so wait a moment and tap **Try again**.", why),
        pb.Button("Try again", try_again, style="primary"),
        pb.Button("Cancel", cancel),
    )


def explain(error: BaseException) -> str:
    match error:
        case service.ServiceError():
            return str(error)
        case TimeoutError():
            return "The question service took too long to answer."
        case InterruptedError():
            return "I was restarted while I fetched the questions."
    return "I couldn't reach the question service."


def check_may_choose(ctx: TriviaContext) -> None:
    if not TriviaSeat.find(ctx, ctx.member.id):
        raise pb.Refused(pb.md("You aren't in this quiz. Start your own with `/trivia start`."))
    if ctx.time_left(give_up) is None:
        raise pb.Refused("Someone has asked me to try again already. Get ready!")


@handlers.button
def try_again(ctx: TriviaContext) -> None:
    check_may_choose(ctx)
    ctx.cancel(give_up)
    ctx.update("I'm fetching the questions again…")
    fetch(ctx)


@handlers.button
def cancel(ctx: TriviaContext) -> None:
    check_may_choose(ctx)
    give_up(ctx)


@handlers.timer
def give_up(ctx: TriviaContext) -> None:
    ctx.edit(KEY, pb.md("I got no questions, so this quiz is off. Try `/trivia start` later."))
    TriviaSeat.end_match(ctx)
