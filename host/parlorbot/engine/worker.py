"""This module queues events for the engine, and wakes it when a timer is due."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from parlorbot.engine.clock import Clock
from parlorbot.engine.engine import Engine
from parlorbot.engine.events import Event
from parlorbot.engine.faults import log
from parlorbot.engine.outcome import Outcome
from parlorbot.engine.threads import Runner

T = TypeVar("T")
Args = TypeVarTuple("Args")

LONG_WAIT_SECONDS = 2
_NOTED_SECONDS = 30


@dataclass(eq=False)
class Worker:
    """The worker queues each server's events in order, and asks for a tick when a timer is due."""

    engine: Engine
    _runners: Sequence[Runner]
    clock: Clock
    tick: Callable[[int], None]
    """This is called with a server's id when that needs a tick."""

    def __post_init__(self) -> None:
        self.waiting: Counter[int] = Counter()
        """This counts the events that each server has in the queue."""
        self.waits, self.seconds_waited = 0, 0.0
        """These count what players have done, and how long it has waited for the engine in all."""
        self._long_wait_at = -float("inf")
        self._loop = asyncio.get_running_loop()
        self._alarms: dict[int, tuple[float, asyncio.TimerHandle]] = {}

    @property
    def is_slow(self) -> bool:
        """True if a player has had a long wait lately."""
        return time.monotonic() - self._long_wait_at < _NOTED_SECONDS

    def wants(self, server_id: int, channel_id: int, text: str = "") -> bool:
        # An event still in the queue may be about to claim this very channel.
        return server_id in self.waiting or self.engine.wants(server_id, channel_id, text)

    def submit(self, event: Event, done: Callable[[Outcome], None]) -> None:
        """Queue an event. It is judged by the time it arrived, however long the queue is."""
        server_id, moment, queued_at = event.server.id, self.clock(), time.monotonic()
        self.waiting[server_id] += 1

        def work() -> Callable[[], None]:
            waited = time.monotonic() - queued_at
            outcome = self.engine.handle(event, moment)
            return lambda: finish(outcome, waited)

        def finish(outcome: Outcome, waited: float) -> None:
            self.waiting[server_id] -= 1
            if not self.waiting[server_id]:
                del self.waiting[server_id]
            if (origin := getattr(event, "origin", None)) and not origin.in_burst:
                self._note_wait(server_id, waited)
            self._set_alarm(server_id, outcome.wake_at and outcome.wake_at - moment.jumped)
            done(outcome)

        self._runner(server_id).run(server_id, work)

    def call(
        self, server_id: int, function: Callable[[*Args], T], *args: *Args
    ) -> asyncio.Future[T]:
        """Run anything else that uses the database, in turn with that server's events."""
        return self._call(server_id, server_id, partial(function, *args))

    def call_at_leisure(
        self, server_id: int, function: Callable[[*Args], T], *args: *Args
    ) -> asyncio.Future[T]:
        """Run something that nobody waits for. All such work shares one turn, with no server's."""
        return self._call(server_id, 0, partial(function, *args))

    def _call(self, server_id: int, turn: int, function: Callable[[], T]) -> asyncio.Future[T]:
        future = self._loop.create_future()

        def settle(setter: Callable[[Any], None], value: object) -> None:
            if not future.done():
                setter(value)
            if server_id in self.engine.host.watchdog.slow_calls:  # an event charges for them
                self.tick(server_id)

        def work() -> Callable[[], None]:
            try:
                return partial(settle, future.set_result, function())
            except Exception as error:
                return partial(settle, future.set_exception, error)

        self._runner(server_id).run(turn, work)
        return future

    def _runner(self, server_id: int) -> Runner:
        # A tuple's hash mixes all of the id's bits. Discord's sharding has sorted by some of them.
        return self._runners[hash((server_id,)) % len(self._runners)]

    def _note_wait(self, server_id: int, seconds: float) -> None:
        self.waits, self.seconds_waited = self.waits + 1, self.seconds_waited + seconds
        if seconds > LONG_WAIT_SECONDS and not self.is_slow:
            self._long_wait_at = time.monotonic()
            log.warning("events are waiting", seconds=round(seconds, 1), server=server_id)

    def _set_alarm(self, server_id: int, steady_time: float | None) -> None:
        if alarm := self._alarms.get(server_id):
            if alarm[0] == steady_time:
                return
            self._alarms.pop(server_id)[1].cancel()
        if steady_time is not None:
            delay = steady_time - self.clock().steady
            handle = self._loop.call_later(delay, self._on_alarm, server_id)
            self._alarms[server_id] = steady_time, handle

    def _on_alarm(self, server_id: int) -> None:
        del self._alarms[server_id]
        self.tick(server_id)
