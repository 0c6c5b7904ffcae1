"""This module simulates Discord's gateway."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from parlorbot_sandbox.discord.model import Json, User
from parlorbot_sandbox.discord.payloads import without_content
from parlorbot_sandbox.discord.world import World

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _RECONNECT = 0, 1, 2, 6, 7
_INVALID_SESSION, _HELLO, _ACK = 9, 10, 11
_SESSION_IS_OVER = (4007, 4009)
_GUILDS, _EXPRESSIONS, _GUILD_MESSAGES, _MESSAGE_CONTENT = 1, 1 << 3, 1 << 9, 1 << 15
_OTHER_PRIVILEGED = 1 << 1 | 1 << 8  # members and presences, which this application lacks
_REPLAYABLE = 5000

Shard = tuple[int, int]


class Session:
    """A session numbers a shard's events, and keeps them for a client that resumes."""

    def __init__(self, shard: Shard, intents: int, bot: User) -> None:
        self.id = ""
        self.connection: Connection | None = None
        self.sent: deque[tuple[int, str]] = deque(maxlen=_REPLAYABLE)
        self._shard = shard
        self._intents = intents
        self._bot = bot

    def on_event(self, name: str, payload: Json, server_id: int) -> None:
        if (server_id >> 22) % self._shard[1] != self._shard[0]:
            return
        if name != "INTERACTION_CREATE" and not self._intents & _intent_for(name):
            return
        if not self._intents & _MESSAGE_CONTENT:
            payload = without_content(payload, self._bot)
        self.dispatch(name, payload)

    def dispatch(self, name: str, payload: Json) -> None:
        number = self.sent[-1][0] + 1 if self.sent else 1
        frame = json.dumps({"op": _DISPATCH, "t": name, "s": number, "d": payload})
        self.sent.append((number, frame))
        if self.connection:
            self.connection.send(frame)


class Gateway:
    """The gateway has every session, and makes trouble for them on request."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.sessions: dict[Shard, Session] = {}
        """The latest of each shard."""
        self.earlier: list[Session] = []
        """These were still connected when their shard identified again. Discord serves both."""
        self.is_down = False
        """While this is set, nobody can connect."""
        self.refuses_sessions = False
        """While this is set, an identify is counted and then answered with op 9."""
        self.ended: dict[str, int] = {}
        """This has the code that closed a session, and closes any attempt to resume it."""

    def begin(self, shard: Shard, intents: int) -> Session:
        if (before := self.sessions.get(shard)) and before.connection:
            self.earlier.append(self.sessions.pop(shard))
        self.end(shard)
        session = self.sessions[shard] = Session(shard, intents, self.world.bot)
        self.world.listeners.append(session.on_event)
        return session

    def end(self, shard: Shard) -> None:
        if session := self.sessions.pop(shard, None):
            self.world.listeners.remove(session.on_event)

    def drop(self, resumable: bool = True, code: int = 4000) -> None:
        """Close every connection, as Discord does now and then. 4007 and 4009 end its session."""
        with self.world.lock:
            for shard, session in list(self.sessions.items()):
                if session.connection:
                    session.connection.send(code)
                    session.connection = None
                if code in _SESSION_IS_OVER:
                    self.ended[session.id] = code
                if code in _SESSION_IS_OVER or not resumable:
                    self.end(shard)

    def ask_to_reconnect(self) -> None:
        """Send op 7, which is routine."""
        with self.world.lock:
            for session in self.sessions.values():
                if session.connection:
                    session.connection.send(json.dumps({"op": _RECONNECT, "d": None}))
                    session.connection = None


class Connection:
    """A connection is one client's WebSocket."""

    def __init__(self, gateway: Gateway, socket: web.WebSocketResponse) -> None:
        self._gateway = gateway
        self._socket = socket
        self._loop = asyncio.get_running_loop()
        self._outgoing: asyncio.Queue[str | int] = asyncio.Queue()

    async def serve(self) -> None:
        sender = asyncio.create_task(self._send_all())
        self.send(json.dumps({"op": _HELLO, "d": {"heartbeat_interval": 41_250}}))
        try:
            async for frame in self._socket:
                if frame.type is WSMsgType.TEXT and (code := self._receive(json.loads(frame.data))):
                    await self._socket.close(code=code)
        finally:
            sender.cancel()
            with self._gateway.world.lock:
                for session in self._gateway.sessions.values():
                    if session.connection is self:
                        session.connection = None
                for session in [it for it in self._gateway.earlier if it.connection is self]:
                    self._gateway.earlier.remove(session)
                    self._gateway.world.listeners.remove(session.on_event)

    def send(self, frame: str | int) -> None:
        """Send from any thread. A number closes the connection with that code."""
        self._loop.call_soon_threadsafe(self._outgoing.put_nowait, frame)

    def _receive(self, frame: Json) -> int | None:
        """Returns a close code if the connection must end."""
        with self._gateway.world.lock:
            if frame["op"] == _IDENTIFY:
                return self._identify(frame["d"])
            if frame["op"] == _RESUME:
                return self._resume(frame["d"])
        if frame["op"] != _HEARTBEAT:
            return 4001
        # Any sooner, and disnake would take it for a late answer to the heartbeat before.
        self._loop.call_later(0.2, self.send, json.dumps({"op": _ACK}))
        return None

    def _identify(self, identity: Json) -> int | None:
        world = self._gateway.world
        number, count = identity.get("shard", (0, 1))
        forbidden = _OTHER_PRIVILEGED | (0 if world.message_content_enabled else _MESSAGE_CONTENT)
        if identity["token"] != world.token:
            return 4004
        if not 0 <= number < count:
            return 4010
        if identity["intents"] & forbidden:
            return 4014
        world.identifies_left -= 1
        if world.identifies_left < 0:
            world.token += "-reset"
            return 4004
        if self._gateway.refuses_sessions:
            self.send(json.dumps({"op": _INVALID_SESSION, "d": False}))
            return None
        session = self._gateway.begin((number, count), identity["intents"])
        session.connection = self
        for name, payload in world.opening_events(number, count):
            session.id = session.id or payload["session_id"]
            session.dispatch(name, payload)
        return None

    def _resume(self, request: Json) -> int | None:
        if request["token"] != self._gateway.world.token:
            return 4004
        if code := self._gateway.ended.get(request["session_id"]):
            return code
        last = request["seq"] or 0
        for session in self._gateway.sessions.values():
            if session.id == request["session_id"] and session.sent[0][0] <= last + 1:
                for number, frame in session.sent:
                    if number > last:
                        self.send(frame)
                session.connection = self
                session.dispatch("RESUMED", {})
                return None
        self.send(json.dumps({"op": _INVALID_SESSION, "d": False}))
        return None

    async def _send_all(self) -> None:
        with suppress(ConnectionError):
            while isinstance(frame := await self._outgoing.get(), str):
                await self._socket.send_str(frame)
            await asyncio.shield(self._socket.close(code=frame))


def _intent_for(event: str) -> int:
    if event.startswith("MESSAGE_"):
        return _GUILD_MESSAGES
    return _EXPRESSIONS if event == "GUILD_EMOJIS_UPDATE" else _GUILDS
