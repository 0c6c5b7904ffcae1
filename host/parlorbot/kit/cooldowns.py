"""These classes limit how often something may be done."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from parlorbot import Context, Handlers, Refused, md, tr
from parlorbot.kit.text import duration


class Cooldown:
    """A cooldown is a wait in one channel, which outlasts a restart and needs no table.

    It is stored as a timer called `name`, so keep that name, and expect `on_stop` in a channel
    where one is running. A `key`, such as a member's id, gives each their own wait.
    """

    def __init__(self, handlers: Handlers, name: str) -> None:
        def over(ctx: Context) -> None:
            """Only the waiting matters."""

        over.__name__ = name
        self._timer = handlers.timer(over)

    def left(self, ctx: Context, key: object = "") -> float:
        """Get the seconds that are left to wait, or 0."""
        return ctx.time_left(self._timer, key=str(key)) or 0

    def start(self, ctx: Context, seconds: float, key: object = "") -> None:
        """Start the wait afresh."""
        if seconds:
            ctx.after(seconds, self._timer, key=str(key))

    def use(self, ctx: Context, seconds: float, key: object = "") -> None:
        """Start the wait, or if it is still running, raise `Refused` to say for how long."""
        if left := self.left(ctx, key):
            why = tr("That was too soon. Try again in {duration}.")
            raise Refused(md(why, duration=duration(math.ceil(left))))
        self.start(ctx, seconds, key)


@dataclass(frozen=True)
class RateLimit:
    """A rate limit allows so many `times` within any `seconds`, judged by times that you store."""

    times: int
    seconds: float

    def is_reached(self, moments: Iterable[float], now: float) -> bool:
        """True if as many of these moments as the limit allows lie within it."""
        return sum(0 <= now - each < self.seconds for each in moments) >= self.times
