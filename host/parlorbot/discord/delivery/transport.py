"""This module takes one request to Discord."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Protocol

import aiohttp
import disnake

from parlorbot.api import File
from parlorbot.discord.disnake_internals import Http, address, read_answer

_ANSWER_TIMEOUT = aiohttp.ClientTimeout(total=15)


@dataclass(frozen=True)
class Request:
    """A request is a method and a path's template, with the values that fill it and a body."""

    method: str
    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    json: Any = None
    files: Sequence[File] = ()

    @property
    def path(self) -> str:
        return address(self.template, self.values)[1]

    @property
    def is_interaction(self) -> bool:
        return "interaction_id" in self.values


class DiscordError(Exception):
    """Discord refused with its own error `code`, or with status 0 gave no answer at all."""

    def __init__(self, status: int, code: int = 0) -> None:
        super().__init__(f"HTTP {status}, code {code}")
        self.status = status
        self.code = code

    @property
    def is_temporary(self) -> bool:
        """True if it is worth another try. But for a 429, Discord may have done it anyway."""
        return self.status in (0, 429) or self.status >= 500


class Transport(Protocol):
    """A transport carries requests: over HTTP, or in tests straight to the simulator."""

    async def send(self, request: Request) -> Any: ...

    async def download(self, url: str) -> bytes: ...

    async def close(self) -> None: ...


class DisnakeTransport:
    """This transport uses disnake's HTTP client.

    Interactions go round it. It repeats a request after a server error, which would post a
    follow-up twice, and disnake's webhook client keeps a lock for each interaction forever.
    """

    def __init__(self, client: disnake.Client) -> None:
        self._http = Http(client)
        self._session: aiohttp.ClientSession | None = None

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def send(self, request: Request) -> Any:
        with _as_discord_error():
            if request.is_interaction:
                return await self._send_once(request)
            route = request.method, request.template, request.values
            return await self._http.request(*route, request.json, request.files)

    async def download(self, url: str) -> bytes:
        with _as_discord_error():
            return await self._http.download(url)

    async def _send_once(self, request: Request) -> Any:
        if self._session is None:
            headers = {"User-Agent": self._http.user_agent}
            self._session = aiohttp.ClientSession(headers=headers, timeout=_ANSWER_TIMEOUT)
        body: dict[str, Any] = {"json": request.json}
        if request.files:
            body = {"data": aiohttp.FormData({"payload_json": json.dumps(request.json)})}
            for number, file in enumerate(request.files):
                body["data"].add_field(f"files[{number}]", file.data, filename=file.name)
        url, _ = address(request.template, request.values)
        async with self._session.request(request.method, url, **body) as response:
            answer = await read_answer(response)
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
