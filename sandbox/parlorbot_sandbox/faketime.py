"""This event loop and runner work only when told to, so that no test sleeps or races."""

import asyncio
import selectors
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVarTuple

Args = TypeVarTuple("Args")

_TICK = 1e-5
_IO_SECONDS = 1


class FakeTimeLoop(asyncio.SelectorEventLoop):
    """This event loop moves its clock to the next timer, where a real one would wait."""

    def __init__(self, now: float) -> None:
        self.now = self._until = now
        super().__init__(_SkippingSelector(self._skip))
        self._clock_resolution = _TICK  # so that rounding can't leave a timer just out of reach

    def time(self) -> float:
        return self.now

    def run_in_executor(self, executor: Any, func: Any, *args: *Args) -> asyncio.Future[Any]:
        """Do it at once, since the clock would not wait for another thread."""
        with ThreadPoolExecutor(1) as own:
            return asyncio.wrap_future(own.submit(func, *args), loop=self)

    def run_for(self, seconds: float) -> None:
        """Do all that falls due in that time. With 0, all that can be done right now."""
        self._until = round(self.now + seconds, 3)
        self.run_forever()

    def _skip(self, wait: float | None) -> None:
        if wait == 0:
            return
        if wait is not None and self.now + wait <= self._until + _TICK:
            self.now = round(self.now + wait, 6)
        else:
            self.now = max(self.now, self._until)
            self.stop()


class _SkippingSelector(selectors.DefaultSelector):
    """This selector reports how long it would have waited, and doesn't."""

    def __init__(self, skip: Callable[[float | None], None]) -> None:
        super().__init__()
        self._skip = skip

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        # Beside the loop's own wake-up socket, any other is real I/O, which takes no fake time.
        if timeout != 0 and len(self.get_map()) > 1 and (ready := super().select(_IO_SECONDS)):
            return ready
        self._skip(timeout)
        return super().select(0)


class SameThreadRunner:
    """This does the engine's work at once, unless it is `stalled`, as behind a slow game."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.stalled = False
        self._loop = loop
        self._queue: deque[Callable[[], Callable[[], None]]] = deque()

    def run(self, server_id: int, work: Callable[[], Callable[[], None]]) -> None:
        self._queue.append(work)
        self.catch_up()

    def catch_up(self) -> None:
        while self._queue and not self.stalled:
            self._loop.call_soon(self._queue.popleft()())
