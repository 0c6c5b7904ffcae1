"""The disnake client, with the adapter's parts put together."""

import asyncio
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import disnake
import structlog

from parlorbot.discord import disnake_internals
from parlorbot.discord.delivery.dispatcher import Dispatcher
from parlorbot.discord.delivery.rest import RestClient
from parlorbot.discord.delivery.transport import DisnakeTransport, Transport
from parlorbot.discord.disnake_internals import Parsers, has_listeners, shard_of_ready, use_api
from parlorbot.discord.gateway.inbox import Inbox
from parlorbot.discord.gateway.presence import Presence
from parlorbot.discord.guilds import guard_cache
from parlorbot.engine import delivery_store, events
from parlorbot.engine.engine import Engine
from parlorbot.engine.faults import report
from parlorbot.engine.worker import Runner, Worker
from parlorbot.storage.faults import is_storage_fault

DRAIN_SECONDS = 10
_LOGIN_REQUESTS = 2

log = structlog.get_logger()


class Vitals(NamedTuple):
    """Vitals say how a running bot is doing. `counts` are by what happened, and of which kind."""

    troubles: list[str]
    servers: int
    channels: int
    events_waiting: int
    sends_waiting: int
    counts: Mapping[tuple[str, str], int]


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
        use_api(None)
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
        self.engine, self.config, self.games = engine, config, engine.host.games
        self.stopping = asyncio.Event()
        self._transport = transport or DisnakeTransport(self)
        rest = RestClient(self._transport, config.request_share, engine.host.counts)
        self._budget = rest.budget
        self._worker = Worker(engine, runners, clock, lambda each: self._presence.tick(each))
        self._dispatcher = Dispatcher(rest, self._worker, self, self.follow_erasures)
        self._presence: Presence = Presence(self, rest, self._worker, self._dispatcher)
        self._inbox = Inbox(self._presence, self._worker, self._dispatcher)
        self._tap_gateway(disnake_internals.parsers(self))

    @property
    def vitals(self) -> Vitals:
        host, states = self.engine.host, list(self.engine.states.values())
        checks = {
            "not connected to Discord": not self.is_ready() or self._presence.disconnected,
            "the database is failing": self.engine.needs_reload,
            "a game is hanging": host.watchdog.inspect(),
        }
        sizes = len(self.guilds), sum(len(state.claims) for state in states)
        waiting = self._worker.waiting.total(), self._dispatcher.lanes.waiting()
        return Vitals([it for it in checks if checks[it]], *sizes, *waiting, dict(host.counts))

    def stop(self) -> None:
        self.stopping.set()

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
                asked = await self._worker.call(0, delivery_store.find_erasures, self.config)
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
        if has_listeners(self):
            super().dispatch(event, *args, **kwargs)

    def _start_serving(self) -> None:
        if not self.shard_ids or 0 in self.shard_ids:
            self._dispatcher.sync_commands(None)
        self.follow_erasures()
        log.info(
            "ready",
            bot=str(self.user),
            servers=len(self.guilds),
            games=list(self.games),
        )

    def _tap_gateway(self, parsers: Parsers) -> None:
        """These are needed sooner than disnake would tell of them, or at less cost."""
        guard_cache(parsers)
        theirs = parsers.copy()

        def ready(data: Any) -> None:
            theirs["READY"](data)
            self._budget.count_others(_LOGIN_REQUESTS)
            self.engine.host.bot_id = self.user.id
            self._presence.identified(shard_of_ready(data), (int(g["id"]) for g in data["guilds"]))

        def server(data: Any) -> None:
            theirs["GUILD_CREATE"](data)
            self._presence.arrived(int(data["id"]))

        def server_gone(data: Any) -> None:
            theirs["GUILD_DELETE"](data)
            self._presence.left(int(data["id"]), removed=not data.get("unavailable"))

        def message(data: Any) -> None:
            self._inbox.message_posted(data)
            if has_listeners(self, "message"):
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
