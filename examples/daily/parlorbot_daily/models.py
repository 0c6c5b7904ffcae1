"""These tables belong to no server, so that a word and a grid are the same in all of them."""

from peewee import BooleanField, CompositeKey, DateField, TextField

import parlorbot as pb
from parlorbot_daily.rules import TRIES


class Puzzle(pb.GlobalModel):
    """A puzzle is one date's word. It is not in `Grid`, which a player can export."""

    day = DateField(primary_key=True)
    word = TextField()

    class Meta:
        table_name = "daily_puzzle"


class Grid(pb.GlobalModel):
    """A grid has one player's guesses at one date's word."""

    member = pb.MemberField()
    day = DateField()
    guesses = TextField(default="")
    solved = BooleanField(default=False)

    class Meta:
        table_name = "daily_grid"
        primary_key = CompositeKey("member", "day")

    @property
    def words(self) -> list[str]:
        return self.guesses.split()

    @property
    def is_over(self) -> bool:
        return self.solved or len(self.words) == TRIES
