"""This module keeps each request with its answer, for the table and for cleaning up."""

import asyncio
from dataclasses import dataclass

from parlorbot.discord.delivery.transport import HttpTransport, Request, Response


@dataclass
class Exchange:
    """An exchange is a request and its response, whose status is 0 until one comes."""

    request: Request
    response: Response

    @property
    def is_ok(self) -> bool:
        return 0 < self.response.status < 300

    @property
    def may_have_changed_something(self) -> bool:
        return self.request.method != "GET" and not 400 <= self.response.status < 500

    @property
    def route(self) -> str:
        """This names the request by its template, which has no id or token in it."""
        return f"{self.request.method} {self.request.template.partition('?')[0]}"

    @property
    def outcome(self) -> str:
        """This is the status, with Discord's error code if it gave one: "403/50013"."""
        status, _, body = self.response
        code = body.get("code") if isinstance(body, dict) and not self.is_ok else 0
        return f"{status}/{code}" if code else str(status or "no answer")


class RecordingTransport:
    """This is the bot's own transport, with a record of what it has carried."""

    def __init__(self, token: str) -> None:
        self._http = HttpTransport(token)
        self.exchanges: list[Exchange] = []
        self._in_flight: set[asyncio.Task[Response]] = set()

    async def send(self, request: Request) -> Response:
        self.exchanges.append(exchange := Exchange(request, Response(0, {})))
        task = asyncio.create_task(self._carry(exchange))
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)
        return await asyncio.shield(task)  # after Ctrl+C, its answer says what to remove

    async def settle(self, seconds: float) -> None:
        """Wait for the answers to requests whose senders were interrupted."""
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=seconds)

    async def download(self, url: str) -> bytes | None:
        return await self._http.download(url)

    async def close(self) -> None:
        for task in self._in_flight:
            task.cancel()
        await self._http.close()

    async def _carry(self, exchange: Exchange) -> Response:
        exchange.response = await self._http.send(exchange.request)
        return exchange.response
