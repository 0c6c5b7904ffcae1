"""This module knows what each channel is busy with."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from parlorbot import Button, Embed, Refused
from parlorbot_wordbattle.models import Round
from parlorbot_wordbattle.rules.puzzles import Guess
from parlorbot_wordbattle.settings import WordContext


class Activity(ABC):
    """An activity is what a round belongs to. It decides all but the word and the clock."""

    name: str
    """Stored with its rounds."""
    pays_points = True

    def __init__(self, **commands: Callable[[WordContext], None]) -> None:
        self.commands = commands
        """Its own `join`, `leave` and so on, which in its channel stand in for a battle's."""

    @abstractmethod
    def is_here(self, ctx: WordContext) -> bool:
        """Whether it is going on in this channel."""

    @abstractmethod
    def why_busy(self, ctx: WordContext) -> str:
        """Said to someone who tries to start something else in the channel."""

    def may_answer(self, ctx: WordContext) -> bool:
        """Whether the member's answer would count now."""
        return True

    def answered(self, ctx: WordContext, round: Round, guess: Guess) -> None:
        """Someone typed the word. The round goes on unless this ends it."""

    def timed_out(self, ctx: WordContext, round: Round) -> None:
        """Nobody found the word, and the round has ended."""

    @abstractmethod
    def stop(self, ctx: WordContext) -> None:
        """The game was switched off or lost the channel: settle up, and keep no rows."""

    def is_gathering(self, ctx: WordContext) -> bool:
        """Whether it is waiting here for people to join. Chat asks this, so make no query."""
        return False

    def heard_gathering(self, ctx: WordContext) -> None:
        """Someone has chatted while it `is_gathering`."""

    def make_way(self, ctx: WordContext) -> bool:
        """End, if that loses little, and keep the channel for something new. True if it did."""
        return False

    def missed(self, ctx: WordContext, round: Round, guess: Guess) -> None:
        """Someone typed a wrong word."""

    def given_away(self, ctx: WordContext) -> None:
        """Someone wrote the word in chat, where it is no guess."""

    def check_buyer(self, ctx: WordContext) -> None:
        """Raise `Refused` if the member may not buy this round's clues."""

    def sold_clue(self, ctx: WordContext, price: int) -> None:
        """The member has paid for a clue."""

    def board(self, ctx: WordContext, round: Round) -> Sequence[str | Embed | Button]:
        """Shown under the puzzle."""
        return ()

    def show_between_rounds(self, ctx: WordContext) -> None:
        """Post where things stand, on request or after a restart."""

    def withdraw(self, ctx: WordContext, member_id: int, *, erased: bool) -> None:
        """Go on without a member: one who is banned, or `erased` by a wipe or at their wish."""


ACTIVITIES: dict[str, Activity] = {}
"""`game.py` lists these."""


def current(ctx: WordContext) -> Activity | None:
    if not ctx.holds_channel:
        return None
    return next((each for each in ACTIVITIES.values() if each.is_here(ctx)), None)


def is_gathering(ctx: WordContext) -> bool:
    return any(each.is_gathering(ctx) for each in ACTIVITIES.values())


def hand_over(ctx: WordContext, command: str) -> bool:
    """Run the command of that name that the channel's activity has, and say whether it had one."""
    running = current(ctx)
    if running is None or command not in running.commands:
        return False
    running.commands[command](ctx)
    return True


def claim(ctx: WordContext) -> None:
    """Take the channel for something new."""
    if (running := current(ctx)) and not running.make_way(ctx):
        raise Refused(running.why_busy(ctx))
    ctx.claim()
