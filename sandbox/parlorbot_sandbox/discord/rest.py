"""This module simulates Discord's HTTP API, with its rate limits."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, unquote

from parlorbot_sandbox.discord import (
    account_routes,
    channel_routes,
    interaction_routes,
    thread_routes,
)
from parlorbot_sandbox.discord.errors import ApiError
from parlorbot_sandbox.discord.routing import Call, Route
from parlorbot_sandbox.discord.world import World

ROUTES = [
    *account_routes.routes,
    *channel_routes.routes,
    *interaction_routes.routes,
    *thread_routes.routes,
]
GLOBAL_LIMIT = (50, 1.0)
NOT_SIMULATED = 501
NO_ANSWER = 0

# Refusals that no bot could have foreseen. Any other 4xx but a 404 or a 429 is the bot's mistake.
_UNFORESEEABLE = {10014, 30003, 30034, 50007, 50083, 50278, 60003, 90001, 160005, 160006}


@dataclass
class Exchange:
    """An exchange is a request and its answer."""

    method: str
    path: str
    body: Any
    at: float
    template: str | None = None
    status: int = 200
    answer: Any = None
    headers: dict[str, str] = field(default_factory=dict)
    forgiven: bool = False
    """Its answer was made-up trouble, or it repeats a request whose answer was lost."""

    @property
    def is_mistake(self) -> bool:
        refused = self.status in (400, 401, 403, NOT_SIMULATED)
        return refused and not self.forgiven and self.answer["code"] not in _UNFORESEEABLE


@dataclass(frozen=True)
class Fault:
    """A fault is an answer that the bot is not to blame for: a 429, a 502, or with 0 none."""

    status: int
    """This is the HTTP status of the answer. With 0, no answer comes."""
    code: int = 0
    """This is Discord's error code in the answer, such as 50013."""
    done_anyway: bool = False
    """If this is true, Discord does what was asked and only its answer is spoiled."""
    retry_after: float = 0.2
    """A 429 asks the bot to wait this many seconds."""
    shared: bool = False
    """If this is true, a 429 closes its route for all of `retry_after`, as a shared limit does."""


