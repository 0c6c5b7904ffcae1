"""This module tells the time, and notices when someone sets the system's clock."""

import time
from collections.abc import Callable
from typing import NamedTuple

from parlorbot.engine.faults import log

_SMALLEST_JUMP_SECONDS = 0.5


class Moment(NamedTuple):
    """A moment is a Unix time, with how far the system's clock had been moved by then."""

    now: float
    jumped: float

    @property
    def steady(self) -> float:
        return self.now - self.jumped


class Clock:
    """Calling the clock gives the `Moment`. `steady()` never jumps, so it can measure waits."""

    def __init__(
        self, wall: Callable[[], float] = time.time, steady: Callable[[], float] = time.monotonic
    ) -> None:
        self._wall, self.steady = wall, steady
        self._offset = wall() - steady()
        self._jumped = 0.0

    def __call__(self) -> Moment:
        now = self._wall()
        jump = now - self.steady() - self._offset
        self._offset += jump
        if abs(jump) > _SMALLEST_JUMP_SECONDS:
            self._jumped += jump
            log.warning("the system's clock was moved", seconds=round(jump))
        return Moment(now, self._jumped)
