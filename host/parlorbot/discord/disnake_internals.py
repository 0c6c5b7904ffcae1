"""This is the only module that uses disnake's undocumented names. A contract test checks each."""

import asyncio
import json
import logging
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlencode

import disnake
from disnake.backoff import ExponentialBackoff
from disnake.gateway import ReconnectWebSocket
from disnake.http import Route
from disnake.shard import EventItem, EventType

Parsers = dict[str, Callable[[Any], None]]

USER_AGENT = f"DiscordBot (https://github.com/DisnakeDev/disnake, {disnake.__version__}) parlorbot"
_SESSION_IS_OVER = (4007, 4009)


def use_api(url: str | None) -> None:
    """Send every request to that address, and don't warn of voice, which is never used."""
    Route.BASE = url or Route.BASE
    disnake.VoiceClient.warn_nacl = disnake.VoiceClient.warn_dave = False


def address(template: str, values: Mapping[str, object]) -> tuple[str, str]:
    """Get a request's whole URL, and its path after the API's own."""
    url = Route("GET", template, **values).url
    return url, url.removeprefix(Route.BASE)


def pace_reconnections(
    client: disnake.AutoShardedClient, shard_id: int, plan: Callable[[bool], tuple[float, bool]]
) -> None:
    """Let `plan(can_resume)` say how long a shard waits to reconnect, and whether it resumes."""
    shard = client.shards[shard_id]._parent
    if not shard._backoff._base:
        return  # disnake has called `launch_shard` again after a failure
    put, shard._backoff = shard._queue_put, ExponentialBackoff(0)

    def put_later(item: EventItem) -> None:
        if item.type not in (EventType.resume, EventType.identify, EventType.reconnect):
            return put(item)
        client.dispatch("shard_disconnect", shard_id)
        is_over = shard.ws.session_id is None or shard.ws.socket.close_code in _SESSION_IS_OVER
        pause, resume = plan(not is_over)
        again = EventItem(EventType.resume, shard, ReconnectWebSocket(shard_id, resume=resume))
        asyncio.get_running_loop().call_later(pause, put, again)
        return None

    shard._queue_put = put_later
    logging.getLogger("disnake.shard").addFilter(_is_not_its_own_pause)


def _is_not_its_own_pause(record: logging.LogRecord) -> bool:
    return not str(record.msg).startswith("Attempting a reconnect")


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


def divert_requests(
    client: disnake.Client, send: Callable[[str, str, Any, dict[str, bytes]], tuple[int, Any]]
) -> None:
    """Have `send(method, path, body, files)` answer a client that has no connection."""

    async def request(route: Route, *, form: Any = None, **options: Any) -> Any:
        parts = {each["name"]: each for each in form or ()}
        body = json.loads(parts.pop("payload_json")["value"]) if form else options.get("json")
        files = {each["filename"]: each["value"].read() for each in parts.values()}
        path = f"{route.url.removeprefix(Route.BASE)}?{urlencode(options.get('params') or {})}"
        status, answer = send(route.method, path, body, files)
        if 0 < status < 300:
            return answer
        response: Any = SimpleNamespace(status=status, reason="")
        errors = {403: disnake.Forbidden, 404: disnake.NotFound}
        raise errors.get(status, disnake.HTTPException)(response, answer)

    vars(client.http)["request"] = request


def cached(guild: disnake.Guild) -> disnake.Guild | None:
    return guild._state._get_guild(guild.id)


def uncache(client: disnake.Client, server_id: int) -> None:
    """Drop a server that a new session doesn't list, which a sharded client would keep."""
    if guild := client.get_guild(server_id):
        client._connection._remove_guild(guild)


def uncache_unlisted(guild: disnake.Guild, payload: Mapping[str, Any]) -> None:
    """Drop the channels that a server has come back without, which disnake would keep."""
    for cached, name in ((guild._channels, "channels"), (guild._threads, "threads")):
        for gone in cached.keys() - {int(each["id"]) for each in payload.get(name, ())}:
            del cached[gone]


def make_member(guild: disnake.Guild, payload: Any) -> disnake.Member:
    return disnake.Member(data=payload, guild=guild, state=guild._state)


def share_overwrites(guild: disnake.Guild) -> None:
    """Save memory: most channels have the same overwrites as others, and can share one list."""
    lists: dict[object, Any] = {}
    for channel in guild.channels:
        own = channel._overwrites
        same = tuple((each.id, each.type, each.allow, each.deny) for each in own) if own else ()
        channel._overwrites = lists.setdefault(same, own)
