"""This module joins the gateway, the engine and delivery in one disnake client."""

import asyncio
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

import disnake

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
from parlorbot.engine.faults import log, report
from parlorbot.engine.worker import Runner, Worker
from parlorbot.storage.faults import is_storage_fault

DRAIN_SECONDS = 10
_LOGIN_REQUESTS = 2


class Bot(disnake.AutoShardedClient):
    """The bot is disnake's client, which hands its events to the engine."""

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
        self.engine, self.stopping = engine, asyncio.Event()
        self._transport = transport or DisnakeTransport(self)
        rest = RestClient(self._transport, config.request_share, engine.host.counts)
        self._budget = rest.budget
        self.worker = Worker(engine, runners, clock, lambda each: self.presence.tick(each))
        self.dispatcher = Dispatcher(rest, self.worker, self, self.follow_erasures)
        self.presence: Presence = Presence(self, rest, self.worker, self.dispatcher)
        self._inbox = Inbox(self.presence, self.worker, self.dispatcher)
        self._tap_gateway(disnake_internals.parsers(self))

    async def wind_down(self) -> None:
        """Take no more events, finish those in hand, and send what they produced."""
        self.presence.stop()
        try:
            async with asyncio.timeout(DRAIN_SECONDS):
                await self.dispatcher.drain()
        except TimeoutError:
            left = {
                "events": self.worker.waiting.total(),
                "unsent": self.dispatcher.lanes.waiting(),
            }
            log.warning("stopped with work undone", **left)
            self.dispatcher.lanes.cancel()
        self.dispatcher.topics.cancel()
        await self._transport.close()

    def follow_erasures(self) -> None:
        """Have this process's servers forget those who asked for that elsewhere."""

        async def follow() -> None:
            try:
                asked = await self.worker.call(
                    0, delivery_store.find_erasures, self.engine.host.config
                )
            except Exception as error:
                if is_storage_fault(error):  # the games say so, and this is tried again
                    return
                raise
            for server_id, member_id in asked:
                server = self.presence.view_or_absent(server_id)
                self.dispatcher.submit(events.Erasure(server, member_id))

        if self.dispatcher.lanes.waiting("erasures") < 2:
            self.dispatcher.lanes.add("erasures", follow)

    def dispatch(self, event: str, *args: Any, **kwargs: Any) -> None:
        """Handle an event at once. disnake would start a task, which can reorder events."""
        if handler := self._inbox.handlers.get(event):
            handler(*args)
        if event == "ready":
            self._start_serving()
        if has_listeners(self):
            super().dispatch(event, *args, **kwargs)

    def _start_serving(self) -> None:
        if not self.shard_ids or 0 in self.shard_ids:
            self.dispatcher.sync_commands(None)
        self.follow_erasures()
        games = list(self.engine.host.games)
        log.info("ready", bot=str(self.user), servers=len(self.guilds), games=games)

    def _tap_gateway(self, parsers: Parsers) -> None:
        """Read some events straight from the gateway, sooner or more cheaply than disnake."""
        guard_cache(parsers)
        theirs = parsers.copy()

        def ready(data: Any) -> None:
            theirs["READY"](data)
            self._budget.count_others(_LOGIN_REQUESTS)
            self.engine.host.bot_id = self.user.id
            self.presence.identified(shard_of_ready(data), (int(g["id"]) for g in data["guilds"]))

        def server(data: Any) -> None:
            theirs["GUILD_CREATE"](data)
            self.presence.arrived(int(data["id"]))

        def server_gone(data: Any) -> None:
            theirs["GUILD_DELETE"](data)
            self.presence.left(int(data["id"]), removed=not data.get("unavailable"))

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
