"""This module runs the engine off the event loop, so that a slow game can't stall the gateway."""

import asyncio
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, Protocol, TypeVar, TypeVarTuple

from parlorbot.engine.engine import Engine, Outcome
from parlorbot.engine.events import Event

T = TypeVar("T")
Args = TypeVarTuple("Args")
Done = Callable[[Outcome], None]


class Runner(Protocol):
    """A runner does the engine's work one piece at a time."""

    def run(self, work: Callable[[], Callable[[], None]]) -> None:
        """Do `work` in its turn, and then call what it returns on the event loop."""


class EngineThread:
    """This runner's thread, unlike an executor's, can't keep the process alive if a game hangs."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[Callable[[], Callable[[], None]]] = SimpleQueue()
        threading.Thread(target=self._work, name="engine", daemon=True).start()

    def run(self, work: Callable[[], Callable[[], None]]) -> None:
        self._queue.put(work)

    def finish(self, tidy_up: Callable[[], object]) -> asyncio.Future[None]:
        done = self._loop.create_future()

        def work() -> Callable[[], None]:
            tidy_up()
            return lambda: done.set_result(None)

        self.run(work)
        return done

    def _work(self) -> None:
        while True:
            finish = self._queue.get()()
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(finish)


@dataclass
class _Hold:
    """A hold keeps a server's events back while its missed messages are fetched."""

    depth: int = 0
    first: list[tuple[Event, Done]] = field(default_factory=list)
    then: list[tuple[Event, Done]] = field(default_factory=list)


@dataclass(eq=False)
class Worker:
    """The worker queues each server's events in order, and asks for a tick when a timer is due."""

    engine: Engine
    _runners: Sequence[Runner]
    clock: Callable[[], float]
    _on_timer: Callable[[int], None]
    """This is called with a server's id when that needs a tick."""

    def __post_init__(self) -> None:
        self.waiting: Counter[int] = Counter()
        """This counts the events that each server has in the queue."""
        self._loop = asyncio.get_running_loop()
        self._holds: dict[int, _Hold] = {}
        self._alarms: dict[int, tuple[float, asyncio.TimerHandle]] = {}

    def wants(self, server_id: int, channel_id: int, text: str = "") -> bool:
        # An event still in the queue may be about to claim this very channel.
        return server_id in self.waiting or self.engine.wants(server_id, channel_id, text)

    def submit(self, event: Event, done: Done) -> None:
        """Queue an event. It is judged by the time it arrived, however long the queue is."""
        self.waiting[event.server.id] += 1
        if hold := self._holds.get(event.server.id):
            hold.then.append((event, done))
        else:
            self._start(event, done)

    def call(
        self, server_id: int, function: Callable[[*Args], T], *args: *Args
    ) -> asyncio.Future[T]:
        """Run anything else that uses the database, in turn with that server's events."""
        future = self._loop.create_future()

        def settle(setter: Callable[[Any], None], value: object) -> Callable[[], None]:
            return lambda: None if future.done() else setter(value)

        def work() -> Callable[[], None]:
            try:
                return settle(future.set_result, function(*args))
            except Exception as error:
                return settle(future.set_exception, error)

        self._runner(server_id).run(work)
        return future

    def hold(self, server_id: int) -> None:
        """Keep the server's events back until `release`."""
        self._holds.setdefault(server_id, _Hold()).depth += 1

    def is_held(self, server_id: int) -> bool:
        return server_id in self._holds

    def release(self, server_id: int, first: Sequence[tuple[Event, Done]]) -> None:
        hold = self._holds[server_id]
        hold.first += first
        hold.depth -= 1
        self.waiting[server_id] += len(first)
        if not hold.depth:
            del self._holds[server_id]
            for event, done in hold.first + hold.then:
                self._start(event, done)

    def _runner(self, server_id: int) -> Runner:
        # Not by the id's time bits alone, which Discord's sharding has already sorted by.
        return self._runners[server_id % 8191 % len(self._runners)]

    def _start(self, event: Event, done: Done) -> None:
        now = self.clock()

        def work() -> Callable[[], None]:
            outcome = self.engine.handle(event, now)
            return lambda: self._finish(outcome, done)

        self._runner(event.server.id).run(work)

    def _finish(self, outcome: Outcome, done: Done) -> None:
        server_id = outcome.server.id
        self.waiting[server_id] -= 1
        if not self.waiting[server_id]:
            del self.waiting[server_id]
        self._set_alarm(server_id, outcome.wake_at)
        done(outcome)

    def _set_alarm(self, server_id: int, wake_at: float | None) -> None:
        if alarm := self._alarms.get(server_id):
            if alarm[0] == wake_at:
                return
            self._alarms.pop(server_id)[1].cancel()
        if wake_at is not None:
            handle = self._loop.call_later(wake_at - self.clock(), self._on_alarm, server_id)
            self._alarms[server_id] = wake_at, handle

    def _on_alarm(self, server_id: int) -> None:
        del self._alarms[server_id]
        self._on_timer(server_id)
