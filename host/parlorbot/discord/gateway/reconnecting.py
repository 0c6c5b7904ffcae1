"""This module decides how long to wait before connecting to the gateway again."""

import time
from collections import Counter
from collections.abc import Callable

from parlorbot.engine.faults import log

LONGEST_PAUSE_SECONDS = 30
TRIES_TO_RESUME = 8
"""After this many in a row, a new session is started: the old one's address may be gone."""

_DAY = 24 * 3600
_IDENTIFIES_A_DAY = 500  # of Discord's 1,000, for the whole bot
_IDENTIFIES_AT_ONCE = 5  # for each shard
_SPARE_IDENTIFIES = 20  # for the operator's restarts


class Reconnecting:
    """This keeps the pauses short, but never spends the day's identifies: that resets the token."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._tries: Counter[int] = Counter()
        self._tried_at: dict[int, float] = {}
        self._paid_off_at: dict[int, float] = {}
        self.set_allowance(1000, 1000, _DAY, 1)

    def set_allowance(self, left: int, total: int, renewed_in: float, shard_count: int) -> None:
        """Take what Discord said of the bot's identifies at the start."""
        self._left, self._total, self._renewed_at = left, total, self._now() + renewed_in
        self._cost = _DAY / _IDENTIFIES_A_DAY * shard_count * 1000 / max(total, 1000)

    def identified(self, shard: int) -> None:
        now = self._now()
        if now >= self._renewed_at:
            self._left, self._renewed_at = self._total, now + _DAY
        self._left -= 1
        self._paid_off_at[shard] = max(self._paid_off_at.get(shard, now), now) + self._cost

    def connected(self, shard: int) -> None:
        del self._tries[shard]

    def plan(self, shard: int, can_resume: bool) -> tuple[float, bool]:
        """Get the seconds to wait before the next try, and whether that is to resume."""
        now, tries = self._now(), self._tries[shard]
        is_hasty = now - self._tried_at.get(shard, now - _DAY) < 1
        pause: float = min(2 ** (tries - 1), LONGEST_PAUSE_SECONDS) if tries else int(is_hasty)
        resume = can_resume and tries < TRIES_TO_RESUME
        if not resume:
            pause = max(pause, self._pause_to_identify(shard, now))
        if tries or pause > LONGEST_PAUSE_SECONDS:
            log.warning("not connected to Discord", shard=shard, next_try_in=round(pause))
        self._tries[shard], self._tried_at[shard] = tries + 1, now + pause
        return pause, resume

    def _pause_to_identify(self, shard: int, now: float) -> float:
        if self._left <= _SPARE_IDENTIFIES and now < self._renewed_at:
            return self._renewed_at - now
        return self._paid_off_at.get(shard, now) - now - self._cost * (_IDENTIFIES_AT_ONCE - 1)
