"""One request to Discord, and its way there."""

import asyncio
import io
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Protocol

import aiohttp
import disnake
from disnake.http import Route, json_or_text, to_multipart

from parlorbot.api.parts import File

_ANSWER_TIMEOUT = aiohttp.ClientTimeout(total=15)


@dataclass(frozen=True)
class Request:
    method: str
    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    json: Any = None
    files: Sequence[File] = ()

    @property
    def route(self) -> Route:
        return Route(self.method, self.template, **self.values)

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

    @property
    def is_passing(self) -> bool:
        """Worth another try. But for a 429, Discord may have done it all the same."""
        return self.status in (0, 429) or self.status >= 500


class Transport(Protocol):
    async def send(self, request: Request) -> Any: ...

    async def download(self, url: str) -> bytes: ...

    async def close(self) -> None: ...


class DisnakeTransport:
    """disnake's HTTP client, which follows each route's own rate limit and retries a 429.

    Interactions go round it. It repeats a request after a server error, which would post a
    follow-up twice, and disnake's webhook client keeps a lock for each interaction forever.
    """

    def __init__(self, client: disnake.Client) -> None:
        self._http = client.http
        self._session: aiohttp.ClientSession | None = None

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def send(self, request: Request) -> Any:
        if request.is_interaction:
            with _as_discord_error():
                return await self._send_once(request)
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
            asyncio.get_running_loop().call_later(1, self._http._global_over.set)
            raise

    async def download(self, url: str) -> bytes:
        with _as_discord_error():
            return await self._http.get_from_cdn(url)

    async def _send_once(self, request: Request) -> Any:
        if self._session is None:
            headers = {"User-Agent": self._http.user_agent}
            self._session = aiohttp.ClientSession(headers=headers, timeout=_ANSWER_TIMEOUT)
        body: dict[str, Any] = {"json": request.json}
        if request.files:
            body = {"data": aiohttp.FormData({"payload_json": json.dumps(request.json)})}
            for number, file in enumerate(request.files):
                body["data"].add_field(f"files[{number}]", file.data, filename=file.name)
        async with self._session.request(request.method, request.route.url, **body) as response:
            answer = await json_or_text(response)
        if response.status >= 300:
            raise disnake.HTTPException(response, answer)
        return answer or None


@contextmanager
def _as_discord_error() -> Iterator[None]:
    try:
        yield
    except disnake.HTTPException as error:
        raise DiscordError(error.status, error.code) from None
    except (aiohttp.ClientError, OSError):
        raise DiscordError(0) from None
