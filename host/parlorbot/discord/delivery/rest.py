"""This module makes requests within the bot's rate limit, and retries while Discord fails."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from typing import Any, Self

from parlorbot.api import File
from parlorbot.discord.delivery.budget import Budget, Priority
from parlorbot.discord.delivery.transport import DiscordError, Request, Transport

_GIVE_UP_SECONDS = 90  # well within the few minutes for which Discord remembers a nonce
_LONGEST_PAUSE_SECONDS = 15


class RestClient:
    """This client counts requests, and has the budget that its senders share."""

    def __init__(
        self, transport: Transport, requests_per_second: int, counts: Counter[tuple[str, str]]
    ) -> None:
        self.transport = transport
        self.budget = Budget(requests_per_second)
        self._counts = counts

    def sender(self, server_id: int, priority: Priority = Priority.URGENT) -> "RateLimitedSender":
        return RateLimitedSender(self, server_id, priority)

    async def attempt(self, request: Request) -> Any:
        """Send a request once and outside the limit, which is right for an interaction."""
        try:
            answer = await self.transport.send(request)
        except DiscordError as error:
            self._counts["requests", str(error.status or "no answer")] += 1
            raise
        self._counts["requests", "ok"] += 1
        return answer


class RateLimitedSender:
    """This sends requests in their turn. `async with` waits for the first, to decide only then."""

    def __init__(self, rest: RestClient, server_id: int, priority: Priority) -> None:
        self._rest = rest
        self._place = (server_id, priority)
        self._has_turn = False

    async def __aenter__(self) -> Self:
        await self._rest.budget.take(*self._place)
        self._has_turn = True
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.give_up_turn()

    def give_up_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            self._rest.budget.give_back()

    async def send(
        self, method: str, template: str, json: Any = None, files: Sequence[File] = (), **ids: Any
    ) -> Any:
        """Send a request that is safe to repeat. A new message needs a nonce for that."""
        request, loop = Request(method, template, ids, json, files), asyncio.get_running_loop()
        pause, give_up_at = 1, None
        while True:
            if not self._has_turn:
                await self._rest.budget.take(*self._place)
            self._has_turn = False
            give_up_at = give_up_at or loop.time() + _GIVE_UP_SECONDS
            ticket = self._rest.budget.request_started()
            try:
                return await self._rest.attempt(request)
            except DiscordError as error:
                if not error.is_temporary or loop.time() + pause > give_up_at:
                    raise
            finally:
                self._rest.budget.request_finished(ticket)
            await asyncio.sleep(pause)
            pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)
