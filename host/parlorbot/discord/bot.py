"""The disnake client: each gateway event that matters becomes one of the engine's."""

import asyncio
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import Any

import disnake
import structlog
from disnake.interactions.application_command import ApplicationCommandInteraction
from disnake.interactions.base import Interaction
from disnake.interactions.message import MessageInteraction

from parlorbot.discord import inbound
from parlorbot.discord.dispatcher import Dispatcher
from parlorbot.discord.guilds import GuildView, guard_cache
from parlorbot.discord.rest import DisnakeTransport, Rest, Transport
from parlorbot.engine import events
from parlorbot.engine.engine import Engine
from parlorbot.engine.faults import report
from parlorbot.engine.worker import Worker

DRAIN_SECONDS = 10
_STILL_NEW_SECONDS = 24 * 3600

log = structlog.get_logger()


class Bot(disnake.AutoShardedClient):
    def __init__(
        self,
        engine: Engine,
        executor: Executor,
        clock: Callable[[], float] = time.time,
        transport: Transport | None = None,
        **client_options: Any,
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
            **client_options,
        )
        rest = Rest(transport or DisnakeTransport(self), config.requests_per_second)
        self._worker = Worker(engine, executor, clock, self._tick)
        self._dispatcher = Dispatcher(rest, self._worker, self)
        self._stopping = False
        guard_cache(self._connection.parsers)

    async def wind_down(self) -> None:
        """Take no more events, finish those in hand, and send what they produced."""
        self._stopping = True
        try:
            async with asyncio.timeout(DRAIN_SECONDS):
                await asyncio.gather(*map(self._go_offline, self.guilds))
                await self._dispatcher.lanes.drain()
        except TimeoutError:
            log.warning("stopped with messages unsent", unsent=self._dispatcher.lanes.cancel())
        self._dispatcher.topics.cancel()

    async def tick(self) -> float | None:
        """Do what is due, for a caller who has moved the clock. Returns when more will be."""
        servers = filter(None, (self._server(guild.id) for guild in self.guilds))
        outcomes = await asyncio.gather(*(self._dispatcher.submit(events.Tick(s)) for s in servers))
        await self._dispatcher.lanes.drain()
        return min((each.wake_at for each in outcomes if each.wake_at), default=None)

    # Starting, and servers coming and going

    async def on_connect(self) -> None:
        self._worker.engine.host.bot_id = self.user.id

    async def on_ready(self) -> None:
        self._dispatcher.sync_commands(None)
        games = list(self._worker.engine.host.games)
        log.info("ready", bot=str(self.user), servers=len(self.guilds), games=games)

    async def on_guild_available(self, guild: disnake.Guild) -> None:
        # A server may have added the bot while it was not running.
        age = self._worker.clock() - GuildView(guild).joined_at
        self._go_online(guild, newly_joined=age < _STILL_NEW_SECONDS)

    async def on_guild_join(self, guild: disnake.Guild) -> None:
        self._go_online(guild, newly_joined=True)

    async def on_guild_unavailable(self, guild: disnake.Guild) -> None:
        await self._go_offline(guild)

    async def on_guild_remove(self, guild: disnake.Guild) -> None:
        await self._go_offline(guild, removed=True)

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

    async def on_message(self, message: disnake.Message) -> None:
        server_id = message.guild.id if message.guild else None
        server = self._listening(server_id, message.channel.id, message.content)
        if server and (event := inbound.message_posted(server, message)):
            await self._dispatcher.message(event)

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
        server, author = self._server(used.guild_id), used.author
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

    def _server(self, server_id: int | None) -> GuildView | None:
        guild = self.get_guild(server_id) if server_id else None
        return GuildView(guild) if guild and not guild.unavailable and not self._stopping else None

    def _listening(
        self, server_id: int | None, channel_id: int, text: str = ""
    ) -> GuildView | None:
        wanted = server_id and self._worker.wants(server_id, channel_id, text)
        return self._server(server_id) if wanted else None

    def _go_online(self, guild: disnake.Guild, newly_joined: bool) -> None:
        if server := self._server(guild.id):
            channel = server.welcome_channel() if newly_joined else None
            self._dispatcher.submit(events.ServerOnline(server, channel))
            self._dispatcher.topics.refresh_all(server)

    async def _go_offline(self, guild: disnake.Guild, removed: bool = False) -> None:
        await self._dispatcher.submit(events.ServerOffline(GuildView(guild), removed))

    def _refresh_topics(self, server_id: int) -> None:
        if server := self._server(server_id):
            self._dispatcher.topics.refresh_all(server)

    def _tick(self, server_id: int) -> None:
        if server := self._server(server_id):
            self._dispatcher.submit(events.Tick(server))

    def _channel_deleted(self, server_id: int, channel_id: int) -> None:
        if server := self._server(server_id):
            self._dispatcher.submit(events.ChannelDeleted(server, channel_id))

    def _messages_deleted(self, server_id: int | None, channel_id: int, ids: Iterable[int]) -> None:
        if server := self._listening(server_id, channel_id):
            for message_id in ids:
                self._dispatcher.submit(events.MessageDeleted(server, channel_id, message_id))


class OfflineBot(Bot):
    """The same bot with no connection, for a caller that plays the gateway itself."""

    def __init__(
        self, engine: Engine, executor: Executor, clock: Callable[[], float], transport: Transport
    ) -> None:
        super().__init__(engine, executor, clock, transport, guild_ready_timeout=0)
        self._connection.shard_count, self._connection.shard_ids = 1, [0]
        self._connection.shards_launched.set()

    def receive(self, name: str, payload: dict[str, Any]) -> None:
        self._connection.parsers[name](payload | {"__shard_id__": 0})
