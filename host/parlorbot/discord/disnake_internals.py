"""This is the only module that uses disnake's undocumented names. A contract test checks each."""

import asyncio
import io
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import disnake
from disnake.http import Route, json_or_text, to_multipart

from parlorbot.api import File

Parsers = dict[str, Callable[[Any], None]]

read_answer = json_or_text


def use_api(url: str | None) -> None:
    """Send every request to that address, and don't warn of voice, which is never used."""
    Route.BASE = url or Route.BASE
    disnake.VoiceClient.warn_nacl = disnake.VoiceClient.warn_dave = False


def address(template: str, values: Mapping[str, object]) -> tuple[str, str]:
    """Get a request's whole URL, and its path after the API's own."""
    url = Route("GET", template, **values).url
    return url, url.removeprefix(Route.BASE)


class Http:
    """This is disnake's HTTP client, which follows each route's own limit and retries a 429."""

    def __init__(self, client: disnake.Client | None = None) -> None:
        self._http = (client or disnake.Client(intents=disnake.Intents.none())).http
        self.user_agent, self.close = self._http.user_agent, self._http.close
        self.log_in, self.download = self._http.static_login, self._http.get_from_cdn

    async def request(
        self, method: str, path: str, ids: Mapping[str, Any], json: Any, files: Sequence[File]
    ) -> Any:
        body: dict[str, Any] = {} if json is None else {"json": json}
        if files:
            opened = [disnake.File(io.BytesIO(each.data), each.name) for each in files]
            body = {"files": opened, "form": to_multipart(json, opened)}
        try:
            return await self._http.request(Route(method, path, **ids), **body)
        except asyncio.CancelledError:
            # The request that meets a global 429 stops all others until it has slept. If it is
            # cancelled in its sleep, disnake would leave them stopped for good.
            asyncio.get_running_loop().call_later(1, self._http._global_over.set)
            raise


def parsers(client: disnake.Client) -> Parsers:
    """Get the live table of what disnake calls with each gateway event's payload."""
    return client._connection.parsers


def shard_of_ready(payload: Mapping[str, Any]) -> int:
    return int(payload["__shard_id__"])


def has_listeners(client: disnake.Client, event: str | None = None) -> bool:
    """True if a game listens for that event, or for any, by way of `with_client`."""
    if event is None:
        return bool(client._listeners or client.extra_events)
    return event in client._listeners or f"on_{event}" in client.extra_events


def feed(client: disnake.AutoShardedClient, name: str, payload: dict[str, Any]) -> None:
    """Hand a gateway event to a client that has no connection, as its only shard would."""
    client._connection.shard_count, client._connection.shard_ids = 1, [0]
    client._connection.shards_launched.set()
    parsers(client)[name](payload | {"__shard_id__": 0})


def is_cached(guild: disnake.Guild) -> bool:
    return guild._state._get_guild(guild.id) is not None


def make_member(guild: disnake.Guild, payload: Any) -> disnake.Member:
    return disnake.Member(data=payload, guild=guild, state=guild._state)


def share_overwrites(guild: disnake.Guild) -> None:
    """Save memory: most channels have the same overwrites as others, and can share one list."""
    lists: dict[object, Any] = {}
    for channel in guild.channels:
        same = tuple((each.id, each.type, each.allow, each.deny) for each in channel._overwrites)
        channel._overwrites = lists.setdefault(same, channel._overwrites)
