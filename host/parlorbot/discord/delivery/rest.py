"""This module makes requests within Discord's limits. Whoever asks decides when to try again."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Self

from parlorbot.api import File
from parlorbot.discord.delivery.budget import Budget, Priority
from parlorbot.discord.delivery.route_limits import RouteLimits
from parlorbot.discord.delivery.transport import Request, Response, Transport

LONGEST_PAUSE_SECONDS = 30


class DiscordError(Exception):
    """Discord refused with its own error `code`, or with status 0 gave no answer at all."""

    def __init__(
        self, status: int, code: int = 0, wait: float = 0, is_global: bool = False
    ) -> None:
        super().__init__(f"HTTP {status}, code {code}")
        self.status, self.code = status, code
        self.wait, self.is_global = wait, is_global
        """For a 429: how long its limit lasts, and whether that is the whole bot's."""

    @property
    def may_be_done(self) -> bool:
        """True if Discord may have done it all the same."""
        return self.status == 0 or self.status >= 500

    @property
    def is_temporary(self) -> bool:
        return self.may_be_done or self.status == 429

    def pause(self, failures: int) -> float:
        """Get the seconds to wait before the next try, after so many earlier failures."""
        return self.wait or min(2.0 ** min(failures, 10), LONGEST_PAUSE_SECONDS)


class RestClient:
    """This client counts requests, and has the limits that its senders share."""

    def __init__(
        self, transport: Transport, requests_per_second: int, counts: Counter[tuple[str, str]]
    ) -> None:
        self.transport = transport
        self.budget, self.limits = Budget(requests_per_second), RouteLimits()
        self._counts = counts

    def sender(self, server_id: int, priority: Priority = Priority.URGENT) -> "RateLimitedSender":
        return RateLimitedSender(self, server_id, priority)

    async def send(self, request: Request, sender: "RateLimitedSender | None" = None) -> Any:
        """Send a request once, or raise a 429 unasked if its route is closed.

        With no `sender` it takes no turn, which is right for an interaction.
        """
        limits = self.limits
        while not (wait := limits.closed_for(request)) and (room := limits.enter(request)):
            if sender:  # or one stuck route could hold every turn
                sender.give_up_turn()
            await room
            if sender:
                await sender.take_turn()
        if wait:
            raise DiscordError(429, 0, wait, bool(self.limits.all_closed_for(request)))
        response, ticket = Response(0, {}), sender and sender.spend_turn()
        try:
            response = await self.transport.send(request)
        finally:
            wait = self.limits.leave(request, response)
            if ticket:
                self.budget.request_finished(ticket)
        status, _, body = response
        self._counts["requests", "ok" if 0 < status < 300 else str(status or "no answer")] += 1
        if 0 < status < 300:
            return body
        code = body.get("code", 0) if isinstance(body, dict) else 0
        raise DiscordError(status, code, wait, bool(self.limits.all_closed_for(request)))


class RateLimitedSender:
    """This sends requests in their turn. `async with` waits for the first, to decide only then."""

    def __init__(self, rest: RestClient, server_id: int, priority: Priority) -> None:
        self.rest = rest
        self._place = (server_id, priority)
        self._has_turn = False

    async def __aenter__(self) -> Self:
        await self.take_turn()
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.give_up_turn()

    async def take_turn(self) -> None:
        if not self._has_turn:
            await self.rest.budget.take(*self._place)
            self._has_turn = True

    def give_up_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            self.rest.budget.give_back()

    def spend_turn(self) -> object:
        self._has_turn = False
        return self.rest.budget.request_started()

    async def send(
        self, method: str, template: str, json: Any = None, files: Sequence[File] = (), **ids: Any
    ) -> Any:
        async with self:
            return await self.rest.send(Request(method, template, ids, json, files), self)
