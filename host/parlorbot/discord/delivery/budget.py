"""This module shares out Discord's requests a second, by priority and among servers in turn."""

import asyncio
import enum
from collections import deque
from itertools import islice


class Priority(enum.IntEnum):
    """A request's priority decides which gets the next turn, lowest first."""

    URGENT = 0
    """This is whatever players are waiting to read: mistakes, secrets and results."""
    ROUTINE = 1
    """These are the reactions that say all is well."""
    CATCHING_UP = 2
    """These are missed messages that nobody is waiting for, and the reactions to them."""
    COMMANDS = 3
    TOPICS = 4


# How often each may be passed over in a row, so that none waits for good on a busy bot.
_PATIENCE = dict(zip(Priority, (0, 3, 10, 25, 100), strict=True))

# A turn is free again a second after its answer, so no delay on the way can bunch requests up.
# One that gets no answer must not keep it for that long.
_WINDOW_SECONDS = 1.0
_LONGEST_HOLD_SECONDS = 3.0
_RECLAIM_BATCH = 1000


class Budget:
    """The budget hands out turns. It sets a timer only while someone waits, to save wake-ups."""

    def __init__(self, turns: int) -> None:
        self._free = turns
        self._spacing = 0.95 * _WINDOW_SECONDS / max(turns, 1)
        self._in_flight: dict[object, float] = {}
        self._cooling_until: deque[float] = deque()
        self._alarm: asyncio.TimerHandle | None = None
        self._waiting: dict[Priority, dict[int, deque[asyncio.Future[None]]]] = {
            priority: {} for priority in Priority
        }
        self._passed_over = dict.fromkeys(Priority, 0)

    async def take(self, server_id: int, priority: Priority) -> None:
        """Wait for a turn, which must then be spent or given back."""
        if not self._free or len(self._cooling_until) > _RECLAIM_BATCH:
            self._reclaim()
        if self._free:
            self._free -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting[priority].setdefault(server_id, deque()).append(turn)
        self._set_alarm()
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.give_back()
            raise

    def give_back(self) -> None:
        while not self._free and (turn := self._next()):
            if not turn.done():
                turn.set_result(None)
                return
        self._free += 1

    def request_started(self) -> object:
        """Spend a turn on a request. Returns the ticket for `request_finished`."""
        ticket = object()
        self._in_flight[ticket] = _now() + _LONGEST_HOLD_SECONDS
        self._set_alarm()
        return ticket

    def request_finished(self, ticket: object) -> None:
        if self._in_flight.pop(ticket, None):
            # Under pressure, turns come back evenly. In bunches, a wait would last whole seconds.
            gap = self._spacing if not self._free and any(self._waiting.values()) else 0
            previous = self._cooling_until[-1] if self._cooling_until else 0
            self._cooling_until.append(max(_now() + _WINDOW_SECONDS, previous + gap))
            self._set_alarm()

    def count_others(self, requests: int) -> None:
        """Make room for requests that someone else has just made."""
        for _ in range(min(requests, self._free)):
            self._free -= 1
            self.request_finished(self.request_started())

    def _reclaim(self, now: float = 0) -> None:
        now = max(now, _now())
        while self._cooling_until and self._cooling_until[0] <= now:
            self._cooling_until.popleft()
            self.give_back()
        while self._in_flight and self._in_flight[oldest := next(iter(self._in_flight))] <= now:
            del self._in_flight[oldest]
            self.give_back()

    def _set_alarm(self) -> None:
        if self._free or not any(self._waiting.values()):
            return
        due = min(
            [*islice(self._cooling_until, 1), *islice(self._in_flight.values(), 1)], default=None
        )
        if due and (self._alarm is None or due < self._alarm.when()):
            if self._alarm:
                self._alarm.cancel()
            self._alarm = asyncio.get_running_loop().call_at(due, self._on_alarm, due)

    def _on_alarm(self, due: float) -> None:
        self._alarm = None
        self._reclaim(due)
        self._set_alarm()

    def _next(self) -> asyncio.Future[None] | None:
        wanting = [priority for priority, servers in self._waiting.items() if servers]
        if not wanting:
            return None
        overdue = [each for each in wanting[1:] if self._passed_over[each] >= _PATIENCE[each]]
        chosen = overdue[-1] if overdue else wanting[0]
        for each in wanting:
            self._passed_over[each] = 0 if each is chosen else self._passed_over[each] + 1
        servers = self._waiting[chosen]
        server_id = next(iter(servers))
        turns = servers.pop(server_id)
        turn = turns.popleft()
        if turns:
            servers[server_id] = turns  # to the back of the line
        return turn


def _now() -> float:
    return asyncio.get_running_loop().time()
