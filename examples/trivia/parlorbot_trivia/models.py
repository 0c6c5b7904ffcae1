"""These are Trivia's settings and tables."""

from dataclasses import dataclass
from typing import Annotated

from peewee import AutoField, BigIntegerField, IntegerField, TextField

import parlorbot as pb
from parlorbot import kit


@dataclass(frozen=True, kw_only=True)
class TriviaSettings(pb.Settings):
    url: str = pb.setting("", "The address of the question service.", operator=True)
    api_key: str = pb.setting("", "A key for the service, if it needs one.", secret=True)
    questions: Annotated[int, pb.Range(1, 20)] = pb.setting(5, "How many questions a quiz has.")
    seconds: Annotated[int, pb.Range(5, 120)] = pb.setting(20, "Seconds to answer a question.")


TriviaContext = pb.Context[TriviaSettings]


class TriviaQuestion(pb.Model):
    """A question is stored from the fetch until its answer is shown."""

    id = AutoField()
    server = pb.ServerField()
    match = BigIntegerField(index=True)
    heading = TextField()
    text = TextField()
    answers = TextField()  # one on each line
    right = IntegerField()

    @classmethod
    def next_in(cls, ctx: pb.Context) -> "TriviaQuestion | None":
        return next(iter(cls.select().where(cls.match == ctx.match_id).order_by(cls.id)), None)


class TriviaSeat(kit.Seat):
    score = IntegerField(default=0)
    choice = IntegerField(null=True)

    @classmethod
    def end_match(cls, ctx: pb.Context) -> None:
        TriviaQuestion.delete().where(TriviaQuestion.match == ctx.match_id).execute()
        super().end_match(ctx)


class TriviaPlayer(pb.Model):
    """A player's row has their total over all quizzes."""

    server = pb.ServerField()
    member = pb.MemberField()
    points = IntegerField(default=0)

    class Meta:
        indexes = ((("server", "member"), True),)
