"""This module runs games' slow work, each piece on a thread of its own."""

import asyncio
import inspect
import threading
from collections.abc import Callable, Hashable
from contextlib import AsyncExitStack, suppress
from weakref import WeakSet, WeakValueDictionary

from parlorbot.api import GameError, Result
from parlorbot.engine.effects import Run
from parlorbot.engine.timers import TimerId
from parlorbot.engine.worker import Worker
from parlorbot.storage.model import database

MOST_IN_A_SERVER, MOST_IN_ALL = 4, 32
"""A game has this many pieces of work running at once. Others wait, within their timeouts."""


def start_thread(target: Callable[[], None], timeout: float) -> None:
    """Start a thread that can't keep the process alive, unlike an executor's."""
    threading.Thread(target=target, name="slow work", daemon=True).start()


class SlowWork:
    """This starts work, and hands its result to the timer that waits for it."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._limits: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[None]] = set()
        self._waited_for: WeakSet[asyncio.Task[None]] = WeakSet()
        self.start_thread = start_thread

    def start(self, server_id: int, run: Run) -> None:
        self._tasks.add(task := asyncio.create_task(self._see_through(server_id, run)))
        task.add_done_callback(self._tasks.discard)

    async def wait(self, seconds: float) -> bool:
        """Wait for the work that is running, but for none twice. False if there was none."""
        if new := self._tasks.difference(self._waited_for):
            self._waited_for |= new
            await asyncio.wait(new, timeout=seconds)
        return bool(new)

    async def _see_through(self, server_id: int, run: Run) -> None:
        loop, engine = asyncio.get_running_loop(), self._worker.engine
        timer_id = TimerId(run.channel_id, run.game, run.name, run.timer_key)
        done: asyncio.Future[Result] = loop.create_future()

        def work() -> None:
            result = _result_of(run)
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(lambda: None if done.done() else done.set_result(result))

        limits = {(run.game, server_id): MOST_IN_A_SERVER, run.game: MOST_IN_ALL}
        # A thread can't be stopped, so one that overruns keeps its turn until it ends.
        async with AsyncExitStack() as turns:
            try:
                async with asyncio.timeout(run.timeout):
                    for key, most in limits.items():
                        limit = self._limits.setdefault(key, asyncio.Semaphore(most))
                        await turns.enter_async_context(limit)
            except TimeoutError:  # which its timer reports
                return
            self.start_thread(work, run.timeout)
            result = await done
        await self._worker.call(server_id, engine.give_result, server_id, timer_id, result)
        self._worker.tick(server_id)


def _result_of(run: Run) -> Result:
    try:
        value = run.work()
        if inspect.iscoroutine(value):  # on a loop of its own, where blocking holds up nobody
            value = asyncio.run(asyncio.wait_for(value, run.timeout))
        result = Result(value)
    except BaseException as error:
        result = Result(error=error)
    if database.close():
        return Result(error=GameError("Slow work can't use tables. Do that in its handler."))
    return result
