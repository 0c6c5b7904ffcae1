"""This module joins the gateway, the engine and delivery in one disnake client."""

import asyncio
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import disnake

from parlorbot.discord import disnake_internals
from parlorbot.discord.delivery.dispatcher import Dispatcher
from parlorbot.discord.delivery.rest import RestClient
from parlorbot.discord.delivery.transport import Transport
from parlorbot.discord.disnake_internals import Parsers, has_listeners, shard_of_ready, use_api
from parlorbot.discord.gateway import relay
from parlorbot.discord.gateway.catching_up import CatchingUp
from parlorbot.discord.gateway.inbox import Inbox
from parlorbot.discord.gateway.presence import Presence
from parlorbot.discord.gateway.reconnecting import Reconnecting
from parlorbot.discord.guilds import guard_cache
from parlorbot.engine import delivery_store, events, keys
from parlorbot.engine.clock import Clock
from parlorbot.engine.engine import Engine
from parlorbot.engine.faults import log, report
from parlorbot.engine.threads import Runner
from parlorbot.engine.worker import Worker
from parlorbot.storage.connection import empty_wal
from parlorbot.storage.faults import is_storage_fault
from parlorbot.storage.model import database

DRAIN_SECONDS = 10
_LOGIN_REQUESTS = 3


def intents(message_content: bool) -> disnake.Intents:
    return disnake.Intents(
        guilds=True, guild_messages=True, message_content=message_content, expressions=True
    )


