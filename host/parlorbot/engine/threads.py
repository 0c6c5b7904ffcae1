"""This module runs the engine off the event loop, so that a slow game can't stall the gateway."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Protocol

from parlorbot.engine.faults import report

Work = Callable[[], Callable[[], None]]
"""Work runs on the engine's thread, and what it returns is then called on the event loop."""


class Runner(Protocol):
    """A runner does the engine's work one piece at a time, and each server's in order."""

    def run(self, server_id: int, work: Work) -> None: ...


class EngineThread:
    """This runner takes servers in turn. Unlike an executor, it can't keep the process alive.

    The loop hands over all that came at once, and stands still for up to `patience` seconds while
    that is done. Two busy threads would trade Python's lock at every query, which costs more than
    the query.
    """

    def __init__(self, patience: float = 0) -> None:
        self._loop, self._patience = asyncio.get_running_loop(), patience
        self._arrived: list[tuple[int, Work]] = []
        self._batches: SimpleQueue[list[tuple[int, Work]]] = SimpleQueue()
        self._results: deque[Callable[[], None]] = deque()
        self._fell_idle: SimpleQueue[None] = SimpleQueue()
        self._is_awaited = self._is_held_up = False
        threading.Thread(target=self._serve, name="engine", daemon=True).start()

    def run(self, server_id: int, work: Work) -> None:
        if not self._arrived:
            self._loop.call_soon(self._hand_over)
        self._arrived.append((server_id, work))

    def finish(self, tidy_up: Callable[[], object]) -> asyncio.Future[None]:
        done = self._loop.create_future()

        def work() -> Callable[[], None]:
            tidy_up()
            return lambda: done.set_result(None)

        self.run(0, work)
        return done

    # On the event loop

    def _hand_over(self) -> None:
        batch, self._arrived = self._arrived, []
        self._is_awaited = bool(self._patience) and not self._is_held_up
        self._batches.put(batch)
        if self._is_awaited:
            with suppress(Empty):
                self._fell_idle.get(timeout=self._patience)
            # If nothing got done, a game is slow, and isn't waited for again.
            self._is_awaited, self._is_held_up = False, True
            self._take_results()

    def _take_results(self) -> None:
        while self._results:
            self._is_held_up = False
            try:
                self._results.popleft()()
            except Exception as error:
                report(error, "background work failed")

    # On the engine's thread

    def _serve(self) -> None:
        waiting: dict[int, deque[Work]] = {}
        turns: deque[int] = deque()

        def take_batch() -> None:
            for server_id, work in self._batches.get():
                if server_id not in waiting:
                    waiting[server_id] = deque()
                    turns.append(server_id)
                waiting[server_id].append(work)

        while True:
            if not turns:
                take_batch()
            server_id = turns.popleft()
            self._results.append(waiting[server_id].popleft()())
            while not self._batches.empty():
                take_batch()
            if waiting[server_id]:
                turns.append(server_id)  # behind those that came meanwhile
            else:
                del waiting[server_id]
            self._tell_loop(is_idle=not turns)

    def _tell_loop(self, is_idle: bool) -> None:
        if not self._is_awaited:
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self._take_results)
        elif is_idle:
            self._fell_idle.put(None)
