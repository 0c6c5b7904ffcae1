"""Requests to Discord, within the bot's global rate limit."""

import asyncio
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Protocol

import aiohttp
import disnake
from disnake.http import Route, to_multipart

from parlorbot.api.parts import File

_WINDOW_SECONDS = 1.0
_LONGEST_HOLD_SECONDS = 2.0


@dataclass(frozen=True)
class Request:
    method: str
    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    json: Any = None
    files: Sequence[File] = ()

    @property
    def route(self) -> Route:
        route = Route(self.method, self.template, **self.values)
        if self.is_interaction:
            # disnake sends one request at a time in a bucket. Give each interaction its own.
            route.channel_id = str(self.values["interaction_id"])
        return route

    @property
    def path(self) -> str:
        return self.route.url.removeprefix(Route.BASE)

    @property
    def is_interaction(self) -> bool:
        return "interaction_id" in self.values


class DiscordError(Exception):
    """A refusal, or with status 0, no answer at all. `code` is Discord's own error code."""

    def __init__(self, status: int, code: int = 0) -> None:
        super().__init__(f"HTTP {status}, code {code}")
        self.status = status
        self.code = code


class Transport(Protocol):
    async def send(self, request: Request) -> Any: ...

    async def download(self, url: str) -> bytes: ...


class DisnakeTransport:
    """disnake's HTTP client, which follows each route's own rate limit and retries a 429.

    Interactions go through it too: disnake's webhook client keeps a lock for each one forever.
    """

    def __init__(self, client: disnake.Client) -> None:
        self._http = client.http

    async def send(self, request: Request) -> Any:
        body: dict[str, Any] = {} if request.json is None else {"json": request.json}
        if request.files:
            files = [disnake.File(io.BytesIO(each.data), each.name) for each in request.files]
            body = {"files": files, "form": to_multipart(request.json, files)}
        try:
            with _as_discord_error():
                return await self._http.request(request.route, **body)
        except asyncio.CancelledError:
            # The request that meets a global 429 stops all others until it has slept. If it is
            # cancelled in its sleep, disnake would leave them stopped for good.
            asyncio.get_running_loop().call_later(_WINDOW_SECONDS, self._http._global_over.set)
            raise

    async def download(self, url: str) -> bytes:
        with _as_discord_error():
            return await self._http.get_from_cdn(url)


@contextmanager
def _as_discord_error() -> Iterator[None]:
    try:
        yield
    except disnake.HTTPException as error:
        raise DiscordError(error.status, error.code) from None
    except (aiohttp.ClientError, OSError):
        raise DiscordError(0) from None


class Rest:
    def __init__(self, transport: Transport, requests_per_second: int) -> None:
        self.transport = transport
        self._slots = asyncio.Semaphore(requests_per_second)

    async def send(
        self,
        method: str,
        template: str,
        json: Any = None,
        files: Sequence[File] = (),
        **values: object,
    ) -> Any:
        request = Request(method, template, values, json, files)
        if request.is_interaction:  # exempt from the limit, and due within three seconds
            return await self.transport.send(request)

        # A slot is free again a second after the answer, so no delay on the way can bunch
        # requests up. One that is waiting out its own route's limit must not keep it that long.
        await self._slots.acquire()
        loop = asyncio.get_running_loop()
        overdue = loop.call_later(_LONGEST_HOLD_SECONDS + _WINDOW_SECONDS, self._slots.release)
        try:
            return await self.transport.send(request)
        finally:
            if loop.time() + _WINDOW_SECONDS < overdue.when():
                overdue.cancel()
                loop.call_later(_WINDOW_SECONDS, self._slots.release)
