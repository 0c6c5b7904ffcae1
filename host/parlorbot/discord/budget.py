"""Sharing out Discord's requests a second: by priority, and among servers in turn."""

import asyncio
import enum
from collections import deque


class Priority(enum.IntEnum):
    URGENT = 0
    """Mistakes, secrets, results: whatever players are waiting to read."""
    ROUTINE = 1
    """The reactions that say all is well."""
    COMMANDS = 2
    TOPICS = 3


# How often each may be passed over in a row, so that none waits for good on a busy bot.
_PATIENCE = {Priority.URGENT: 0, Priority.ROUTINE: 3, Priority.COMMANDS: 25, Priority.TOPICS: 100}


class Budget:
    def __init__(self, slots: int) -> None:
        self._free = slots
        self._waiting: dict[Priority, dict[int, deque[asyncio.Future[None]]]] = {
            priority: {} for priority in Priority
        }
        self._passed_over = dict.fromkeys(Priority, 0)

    async def take(self, server_id: int, priority: Priority) -> None:
        if self._free:
            self._free -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting[priority].setdefault(server_id, deque()).append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.give_back()
            raise

    def count_in(self, requests: int, seconds: float) -> None:
        """Make room for requests that someone else has just made."""
        for _ in range(min(requests, self._free)):
            self._free -= 1
            asyncio.get_running_loop().call_later(seconds, self.give_back)

    def give_back(self) -> None:
        while turn := self._next():
            if not turn.done():
                turn.set_result(None)
                return
        self._free += 1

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
