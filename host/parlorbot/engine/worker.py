"""Runs the engine off the event loop, one event at a time, in the order they arrived."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor
from typing import TypeVar, TypeVarTuple

from parlorbot.engine.engine import Engine, Outcome
from parlorbot.engine.events import Event

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Worker:
    def __init__(
        self,
        engine: Engine,
        executor: Executor,
        clock: Callable[[], float],
        on_timer: Callable[[int], None],
    ) -> None:
        """`executor` has one thread. `on_timer(server_id)` is called when a server needs a tick."""
        self.engine = engine
        self.clock = clock
        self._executor = executor
        self._on_timer = on_timer
        self._waiting: Counter[int] = Counter()
        self._alarms: dict[int, asyncio.TimerHandle] = {}

    def wants(self, server_id: int, channel_id: int, text: str = "") -> bool:
        # An event still in the queue may be about to claim this very channel.
        return server_id in self._waiting or self.engine.wants(server_id, channel_id, text)

    def submit(self, event: Event) -> asyncio.Future[Outcome]:
        """Queue an event. It is judged by the time it arrived, however long the queue is."""
        self._waiting[event.server.id] += 1
        future = self.call(self.engine.handle, event, self.clock())
        future.add_done_callback(lambda done: self._finished(event.server.id, done))
        return future

    def call(self, function: Callable[[*Args], T], *args: *Args) -> asyncio.Future[T]:
        """Run anything else that uses the database."""
        return asyncio.get_running_loop().run_in_executor(self._executor, function, *args)

    def _finished(self, server_id: int, done: asyncio.Future[Outcome]) -> None:
        self._waiting[server_id] -= 1
        if not self._waiting[server_id]:
            del self._waiting[server_id]
        if alarm := self._alarms.pop(server_id, None):
            alarm.cancel()
        if not done.cancelled() and (wake_at := done.result().wake_at) is not None:
            self._alarms[server_id] = asyncio.get_running_loop().call_later(
                wake_at - self.clock(), self._on_timer, server_id
            )
