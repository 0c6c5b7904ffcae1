"""This module follows servers as they come and go."""

import asyncio
from collections.abc import Iterable
from functools import partial

import disnake

from parlorbot.api import Failure, Server
from parlorbot.discord.delivery.dispatcher import Dispatcher
from parlorbot.discord.delivery.rest import RestClient
from parlorbot.discord.disnake_internals import share_overwrites
from parlorbot.discord.gateway import catching_up
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import events
from parlorbot.engine.faults import report
from parlorbot.engine.recent import Recent
from parlorbot.engine.worker import Worker

SETTLING_SECONDS = 10
"""For players to read where a game stands, once it has caught up."""

_REMEMBERED_CHANNELS = 10_000
_STILL_NEW_SECONDS = 24 * 3600


class Presence:
    """This knows which servers the bot can see, and tells the engine when that changes."""

    def __init__(
        self, client: disnake.Client, rest: RestClient, worker: Worker, dispatcher: Dispatcher
    ) -> None:
        self._client = client
        self._rest = rest
        self._worker = worker
        self._dispatcher = dispatcher
        self._settled_at: Recent[int, float] = Recent(_REMEMBERED_CHANNELS)
        self.stopping = False
        self.disconnected: set[int] = set()
        """Shards that have lost the gateway, or are being told what they missed."""

    def view(self, server_id: int | None) -> GuildView | None:
        guild = self._client.get_guild(server_id) if server_id else None
        return GuildView(guild) if guild and not guild.unavailable and not self.stopping else None

    def is_late(self, server_id: int, channel_id: int) -> bool:
        """True if a message that arrives now was written without knowing where the game stands."""
        if self.is_replaying(server_id) or self._worker.is_held(server_id):
            self._let_settle(server_id, channel_id)
            return True
        return self._worker.clock() < (self._settled_at.get(channel_id) or 0)

    def is_replaying(self, server_id: int) -> bool:
        return bool(self.disconnected) and self._shard_of(server_id) in self.disconnected

    def view_or_absent(self, server_id: int) -> Server:
        connected = self._shard_of(server_id) not in self.disconnected
        return (connected and self.view(server_id)) or events.AbsentServer(server_id)

    def tick(self, server_id: int) -> None:
        if self.stopping:
            return
        state = self._worker.engine.state(server_id)
        if state.stored and state.removed_at is None and not self._client.get_guild(server_id):
            self.left(server_id, removed=True)  # storing that has failed before
        else:
            self._dispatcher.submit(events.Tick(self.view_or_absent(server_id)))

    def identified(self, shard: int, listed: Iterable[int]) -> None:
        """Note a new session. A server that Discord no longer lists has removed the bot."""
        self.disconnected.discard(shard)
        known = {each for each in list(self._worker.engine.states) if self._shard_of(each) == shard}
        for server_id in known.difference(listed):
            if self._worker.engine.state(server_id).stored:
                self.left(server_id, removed=True)

    def arrived(self, server_id: int) -> None:
        """Hold a server's new messages back until its missed ones have been fetched."""
        if (server := self.view(server_id)) and (guild := self._client.get_guild(server_id)):
            share_overwrites(guild)
            gaps = catching_up.gaps(server, self._worker.engine.state(server_id))
            self._worker.hold(server_id)
            if gaps:
                fill = partial(self._fill, server, gaps)
                self._dispatcher.lanes.add(("catch up", server_id), fill)
            else:
                self._go_online(server, [])

    def left(self, server_id: int, removed: bool = False) -> None:
        self._dispatcher.submit(events.ServerOffline(events.AbsentServer(server_id), removed))

    def lost_gateway(self, shard: int) -> None:
        if shard not in self.disconnected and not self.stopping:
            self.disconnected.add(shard)
            for server_id in self._playing(shard):
                self.left(server_id)

    def resumed(self, shard: int) -> None:
        self.disconnected.discard(shard)
        for server_id in self._playing(shard):
            self.tick(server_id)

    def stop(self) -> None:
        self.stopping = True
        for server_id in self._playing(None):
            self.left(server_id)

    async def _fill(self, server: GuildView, gaps: list[catching_up.Gap]) -> None:
        # If this is cancelled, the bot is stopping, and the next start finds the same gaps.
        fill = partial(catching_up.fill, self._rest, self._worker, server)
        failures = await asyncio.gather(*map(fill, gaps), return_exceptions=True)
        for gap, failure in zip(gaps, failures, strict=True):
            if failure:
                report(failure, "catching up failed", server=server.id, channel=gap.channel_id)
                gap.unread = "error"
            if gap.found or gap.unread:
                self._let_settle(server.id, gap.channel_id)
        self._go_online(server, gaps)
        self.tick(server.id)  # an event that waited meanwhile may have been a disconnection

    def _go_online(self, server: GuildView, gaps: list[catching_up.Gap]) -> None:
        # A server may have added the bot while it was not running.
        is_new = self._worker.clock() - server.joined_at < _STILL_NEW_SECONDS
        welcome = server.welcome_channel() if is_new else None
        online = events.ServerOnline(server, welcome, {gap.channel_id: gap.newest for gap in gaps})
        state = self._worker.engine.state(server.id)
        failures = [(it.channel_id, Failure("catch_up", it.unread)) for it in gaps if it.unread]
        unread = [events.EffectFailed(server, state.holder(c) or "", c, it) for c, it in failures]
        missed = [event for gap in gaps for event in gap.found]
        self._dispatcher.release(server.id, [*missed, online, *unread])
        self._dispatcher.topics.refresh_all(server)

    def _let_settle(self, server_id: int, channel_id: int) -> None:
        if self._worker.engine.state(server_id).catches_up(channel_id):
            self._settled_at[channel_id] = self._worker.clock() + SETTLING_SECONDS

    def _playing(self, shard: int | None) -> list[int]:
        """List the servers for which it matters that the bot is away."""
        return [
            server_id
            for server_id, state in list(self._worker.engine.states.items())
            if state.claims or state.timers.ids() or server_id in self._worker.waiting
            if shard in (None, self._shard_of(server_id))
        ]

    def _shard_of(self, server_id: int) -> int:
        return (server_id >> 22) % (self._client.shard_count or 1)
