"""This module follows servers as they come and go."""

from collections.abc import Collection

import disnake

from parlorbot.api import Server
from parlorbot.discord.delivery.dispatcher import Dispatcher
from parlorbot.discord.disnake_internals import share_overwrites, uncache
from parlorbot.discord.gateway.catching_up import CatchingUp
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import events
from parlorbot.engine.outcome import Outcome
from parlorbot.engine.state import ServerState
from parlorbot.engine.worker import Worker

ARRIVALS_AT_ONCE = 50
"""More idle servers than this wait here as ids, since an event in the engine's queue takes 2 kB."""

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
        self._unannounced: set[int] = set()
        self._arrivals_in_queue = 0

    def view(self, server_id: int | None) -> GuildView | None:
        """Get a server for an event. The engine hears of the server's arrival first."""
        if server_id in self._unannounced:
            self._announce(server_id)
        return self._cached(server_id)

    def _cached(self, server_id: int | None) -> GuildView | None:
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
        if (server := self._cached(server_id)) and (guild := self._client.get_guild(server_id)):
            share_overwrites(guild)
            host, state = self._worker.engine.host, self._worker.engine.state(server_id)
            host.newest_id = max(host.newest_id, server.newest_message_anywhere())
            if self._arrivals_in_queue < ARRIVALS_AT_ONCE or self._is_playing(state):
                self._announce(server_id)
            else:
                self._unannounced.add(server_id)

    def _announce(self, server_id: int) -> None:
        """Tell the engine that a server has arrived, unless it has gone again."""
        self._unannounced.discard(server_id)
        if server := self._cached(server_id):
            # A server may have added the bot while it was not running.
            is_new = self._worker.clock().now - server.joined_at < _STILL_NEW_SECONDS
            welcome = server.welcome_channel() if is_new else None
            online = events.ServerOnline(server, welcome, self._gaps.begin(server))
            self._arrivals_in_queue += 1
            self._dispatcher.submit(online, then=self._announce_next)
            self._dispatcher.topics.refresh_all(server)

    def _announce_next(self, _handled: Outcome) -> None:
        self._arrivals_in_queue -= 1
        while self._unannounced and self._arrivals_in_queue < ARRIVALS_AT_ONCE:
            self._announce(self._unannounced.pop())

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
        return [
            server_id
            for server_id, state in list(self._worker.engine.states.items())
            if self._is_playing(state) and shard in (None, self._shard_of(server_id))
        ]

    def _is_playing(self, state: ServerState) -> bool:
        """True if it matters to the server that the bot is away, or back."""
        has_events = state.id in self._worker.waiting
        return bool(state.claims or state.places or state.timers.ids() or has_events)

    def _shard_of(self, server_id: int) -> int:
        return (server_id >> 22) % (self._client.shard_count or 1)