class Bot(disnake.AutoShardedClient):
    """The bot is disnake's client, which hands its events to the engine."""

    def __init__(
        self,
        engine: Engine,
        runners: Sequence[Runner],
        clock: Clock,
        transport: Transport,
        guild_ready_timeout: float = 0.5,
    ) -> None:
        config = engine.host.config
        use_api(None)
        super().__init__(
            loop=asyncio.get_running_loop(),
            intents=intents(config.message_content),
            member_cache_flags=disnake.MemberCacheFlags.none(),
            max_messages=None,
            allowed_mentions=disnake.AllowedMentions.none(),
            shard_count=config.shard_count,
            shard_ids=list(config.shard_ids) or None,
            guild_ready_timeout=guild_ready_timeout,
        )
        self.engine, self.stopping = engine, asyncio.Event()
        self.rest = RestClient(transport, config.request_share, engine.host.counts)
        self.worker = Worker(engine, runners, clock, lambda each: self.presence.tick(each))
        self.dispatcher = Dispatcher(self.rest, self.worker, self, self.follow_erasures)
        self.catching_up = CatchingUp(self.rest, self.worker, self.dispatcher)
        parts = self.catching_up, self.worker, self.dispatcher
        self.presence: Presence = Presence(self, *parts)
        self._inbox, self._reconnecting = Inbox(self.rest, self.presence, *parts), Reconnecting()
        self._sweep: asyncio.TimerHandle | None = None
        self._tap_gateway(disnake_internals.parsers(self))

    async def wind_down(self) -> None:
        """Take no more events, finish those in hand, and send what they produced."""
        self.presence.stop()
        try:
            async with asyncio.timeout(DRAIN_SECONDS):
                await self.dispatcher.drain()
        except TimeoutError:
            events_left, unsent = self.worker.waiting.total(), len(self.dispatcher.outbox)
            log.warning("stopped with work undone", events=events_left, unsent=unsent)
            self.dispatcher.lanes.cancel()
        self.dispatcher.topics.cancel()
        await self.rest.transport.close()

    def follow_erasures(self) -> None:
        """Have this process's servers forget those who asked for that elsewhere."""

        async def follow() -> None:
            host, call = self.engine.host, partial(self.worker.call, 0)
            try:
                for server_id, member_id in await call(delivery_store.find_erasures, host.config):
                    # One at a time, so that play goes on between them.
                    server = self.presence.view_or_absent(server_id)
                    await self.dispatcher.handle(events.Erasure(server, member_id))
                if not host.wal_is_clean:
                    host.wal_is_clean = await call(empty_wal, database.obj)
            except Exception as error:
                if not is_storage_fault(error):  # the games say so, and this is tried again
                    raise

        if self.dispatcher.lanes.waiting("erasures") < 2:
            self.dispatcher.lanes.add("erasures", follow)

    async def take_relayed_clicks(self) -> None:
        await self.wait_until_ready()
        await relay.collect(self.worker, disnake_internals.parsers(self)["INTERACTION_CREATE"])

    def dispatch(self, event: str, *args: Any, **kwargs: Any) -> None:
        """Handle an event at once. disnake would start a task, which can reorder events."""
        if handler := self._inbox.handlers.get(event):
            handler(*args)
        if event in ("shard_connect", "shard_resumed"):
            self._reconnecting.connected(*args)
        if event == "ready":
            self._start_serving()
        if has_listeners(self):
            super().dispatch(event, *args, **kwargs)

    async def launch_shard(self, gateway: str, shard_id: int, *, initial: bool = False) -> None:
        if initial and (limit := self.session_start_limit) and (count := self.shard_count):
            allowance = limit.remaining, limit.total, limit.reset_after / 1000
            self._reconnecting.set_allowance(*allowance, count)
        await super().launch_shard(gateway, shard_id, initial=initial)
        disnake_internals.pace_reconnections(self, shard_id, partial(self._plan, shard_id))

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        self._reconnecting.identified(shard_id or 0)

    def _plan(self, shard_id: int, can_resume: bool) -> tuple[float, bool]:
        pause, resume = self._reconnecting.plan(shard_id, can_resume)
        # Starting a session takes a request.
        return pause if resume else max(pause, self.rest.limits.ban_left), resume

    def _start_serving(self) -> None:
        self.follow_erasures()
        if self._sweep is None:
            self._free_idle_keys()
        games = list(self.engine.host.games)
        log.info("ready", bot=str(self.user), servers=len(self.guilds), games=games)

    def _free_idle_keys(self) -> None:
        freed = self.worker.call_at_leisure(0, keys.free_idle, self.worker.clock().now)
        freed.add_done_callback(asyncio.Future.exception)  # the games say so if storage is failing
        self._sweep = asyncio.get_running_loop().call_later(keys.DAY, self._free_idle_keys)

    def _tap_gateway(self, parsers: Parsers) -> None:
        """Read some events straight from the gateway, sooner or more cheaply than disnake."""
        guard_cache(parsers)
        theirs = parsers.copy()

        def ready(data: Any) -> None:
            theirs["READY"](data)
            self.rest.budget.count_others(_LOGIN_REQUESTS)
            self.engine.host.bot_id = self.user.id
            self.presence.identified(shard_of_ready(data), {int(g["id"]) for g in data["guilds"]})
            if shard_of_ready(data) == 0:  # the global commands need not wait for any server
                self.dispatcher.sync_commands(None)

        def server(data: Any) -> None:
            guild = self.get_guild(int(data["id"]))
            may_be_stale = guild and (guild.channels or guild.threads)  # at the start it has none
            theirs["GUILD_CREATE"](data)
            if guild and may_be_stale and not data.get("unavailable"):
                disnake_internals.uncache_unlisted(guild, data)
            self.presence.arrived(int(data["id"]))

        def server_gone(data: Any) -> None:
            theirs["GUILD_DELETE"](data)
            self.presence.left(int(data["id"]), removed=not data.get("unavailable"))

        def message(data: Any) -> None:
            self._inbox.message_posted(data)
            if has_listeners(self, "message"):
                theirs["MESSAGE_CREATE"](data)

        def interaction(data: Any) -> None:
            if not relay.pass_on(self.worker, data):
                theirs["INTERACTION_CREATE"](data)

        parsers["INTERACTION_CREATE"] = interaction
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
