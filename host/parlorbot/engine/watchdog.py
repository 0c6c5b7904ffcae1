"""This module times each handler, names one that hangs, and in the end interrupts it."""

import ctypes
import sys
import threading
import time
import traceback
from collections import defaultdict
from dataclasses import dataclass

import peewee
import structlog

from parlorbot.engine.suspensions import FREE_SECONDS

SLOW_SECONDS = 5
HUNG_SECONDS = 30

log = structlog.get_logger()


class Hung(BaseException):
    """This interrupts a handler. It is no `Exception`, so that `except Exception` lets it pass."""

    def __init__(self) -> None:
        super().__init__(f"It ran for over {HUNG_SECONDS} seconds, while other events waited.")


@dataclass(slots=True)
class _Watch:
    """A watch is the `with` block around one call of a game's code."""

    dog: "Watchdog"
    stack: list["_Watch"]
    game: str
    server_id: int
    since: float
    uncharged_since: float
    reported: bool = False
    interrupted: bool = False

    def __enter__(self) -> None:
        self.stack.append(self)

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        with self.dog.lock:  # no interruption can be on its way after this
            self.stack.pop()
        seconds = time.monotonic() - self.uncharged_since
        for outer in self.stack:
            outer.uncharged_since += seconds
        self.dog.seconds[self.game] += seconds
        if seconds > FREE_SECONDS and kind is not peewee.OperationalError:
            self.dog.slow_calls.setdefault(self.server_id, []).append((self.game, seconds))
        if self.interrupted and kind is not Hung:  # a bare `except` has swallowed it
            raise Hung


class Watchdog:
    """The watchdog knows which game's code each thread is running, and since when."""

    def __init__(self) -> None:
        self._watches: dict[int, list[_Watch]] = {}
        self.lock = threading.Lock()
        self.seconds: defaultdict[str, float] = defaultdict(float)
        """This is how long each game's handlers have run in all."""
        self.slow_calls: dict[int, list[tuple[str, float]]] = {}
        """These are each server's slow calls that have yet to be charged, with their games."""

    def watching(self, game: str, server_id: int) -> _Watch:
        """Make a `with` block to put around a game's code."""
        stack, now = self._watches.setdefault(threading.get_ident(), []), time.monotonic()
        return _Watch(self, stack, game, server_id, now, now)

    def inspect(self) -> bool:
        """Deal with slow handlers, now and then, from another thread. True if there is one."""
        slow = False
        with self.lock:
            for thread, watches in list(self._watches.items()):
                seconds = time.monotonic() - watches[-1].since if watches else 0
                if seconds > SLOW_SECONDS:
                    slow = True
                    _report(watches[-1], thread)
                if seconds > HUNG_SECONDS:
                    # It takes effect at the handler's next line of Python, and rolls it back.
                    watches[-1].interrupted = True
                    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                    interrupt(ctypes.c_ulong(thread), ctypes.py_object(Hung))
                    watches[-1].since = time.monotonic() - SLOW_SECONDS
        return slow


def _report(watch: _Watch, thread: int) -> None:
    if not watch.reported:
        watch.reported = True
        frame = sys._current_frames()[thread]  # noqa: SLF001 (Python documents it)
        where = "".join(traceback.format_stack(frame, limit=8))
        log.warning("handler is slow", game=watch.game, server=watch.server_id, stack=where)
