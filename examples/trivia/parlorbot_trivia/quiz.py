"""This module asks a match's questions one by one, and keeps the score."""

import parlorbot as pb
from parlorbot import kit
from parlorbot_trivia.models import TriviaContext, TriviaPlayer, TriviaQuestion, TriviaSeat
from parlorbot_trivia.service import Question

LETTERS = "ABCDE"
PAUSE_SECONDS = 4

handlers = pb.Handlers()
points = kit.Board(handlers, "points", TriviaPlayer.points)


def begin(ctx: TriviaContext, questions: list[Question]) -> None:
    for number, (text, right, wrong) in enumerate(questions, 1):
        answers = ctx.random.sample([right, *wrong], 1 + len(wrong))
        if set(answers) == {"True", "False"}:
            answers = ["True", "False"]
        TriviaQuestion.create(
            server=ctx.server.id,
            match=ctx.match_id,
            heading=f"Question {number} of {len(questions)}",
            text=text,
            answers="\n".join(answers),
            right=answers.index(right),
        )
    ask(ctx)


def being_asked(ctx: TriviaContext) -> TriviaQuestion | None:
    return None if ctx.time_left(reveal) is None else TriviaQuestion.next_in(ctx)


def draw(ctx: TriviaContext, question: TriviaQuestion) -> list[pb.Part]:
    # The answers are in the text, since a phone cuts a long label short.
    answers = list(zip(LETTERS, question.answers.split("\n"), strict=False))
    waiting = [seat for seat in TriviaSeat.of(ctx) if seat.choice is None]
    ends = kit.countdown(ctx, ctx.time_left(reveal) or 0)
    return [
        pb.md("**{}**\n{}", question.heading, question.text),
        *(pb.md("**{}** · {}", letter, text) for letter, text in answers),
        pb.md("-# Waiting for {}. Time is up {}.", kit.listing(waiting), ends),
        *(pb.Button(it, answer, question.id, LETTERS.index(it)) for it, _ in answers),
    ]


card = kit.Card(handlers, "question", being_asked, draw)


@handlers.timer
def ask(ctx: TriviaContext) -> None:
    ctx.after(ctx.settings.seconds, reveal)
    if question := being_asked(ctx):
        card.show(ctx, question)


@handlers.button
def answer(ctx: TriviaContext, question_id: int, choice: int) -> None:
    if not (seat := TriviaSeat.find(ctx, ctx.member.id)):
        raise pb.Refused(pb.md("You aren't in this quiz. Start your own with `/trivia start`."))
    if not (question := being_asked(ctx)) or question.id != question_id:
        raise pb.Refused("Time is up for that question. Try the next one!")
    if seat.choice is not None:
        raise pb.Refused(f"You chose {LETTERS[seat.choice]}, and that is final.")
    seat.choice = choice
    seat.save()
    update(ctx)


@handlers.on_resume
def update(ctx: TriviaContext) -> None:
    """Show who is yet to answer and how long they have, or the answer if nobody is."""
    if not (question := being_asked(ctx)):
        return
    if any(seat.choice is None for seat in TriviaSeat.of(ctx)):
        card.refresh(ctx, question)
    else:
        ctx.cancel(reveal)
        reveal(ctx)


@handlers.timer(raced=True)
def reveal(ctx: TriviaContext) -> None:
    question, seats = TriviaQuestion.next_in(ctx), TriviaSeat.of(ctx)
    assert question, "the clock runs only while there is one"
    correct = [seat for seat in seats if seat.choice == question.right]
    for seat in seats:
        seat.score, seat.choice = seat.score + (seat in correct), None
        seat.save()
    card.retire(
        ctx,
        pb.md("**{}**\n{}", question.heading, question.text),
        pb.md("✅ The answer is **{}**.", question.answers.split("\n")[question.right]),
        pb.md("{} got it right.", kit.listing(correct) if correct else "Nobody"),
    )
    question.delete_instance()
    if TriviaQuestion.next_in(ctx):
        ctx.after(PAUSE_SECONDS, ask)
    else:
        finish(ctx, seats)


def finish(ctx: TriviaContext, seats: list[TriviaSeat]) -> None:
    ranked = sorted(seats, key=lambda seat: -seat.score)
    winners = [seat for seat in ranked if seat.score == ranked[0].score > 0]
    verdict = "🏆 {} wins!" if len(winners) == 1 else "🏆 {} share the win!"
    for seat in seats:
        points.add(ctx, seat.member, seat.score)
    TriviaSeat.end_match(ctx)  # first, so that the button outlives the match
    ctx.post(
        pb.md(verdict, kit.listing(winners)) if winners else "Nobody scored this time.",
        *(kit.dotted(seat.mention, kit.count(seat.score, "point")) for seat in ranked),
        pb.Button("Play again", "start"),
    )
