"""This module follows the limits that Discord sets each route, and the whole bot at times."""

import asyncio
import math
from collections.abc import Hashable
from dataclasses import dataclass, field

from parlorbot.discord.delivery.transport import Request, Response
from parlorbot.engine.faults import log

_USUAL_WAIT_SECONDS = 60  # for a 429 that doesn't say


@dataclass(slots=True)
class _Route:
    """A route is one kind of request in one channel or server, while it is in use or closed."""

    remaining: float | None = None
    in_flight: int = 0
    closed_until: float = 0
    waiting: list[asyncio.Future[None]] = field(default_factory=list)


class RouteLimits:
    """This says when a request may go. It never waits out a limit: the sender has other work."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._routes: dict[Hashable, _Route] = {}
        self._banned_until = self._all_closed_until = 0.0

    @property
    def ban_left(self) -> float:
        """This is for how many more seconds Discord takes no request of any kind."""
        return max(0, self._banned_until - self._loop.time())

    def all_closed_for(self, request: Request) -> float:
        until = self._banned_until if request.is_interaction else self._all_closed_until
        return until and max(0, round(until - self._loop.time(), 3))

    def closed_for(self, request: Request) -> float:
        """Get the seconds until the request's route is open, or 0."""
        route = self._routes.get(request.route)
        until = route.closed_until if route else 0
        return max(until and max(0.001, until - self._loop.time()), self.all_closed_for(request))

    def enter(self, request: Request) -> asyncio.Future[None] | None:
        """Count a request in until its `leave`. If the route is full, give a future to wait for."""
        route = self._routes.setdefault(request.route, _Route())
        if route.in_flight < (route.remaining or 1):  # one at a time, until the limit is known
            route.in_flight += 1
            return None
        route.waiting.append(self._loop.create_future())
        return route.waiting[-1]

    def leave(self, request: Request, response: Response) -> float:
        """Learn from a response. Returns the seconds that it says to wait."""
        key, headers, wait = request.route, response.headers, 0.0
        route = self._routes[key]
        route.in_flight -= 1
        if response.status == 429:
            wait = self._note_refusal(response)
        elif headers.get("X-RateLimit-Remaining") == "0":
            wait = float(headers["X-RateLimit-Reset-After"])
        elif 0 < response.status < 300:  # answers may come out of order, so go by the lowest
            remaining = float(headers.get("X-RateLimit-Remaining", math.inf))
            route.remaining = min(remaining, route.remaining or math.inf)
        if wait and self._loop.time() + wait > route.closed_until:
            route.closed_until = self._loop.time() + wait
            self._loop.call_at(route.closed_until, self._reopen, key, route.closed_until)
        self._tidy(key)
        return wait

    def _note_refusal(self, response: Response) -> float:
        said = response.body if isinstance(response.body, dict) else {}
        header = response.headers.get("Retry-After", "")
        rounded = int(header) if header.isdecimal() else _USUAL_WAIT_SECONDS
        wait = float(said.get("retry_after") or rounded or 1)
        until, is_ban = self._loop.time() + wait, not said and "Via" not in response.headers
        if is_ban and not self.ban_left:
            log.warning("Discord has banned this address for a while", seconds=round(wait))
        if is_ban:
            self._banned_until = max(self._banned_until, until)
        if is_ban or said.get("global"):
            self._all_closed_until = max(self._all_closed_until, until)
        return wait

    def _reopen(self, key: Hashable, closed_until: float) -> None:
        if (route := self._routes.get(key)) and route.closed_until == closed_until:
            route.closed_until, route.remaining = 0, None
            self._tidy(key)

    def _tidy(self, key: Hashable) -> None:
        route = self._routes[key]
        has_waiters = bool(route.waiting)
        for turn in (each for each in route.waiting if not each.done()):
            turn.set_result(None)
        route.waiting = []
        if not (route.in_flight or route.closed_until or (has_waiters and route.remaining)):
            del self._routes[key]
