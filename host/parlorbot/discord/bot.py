"""The disnake client, with the adapter's parts put together."""

import asyncio
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import disnake
import structlog

from parlorbot.discord.dispatcher import Dispatcher
from parlorbot.discord.guilds import guard_cache
from parlorbot.discord.inbox import Inbox
from parlorbot.discord.presence import Presence
from parlorbot.discord.rest import Rest
from parlorbot.discord.transport import DisnakeTransport, Transport
from parlorbot.engine import events, receipts
from parlorbot.engine.engine import Engine
from parlorbot.engine.faults import is_storage_fault, report
from parlorbot.engine.worker import Runner, Worker

DRAIN_SECONDS = 10
_LOGIN_REQUESTS = 2

log = structlog.get_logger()


@dataclass(frozen=True)
class Vitals:
    connected: bool
    servers: int
    events_waiting: int
    sends_waiting: int


class Bot(disnake.AutoShardedClient):
    def __init__(
        self,
        engine: Engine,
        runners: Sequence[Runner],
        clock: Callable[[], float] = time.time,
        transport: Transport | None = None,
        guild_ready_timeout: float = 0.5,
    ) -> None:
        config = engine.host.config
        disnake.VoiceClient.warn_nacl = disnake.VoiceClient.warn_dave = False  # no voice here
        super().__init__(
            loop=asyncio.get_running_loop(),
            intents=disnake.Intents(
                guilds=True, guild_messages=True, message_content=True, expressions=True
            ),
            member_cache_flags=disnake.MemberCacheFlags.none(),
            max_messages=None,
            allowed_mentions=disnake.AllowedMentions.none(),
            shard_count=config.shard_count,
            shard_ids=list(config.shard_ids) or None,
            guild_ready_timeout=guild_ready_timeout,
        )
        self.engine = engine
        self._transport = transport or DisnakeTransport(self)
        rest = Rest(self._transport, config.request_share, engine.host.counts)
        self._budget = rest.budget
        self._worker = Worker(engine, runners, clock, lambda each: self._presence.tick(each))
        self._dispatcher = Dispatcher(rest, self._worker, self, self.follow_erasures)
        self._presence: Presence = Presence(self, rest, self._worker, self._dispatcher)
        self._inbox = Inbox(self._presence, self._worker, self._dispatcher)
        self._tap_gateway(self._connection.parsers)

    @property
    def vitals(self) -> Vitals:
        connected = self.is_ready() and not self._presence.disconnected
        waiting = self._worker.waiting.total(), self._dispatcher.lanes.waiting()
        return Vitals(connected, len(self.guilds), *waiting)

    async def wind_down(self) -> None:
        """Take no more events, finish those in hand, and send what they produced."""
        self._presence.stop()
        try:
            async with asyncio.timeout(DRAIN_SECONDS):
                await self._dispatcher.drain()
        except TimeoutError:
            left = self.vitals
            log.warning(
                "stopped with work undone", events=left.events_waiting, unsent=left.sends_waiting
            )
            self._dispatcher.lanes.cancel()
        self._dispatcher.topics.cancel()
        await self._transport.close()

    async def tick(self) -> float | None:
        """Do what is due, for a caller who has moved the clock. Returns when more will be."""
        servers = filter(None, (self._presence.view(guild.id) for guild in self.guilds))
        outcomes = await asyncio.gather(*(self._dispatcher.handle(events.Tick(s)) for s in servers))
        await self._dispatcher.drain()
        return min((each.wake_at for each in outcomes if each.wake_at), default=None)

    def follow_erasures(self) -> None:
        """Have this process's servers forget those who asked for that elsewhere."""

        async def follow() -> None:
            try:
                asked = await self._worker.call(0, receipts.find_erasures, self.engine.host.config)
            except Exception as error:
                if is_storage_fault(error):  # the games say so, and this is tried again
                    return
                raise
            for server_id, member_id in asked:
                server = self._presence.view_or_absent(server_id)
                self._dispatcher.submit(events.Erasure(server, member_id))

        if self._dispatcher.lanes.waiting("erasures") < 2:
            self._dispatcher.lanes.add("erasures", follow)

    def dispatch(self, event: str, *args: Any, **kwargs: Any) -> None:
        """At once. disnake starts a task for each event, which costs time and can reorder them."""
        if handler := self._inbox.handlers.get(event):
            handler(*args)
        if event == "ready":
            self._start_serving()
        if self._listeners or self.extra_events:  # a game is listening, by way of `with_client`
            super().dispatch(event, *args, **kwargs)

    def _start_serving(self) -> None:
        if not self.shard_ids or 0 in self.shard_ids:
            self._dispatcher.sync_commands(None)
        self.follow_erasures()
        log.info(
            "ready",
            bot=str(self.user),
            servers=len(self.guilds),
            games=list(self.engine.host.games),
        )

    def _tap_gateway(self, parsers: dict[str, Callable[[Any], None]]) -> None:
        """These are needed sooner than disnake would tell of them, or at less cost."""
        guard_cache(parsers)
        theirs = parsers.copy()

        def ready(data: Any) -> None:
            theirs["READY"](data)
            self._budget.count_in(_LOGIN_REQUESTS)
            self.engine.host.bot_id = self.user.id
            self._presence.identified(data["__shard_id__"], (int(g["id"]) for g in data["guilds"]))

        def server(data: Any) -> None:
            theirs["GUILD_CREATE"](data)
            self._presence.arrived(int(data["id"]))

        def server_gone(data: Any) -> None:
            theirs["GUILD_DELETE"](data)
            self._presence.left(int(data["id"]), removed=not data.get("unavailable"))

        def message(data: Any) -> None:
            self._inbox.message_posted(data)
            if "message" in self._listeners or "on_message" in self.extra_events:
                theirs["MESSAGE_CREATE"](data)

        parsers.update(
            READY=ready, GUILD_CREATE=server, GUILD_DELETE=server_gone, MESSAGE_CREATE=message
        )

    # disnake's own handlers print the event, chat and all

    async def on_error(self, event_method: str, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            report(error, "gateway event failed", listener=event_method)

    async def on_gateway_error(
        self, event: str, data: Any, shard_id: int | None, exc: Exception, /
    ) -> None:
        report(exc, "gateway event unreadable", name=event, shard=shard_id)


class OfflineBot(Bot):
    """The same bot with no connection, for a caller that plays the gateway itself."""

    def __init__(
        self, engine: Engine, runner: Runner, clock: Callable[[], float], transport: Transport
    ) -> None:
        super().__init__(engine, [runner], clock, transport, guild_ready_timeout=0)
        self._connection.shard_count, self._connection.shard_ids = 1, [0]
        self._connection.shards_launched.set()

    def receive(self, name: str, payload: dict[str, Any]) -> None:
        self._connection.parsers[name](payload | {"__shard_id__": 0})

    def lose_connection(self) -> None:
        self.dispatch("shard_disconnect", 0)
