"""This module runs background work in queues that don't wait for each other."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Hashable

from parlorbot.engine.faults import report

Step = Callable[[], Awaitable[object]]


class Lanes:
    """Lanes are named queues of steps. Each runs its steps in order, in a task of its own."""

    def __init__(self) -> None:
        self._queues: dict[Hashable, deque[Step]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def add(self, lane: Hashable, step: Step) -> None:
        if lane not in self._queues:
            self._queues[lane] = deque()
            task = asyncio.create_task(self._run(lane))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._queues[lane].append(step)

    def waiting(self, lane: Hashable = None) -> int:
        """Count the steps that are not done, in one lane or in all."""
        if lane is None:
            return sum(map(len, self._queues.values()))
        return len(self._queues.get(lane, ()))

    async def join(self, lane: Hashable, seconds: float) -> bool:
        """Wait for the steps that a lane has now. False if they take longer than that."""
        if lane not in self._queues:
            return True
        reached = asyncio.get_running_loop().create_future()

        async def arrive() -> None:
            reached.set_result(None)

        self.add(lane, arrive)
        await asyncio.wait([reached], timeout=seconds)
        return reached.done()

    async def drain(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _run(self, lane: Hashable) -> None:
        queue = self._queues[lane]
        try:
            while queue:
                try:
                    await queue[0]()
                except Exception as error:
                    report(error, "sending failed")
                queue.popleft()
        finally:
            del self._queues[lane]
