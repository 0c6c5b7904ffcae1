"""One gateway connection."""

import asyncio
import itertools
import json
from contextlib import suppress

from aiohttp import WSMsgType, web

from parlorbot_sandbox.discord.model import Json
from parlorbot_sandbox.discord.world import World

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _ACK = 0, 1, 2, 6, 9, 10, 11
_GUILDS, _EXPRESSIONS, _GUILD_MESSAGES, _MESSAGE_CONTENT = 1, 1 << 3, 1 << 9, 1 << 15
_OTHER_PRIVILEGED = 1 << 1 | 1 << 8  # members and presences, which this application lacks


class Connection:
    def __init__(self, world: World, socket: web.WebSocketResponse) -> None:
        self._world = world
        self._socket = socket
        self._loop = asyncio.get_running_loop()
        self._outgoing: asyncio.Queue[str] = asyncio.Queue()
        self._sequence = itertools.count(1)
        self._intents = 0
        self._shard, self._shard_count = 0, 1

    async def serve(self) -> None:
        sender = asyncio.create_task(self._send_all())
        self._send({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        try:
            async for frame in self._socket:
                if frame.type is WSMsgType.TEXT and (code := self._receive(json.loads(frame.data))):
                    await self._socket.close(code=code)
        finally:
            sender.cancel()
            with self._world.lock:
                if self._on_event in self._world.listeners:
                    self._world.listeners.remove(self._on_event)

    def _receive(self, frame: Json) -> int | None:
        """Returns a close code if the connection must end."""
        if frame["op"] == _IDENTIFY:
            return self._identify(frame["d"])
        if frame["op"] == _HEARTBEAT:
            self._send({"op": _ACK})
        elif frame["op"] == _RESUME:  # sessions are not kept, so the bot must identify afresh
            self._send({"op": _INVALID_SESSION, "d": False})
        else:
            return 4001
        return None

    def _identify(self, identity: Json) -> int | None:
        world = self._world
        self._intents = identity["intents"]
        self._shard, self._shard_count = identity.get("shard", (0, 1))
        forbidden = _OTHER_PRIVILEGED | (0 if world.message_content_enabled else _MESSAGE_CONTENT)
        if identity["token"] != world.token:
            return 4004
        if not 0 <= self._shard < self._shard_count:
            return 4010
        if self._intents & forbidden:
            return 4014
        with world.lock:
            for name, payload in world.opening_events(self._shard, self._shard_count):
                self._dispatch(name, payload)
            world.listeners.append(self._on_event)
        return None

    def _on_event(self, name: str, payload: Json, server_id: int) -> None:
        if (server_id >> 22) % self._shard_count != self._shard:
            return
        if name != "INTERACTION_CREATE" and not self._intents & _intent_for(name):
            return
        if "content" in payload and not self._intents & _MESSAGE_CONTENT:
            payload = payload | {"content": "", "embeds": [], "attachments": []}
        self._dispatch(name, payload)

    def _dispatch(self, name: str, payload: Json) -> None:
        self._send({"op": _DISPATCH, "t": name, "s": next(self._sequence), "d": payload})

    def _send(self, frame: Json) -> None:
        # People act from other threads.
        self._loop.call_soon_threadsafe(self._outgoing.put_nowait, json.dumps(frame))

    async def _send_all(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self._socket.send_str(await self._outgoing.get())


def _intent_for(event: str) -> int:
    if event.startswith("MESSAGE_"):
        return _GUILD_MESSAGES
    return _EXPRESSIONS if event == "GUILD_EMOJIS_UPDATE" else _GUILDS