class Api:
    """The API answers requests, and keeps a record of each."""

    def __init__(self, world: World, *, short_limits: bool = True) -> None:
        """Without `short_limits`, only limits that last minutes apply. That suits a fake clock."""
        self.world = world
        self.exchanges: list[Exchange] = []
        self.faults: Callable[[Exchange], Fault | None] = lambda _: None
        """Asked about each request, to make trouble."""
        self._unconfirmed: set[str] = set()
        self.short_limits = short_limits
        self.latency = 0.0
        """Each request takes this many seconds, half of them on the way back."""
        self._banned_until = 0.0
        self._closed_until: dict[Hashable, float] = {}
        self._recent: dict[Hashable, deque[float]] = defaultdict(deque)

    def request(
        self,
        method: str,
        target: str,
        token: str | None,
        body: Any = None,
        files: Mapping[str, bytes] | None = None,
    ) -> Exchange:
        path, _, query = target.partition("?")
        with self.world.lock:
            exchange, fault = Exchange(method, path, body, self.world.clock()), None
            exchange.forgiven = path in self._unconfirmed and "/interactions/" in path
            try:
                route, values = _find(method, path)
                exchange.template, bucket = route.template, _bucket(route, values)
                is_open = self._is_open(exchange, bucket)
                fault = self.faults(exchange) if is_open else None
                if fault and fault.shared:
                    self._closed_until[bucket] = exchange.at + fault.retry_after
                is_done = is_open and (not fault or fault.done_anyway)
                if is_done and self._admit(exchange, route, bucket, token):
                    call = Call(self.world, values, dict(parse_qsl(query)), body, files or {})
                    exchange.answer = route.handler(call)
                    exchange.status = 204 if exchange.answer is None else 200
            except ApiError as error:
                exchange.status = error.status
                exchange.answer = {"code": error.code, "message": str(error)}
            except (KeyError, TypeError, ValueError, AttributeError) as error:
                exchange.status = 400
                exchange.answer = {"code": 50035, "message": f"Invalid Form Body: {error!r}"}
            if fault:
                self._spoil(exchange, fault)
            self.exchanges.append(exchange)
        return exchange

    @property
    def mistakes(self) -> list[Exchange]:
        return [each for each in self.exchanges if each.is_mistake]

    def ban(self, seconds: float) -> None:
        """Turn every request away for that long, as Cloudflare does."""
        self._banned_until = self.world.clock() + seconds

    def _is_open(self, exchange: Exchange, bucket: Hashable) -> bool:
        if (left := round(self._banned_until - exchange.at, 3)) > 0:
            exchange.status, exchange.answer = 429, "<html>Error 1015: rate limited</html>"
            exchange.headers = {"Retry-After": str(math.ceil(left))}
        elif (left := round(self._closed_until.get(bucket, 0) - exchange.at, 3)) > 0:
            _refuse_for(exchange, left, "shared")
        return left <= 0

    def _spoil(self, exchange: Exchange, fault: Fault) -> None:
        exchange.status, exchange.forgiven = fault.status, True
        exchange.answer = {"code": fault.code, "message": "Simulated trouble."}
        exchange.headers = {"Via": "1.1 simulator"}
        if fault.status == 429:
            _refuse_for(exchange, fault.retry_after, "shared" if fault.shared else "user")
        if fault.done_anyway:
            self._unconfirmed.add(exchange.path)

    def _admit(self, exchange: Exchange, route: Route, bucket: Hashable, token: str | None) -> bool:
        if route in interaction_routes.routes:  # these carry their own token, and are exempt
            return True
        if token != self.world.token:
            raise ApiError(401, 0, "401: Unauthorized")
        within_global = self._spend(exchange, None, GLOBAL_LIMIT)
        if route.limited_field and route.limited_field not in exchange.body:
            return within_global
        return within_global and self._spend(exchange, bucket, route.limit)

    def _spend(self, exchange: Exchange, bucket: Hashable, limit: tuple[int, float]) -> bool:
        most, seconds = limit
        if seconds < 60 and not self.short_limits:
            return True
        recent = self._recent[bucket]
        # A route's allowance is renewed whole, which its headers promise. The global one rolls.
        while recent and recent[0] <= exchange.at - seconds:
            recent.clear() if bucket else recent.popleft()
        allowed = len(recent) < most
        if allowed:
            recent.append(exchange.at)
        reset_after = math.ceil((recent[0] + seconds - exchange.at) * 1000) / 1000
        if bucket and seconds < 60:  # as on Discord, the limit on topics comes without warning
            exchange.headers |= {
                "X-RateLimit-Limit": str(most),
                "X-RateLimit-Remaining": str(most - len(recent)),
                "X-RateLimit-Reset": f"{exchange.at + reset_after:.3f}",
                "X-RateLimit-Reset-After": f"{reset_after:.3f}",
                "X-RateLimit-Bucket": f"{exchange.method}{exchange.template}",
            }
        if not allowed:
            _refuse_for(exchange, reset_after, "user" if bucket else "global")
        return allowed


def _refuse_for(exchange: Exchange, seconds: float, scope: str) -> None:
    exchange.status = 429
    exchange.answer = {"message": "You are being rate limited.", "code": 0}
    exchange.answer |= {"retry_after": seconds, "global": scope == "global"}
    exchange.headers |= {
        "Retry-After": str(math.ceil(seconds)),
        "X-RateLimit-Scope": scope,
        "Via": "1.1 simulator",  # only Cloudflare's own answers lack it
    }


def _bucket(route: Route, values: Mapping[str, str]) -> Hashable:
    majors = ("channel_id", "guild_id", "interaction_token", "webhook_token")
    return route.method, route.template, next((values[it] for it in majors if it in values), None)


def _find(method: str, path: str) -> tuple[Route, dict[str, str]]:
    for route in ROUTES:
        if (values := route.match(method, path)) is not None:
            return route, {name: unquote(value) for name, value in values.items()}
    raise ApiError(NOT_SIMULATED, 0, f"The simulator has no route for {method} {path}")
