"""The disnake client: each gateway event that matters becomes one of the engine's."""

import asyncio
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import disnake
import structlog
from disnake.interactions.application_command import ApplicationCommandInteraction
from disnake.interactions.base import Interaction
from disnake.interactions.message import MessageInteraction

from parlorbot.discord import inbound
from parlorbot.discord.dispatcher import Dispatcher
from parlorbot.discord.guilds import GuildView, guard_cache
from parlorbot.discord.presence import Presence
from parlorbot.discord.rest import Rest
from parlorbot.discord.transport import DisnakeTransport, Transport
from parlorbot.engine import events, receipts
from parlorbot.engine.engine import Engine
from parlorbot.engine.faults import report
from parlorbot.engine.recent import Recent
from parlorbot.engine.worker import Runner, Worker

DRAIN_SECONDS = 10
_ACKNOWLEDGE_SECONDS = 3
_LOGIN_REQUESTS = 2
_REMEMBERED_INTERACTIONS = 2_000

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
        self._answered: Recent[int, bool] = Recent(_REMEMBERED_INTERACTIONS)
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
            asked = await self._worker.call(0, receipts.find_erasures, self.engine.host.config)
            for server_id, member_id in asked:
                server = self._presence.view_or_absent(server_id)
                self._dispatcher.submit(events.Erasure(server, member_id))

        self._dispatcher.lanes.add("erasures", follow)

    # Straight from the gateway, where the order matters, or the cost

    def _tap_gateway(self, parsers: dict[str, Callable[[Any], None]]) -> None:
        guard_cache(parsers)
        theirs = parsers.copy()

        def ready(data: Any) -> None:
            theirs["READY"](data)
            self._budget.count_in(_LOGIN_REQUESTS, seconds=1)
            self.engine.host.bot_id = self.user.id
            self._presence.identified(data["__shard_id__"], (int(g["id"]) for g in data["guilds"]))

        def resumed(data: Any) -> None:
            theirs["RESUMED"](data)
            self.loop.call_soon(self._presence.resumed, data["__shard_id__"])

        def server(data: Any) -> None:
            theirs["GUILD_CREATE"](data)
            self._presence.arrived(int(data["id"]))

        def server_gone(data: Any) -> None:
            theirs["GUILD_DELETE"](data)
            self._presence.left(int(data["id"]), removed=not data.get("unavailable"))

        def message(data: Any) -> None:
            if "message" in self._listeners or "on_message" in self.extra_events:
                theirs["MESSAGE_CREATE"](data)  # a game is listening, by way of `with_client`
            # In turn with disnake's other events, each of which starts as a task.
            self.loop.call_soon(self._message_posted, data)

        parsers.update(
            READY=ready,
            RESUMED=resumed,
            GUILD_CREATE=server,
            GUILD_DELETE=server_gone,
            MESSAGE_CREATE=message,
        )

    # Connections and channels

    async def on_ready(self) -> None:
        if not self.shard_ids or 0 in self.shard_ids:
            self._dispatcher.sync_commands(None)
        self.follow_erasures()
        log.info(
            "ready",
            bot=str(self.user),
            servers=len(self.guilds),
            games=list(self.engine.host.games),
        )

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._presence.lost_gateway(shard_id)

    async def on_guild_channel_delete(self, channel: disnake.abc.GuildChannel) -> None:
        self._channel_deleted(channel.guild.id, channel.id)

    async def on_guild_channel_update(
        self, before: disnake.abc.GuildChannel, after: disnake.abc.GuildChannel
    ) -> None:
        me = after.guild.me
        if me and before.permissions_for(me) != after.permissions_for(me):
            self._refresh_topics(after.guild.id)

    async def on_guild_role_update(self, before: disnake.Role, after: disnake.Role) -> None:
        if before.permissions != after.permissions:
            self._refresh_topics(after.guild.id)

    async def on_raw_thread_delete(self, deleted: disnake.RawThreadDeleteEvent) -> None:
        self._channel_deleted(deleted.guild_id, deleted.thread_id)

    # Messages

    def _message_posted(self, data: Any) -> None:
        server_id = int(data.get("guild_id", 0))
        server = self._listening(server_id, int(data["channel_id"]), data["content"])
        if server and (
            event := inbound.message_posted(server, data, self._presence.is_late(server_id))
        ):
            self._dispatcher.message(event)

    async def on_raw_message_edit(self, edit: disnake.RawMessageUpdateEvent) -> None:
        server = self._listening(edit.guild_id, edit.channel_id)
        if server and inbound.is_edit_by_author(edit.data):
            self._dispatcher.submit(events.MessageEdited(server, edit.channel_id, edit.message_id))

    async def on_raw_message_delete(self, deleted: disnake.RawMessageDeleteEvent) -> None:
        self._messages_deleted(deleted.guild_id, deleted.channel_id, [deleted.message_id])

    async def on_raw_bulk_message_delete(self, deleted: disnake.RawBulkMessageDeleteEvent) -> None:
        self._messages_deleted(deleted.guild_id, deleted.channel_id, sorted(deleted.message_ids))

    # Slash commands, autocomplete and clicks

    async def on_interaction(self, used: Interaction[Any]) -> None:
        if self._answered.get(used.id) or self._has_expired(used):
            return
        self._answered[used.id] = True
        server, author = self._presence.view(used.guild_id), used.author
        typing = used.type is disnake.InteractionType.application_command_autocomplete
        if server is None or not isinstance(author, disnake.Member):
            if not typing:
                await self._dispatcher.turn_away(used)
        elif isinstance(used, MessageInteraction):
            self._dispatcher.interaction(used, inbound.click(server, author, used))
        elif isinstance(used, ApplicationCommandInteraction):
            event = inbound.slash_command(server, author, used)
            if typing:
                await self._dispatcher.autocomplete(used, event, used.data.focused_option.name)
            else:
                self._dispatcher.interaction(used, event)

    # disnake's own handlers print the event, chat and all

    async def on_error(self, event_method: str, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            report(error, "gateway event failed", listener=event_method)

    async def on_gateway_error(
        self, event: str, data: Any, shard_id: int | None, exc: Exception, /
    ) -> None:
        report(exc, "gateway event unreadable", name=event, shard=shard_id)

    def _has_expired(self, used: Interaction[Any]) -> bool:
        """Discord has told the player that it failed. Clocks are compared only after an outage."""
        age = self._worker.clock() - used.created_at.timestamp()
        return age > _ACKNOWLEDGE_SECONDS and bool(self._presence.disconnected)

    def _listening(
        self, server_id: int | None, channel_id: int, text: str = ""
    ) -> GuildView | None:
        wanted = server_id and self._worker.wants(server_id, channel_id, text)
        return self._presence.view(server_id) if wanted else None

    def _refresh_topics(self, server_id: int) -> None:
        if server := self._presence.view(server_id):
            self._dispatcher.topics.refresh_all(server)

    def _channel_deleted(self, server_id: int, channel_id: int) -> None:
        if server := self._presence.view(server_id):
            self._dispatcher.submit(events.ChannelDeleted(server, channel_id))

    def _messages_deleted(self, server_id: int | None, channel_id: int, ids: Iterable[int]) -> None:
        if server := self._listening(server_id, channel_id):
            for message_id in ids:
                self._dispatcher.submit(events.MessageDeleted(server, channel_id, message_id))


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
