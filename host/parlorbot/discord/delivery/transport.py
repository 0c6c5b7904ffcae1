"""This module takes one request to Discord, once."""

import functools
import json
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import aiohttp

from parlorbot.api import File
from parlorbot.discord.disnake_internals import USER_AGENT, address

TIMEOUT_SECONDS, FILE_TIMEOUT_SECONDS = 10, 30

_MAJOR_IDS = ("channel_id", "guild_id", "interaction_id")
_timeout = functools.cache(aiohttp.ClientTimeout)


@dataclass(slots=True)
class Request:
    """A request is a method and a path's template, with the values that fill it and a body."""

    method: str
    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    json: Any = None
    files: Sequence[File] = ()
    route: Hashable = field(init=False)
    """Requests with the same one share a limit."""

    def __post_init__(self) -> None:
        self.route = self.method, self.template, *map(self.values.get, _MAJOR_IDS)

    @property
    def path(self) -> str:
        return address(self.template, self.values)[1]

    @property
    def is_interaction(self) -> bool:
        return "interaction_id" in self.values

    @property
    def timeout(self) -> float:
        return FILE_TIMEOUT_SECONDS if self.files else TIMEOUT_SECONDS


class Response(NamedTuple):
    """A response has Discord's JSON as its `body`, if there was any. Status 0 is no answer."""

    status: int
    headers: Mapping[str, str]
    body: Any = None


class Transport(Protocol):
    """A transport carries requests: over HTTP, or in tests straight to the simulator."""

    async def send(self, request: Request) -> Response: ...

    async def download(self, url: str) -> bytes | None: ...

    async def close(self) -> None: ...


class HttpTransport:
    """This transport goes round disnake's client, which sleeps, locks and repeats unseen."""

    def __init__(self, token: str) -> None:
        self._authorization = {"Authorization": f"Bot {token}"}
        self._session = aiohttp.ClientSession(
            headers={"User-Agent": USER_AGENT},
            connector=aiohttp.TCPConnector(limit=0),  # or unanswered requests could use them up
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def close(self) -> None:
        await self._session.close()

    async def send(self, request: Request) -> Response:
        options: dict[str, Any] = {"json": request.json}
        if request.files:
            form = aiohttp.FormData({"payload_json": json.dumps(request.json)}, quote_fields=False)
            for number, file in enumerate(request.files):
                form.add_field(f"files[{number}]", file.data, filename=file.name)
            options = {"data": form}
        if not request.is_interaction:
            options["headers"] = self._authorization
        url = address(request.template, request.values)[0]
        options["timeout"] = _timeout(request.timeout)
        with suppress(aiohttp.ClientError, OSError, ValueError):
            async with self._session.request(request.method, url, **options) as answer:
                is_json = answer.status != 204 and answer.content_type == "application/json"
                body = await answer.json() if is_json else None
                return Response(answer.status, answer.headers, body)
        return Response(0, {})

    async def download(self, url: str) -> bytes | None:
        timeout = _timeout(FILE_TIMEOUT_SECONDS)
        with suppress(aiohttp.ClientError, OSError):
            async with self._session.get(url, timeout=timeout, raise_for_status=True) as answer:
                return await answer.read()
        return None
