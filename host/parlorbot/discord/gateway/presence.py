"""This module follows servers as they come and go."""

from collections.abc import Collection

import disnake

from parlorbot.api import Server
from parlorbot.discord.delivery.dispatcher import Dispatcher
from parlorbot.discord.disnake_internals import share_overwrites, uncache
from parlorbot.discord.gateway.catching_up import CatchingUp
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import events
from parlorbot.engine.worker import Worker

_STILL_NEW_SECONDS = 24 * 3600


class Presence:
    """This knows which servers the bot can see, and tells the engine when that changes."""

    def __init__(
        self, client: disnake.Client, gaps: CatchingUp, worker: Worker, dispatcher: Dispatcher
    ) -> None:
        self._client, self._gaps, self._worker, self._dispatcher = client, gaps, worker, dispatcher
        self.stopping = False
        self.disconnected: set[int] = set()
        """Shards that have lost the gateway, or are being told what they missed."""

    def view(self, server_id: int | None) -> GuildView | None:
        guild = self._client.get_guild(server_id) if server_id else None
        return GuildView(guild) if guild and not guild.unavailable and not self.stopping else None

    def is_replaying(self, server_id: int) -> bool:
        return bool(self.disconnected) and self._shard_of(server_id) in self.disconnected

    def view_or_absent(self, server_id: int) -> Server:
        view = None if self.is_replaying(server_id) else self.view(server_id)
        return view or events.AbsentServer(server_id)

    def tick(self, server_id: int) -> None:
        if self.stopping:
            return
        state = self._worker.engine.state(server_id)
        if state.stored and state.removed_at is None and not self._client.get_guild(server_id):
            self.left(server_id, removed=True)  # storing that has failed before
        else:
            self._dispatcher.submit(events.Tick(self.view_or_absent(server_id)))

    def identified(self, shard: int, listed: Collection[int]) -> None:
        """Note a new session. A server that Discord no longer lists has removed the bot."""
        self.disconnected.discard(shard)
        known = {*self._worker.engine.states, *(guild.id for guild in self._client.guilds)}
        for server_id in (it for it in known.difference(listed) if self._shard_of(it) == shard):
            uncache(self._client, server_id)
            if self._worker.engine.state(server_id).stored:
                self.left(server_id, removed=True)

    def arrived(self, server_id: int) -> None:
        if (server := self.view(server_id)) and (guild := self._client.get_guild(server_id)):
            share_overwrites(guild)
            host = self._worker.engine.host
            host.newest_id = max(host.newest_id, server.newest_message_anywhere())
            # A server may have added the bot while it was not running.
            is_new = self._worker.clock().now - server.joined_at < _STILL_NEW_SECONDS
            welcome = server.welcome_channel() if is_new else None
            self._dispatcher.submit(events.ServerOnline(server, welcome, self._gaps.begin(server)))
            self._dispatcher.topics.refresh_all(server)

    def left(self, server_id: int, removed: bool = False, may_resume: bool = False) -> None:
        gone = events.ServerOffline(events.AbsentServer(server_id), removed, may_resume)
        self._dispatcher.submit(gone)

    def lost_gateway(self, shard: int) -> None:
        if shard not in self.disconnected and not self.stopping:
            self.disconnected.add(shard)
            for server_id in self._playing(shard):
                self.left(server_id, may_resume=True)

    def resumed(self, shard: int) -> None:
        self.disconnected.discard(shard)
        for server_id in self._playing(shard):
            self.tick(server_id)

    def stop(self) -> None:
        self.stopping = True
        self._gaps.stop()
        for server_id in self._playing(None):
            self.left(server_id)

    def _playing(self, shard: int | None) -> list[int]:
        """List the servers for which it matters that the bot is away, or back."""
        return [
            server_id
            for server_id, state in list(self._worker.engine.states.items())
            if state.claims
            or state.places
            or state.timers.ids()
            or server_id in self._worker.waiting
            if shard in (None, self._shard_of(server_id))
        ]

    def _shard_of(self, server_id: int) -> int:
        return (server_id >> 22) % (self._client.shard_count or 1)
