"""This module holds a channel back until what it missed has been handled, and no other."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import Any

from parlorbot.discord.delivery.budget import Priority
from parlorbot.discord.delivery.dispatcher import SETTLING_SECONDS, Dispatcher
from parlorbot.discord.delivery.refusals import UNKNOWN_CHANNEL
from parlorbot.discord.delivery.rest import (
    LONGEST_PAUSE_SECONDS,
    DiscordError,
    RateLimitedSender,
    RestClient,
)
from parlorbot.discord.gateway import history
from parlorbot.discord.gateway.history import UNKNOWN, Gap
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import events
from parlorbot.engine.faults import log, report
from parlorbot.engine.worker import Worker

GIVE_UP_SECONDS = 30
"""Once someone is waiting, a gap is given up if reading it has been failing for this long."""

_READERS = 16
_URGENT_PAUSE_SECONDS = 4


class CatchingUp:
    """This reads gaps in the background, and at once any where someone has come to play."""

    def __init__(self, rest: RestClient, worker: Worker, dispatcher: Dispatcher) -> None:
        self._rest, self._worker, self._dispatcher = rest, worker, dispatcher
        self.gaps: dict[int, Gap] = {}
        self._queue: dict[int, Gap] = {}  # those that nobody is reading yet
        self._behind: set[int] = set()
        self._unchecked: set[int] = set()  # their last move is looked at once someone writes
        self._tasks: set[asyncio.Task[None]] = set()
        self._readers = 0

    def begin(self, server: GuildView) -> frozenset[int]:
        """Find a server's gaps, as Discord has just described it. Returns their channels."""
        state = self._worker.engine.state(server.id)
        for channel_id, claim in state.claims.items():
            newest = server.newest_message(channel_id)
            if claim.parent_id and not server.has_channel(channel_id):
                newest = UNKNOWN if server.has_channel(claim.parent_id) else 0
            has_gap = newest > (claim.last_message_id or 0) and state.running(claim.game)
            if has_gap or channel_id in self.gaps:
                self._behind.add(channel_id)
                self._open(server, channel_id, newest)
            elif claim.last_move_id and state.catches_up(channel_id):
                self._unchecked.add(channel_id)
        behind = frozenset(filter(self._behind.__contains__, state.claims))
        for channel_id in behind:
            if (
                self.gaps[channel_id].waiting
                or state.home_of(channel_id) in state.timers.racing_in()
            ):
                self._hurry(channel_id)
        while self._readers < min(_READERS, len(self._queue)):
            self._readers += 1
            self._start(self._read_in_background())
        return behind

    def in_turn(
        self, server: GuildView, channel_id: int, submit: Callable[[], None], message_id: int = 0
    ) -> None:
        """Call `submit` now, or once the channel has caught up."""
        if message_id:
            self.check_last_move(server, channel_id)
        if not (gap := self.gaps.get(channel_id)):
            return submit()
        gap.waiting.append((message_id, submit))
        if message_id:  # from here on, they come over the gateway
            gap.newest = min(gap.newest, message_id - 1)
        return self._hurry(channel_id)

    def check_last_move(self, server: GuildView, channel_id: int) -> None:
        """Hold the channel until its last move has been looked at, if that is yet to be done."""
        if channel_id in self._unchecked:
            self._open(server, channel_id, newest=0)

    def stop(self) -> None:
        """Leave the gaps, and the messages that wait for them, for the next start to find."""
        for task in self._tasks:
            task.cancel()

    def _open(self, server: GuildView, channel_id: int, newest: int) -> None:
        state = self._worker.engine.state(server.id)
        claim, earlier = state.claims.get(channel_id), self.gaps.get(channel_id)
        gap = Gap(server, channel_id, (claim and claim.last_message_id) or 0, newest)
        if not gap.read_up_to:  # version 1 kept no place in most channels
            gap.read_up_to = gap.newest = server.newest_message(channel_id)
        if claim and state.catches_up(channel_id):
            gap.last_move_id = claim.last_move_id
        if earlier:  # its messages are now in the history, in order with newer ones
            gap.waiting = [each for each in earlier.waiting if not each[0]]
        self.gaps[channel_id] = self._queue[channel_id] = gap
        self._unchecked.discard(channel_id)

    def _hurry(self, channel_id: int) -> None:
        if gap := self._queue.pop(channel_id, None):
            self._start(self._read_now(gap))

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def _read_now(self, gap: Gap) -> None:
        failures = 0
        while error := await self._try(self._rest.sender(gap.server.id), gap):
            pause, failures = error.pause(failures), failures + 1
            is_brief = gap.waiting and not error.is_global
            await asyncio.sleep(min(pause, _URGENT_PAUSE_SECONDS) if is_brief else pause)

    async def _read_in_background(self) -> None:
        failures = 0
        while self._queue:
            # The turn comes first, so that a gap can be hurried until it is being read.
            async with self._rest.sender(0, Priority.CATCHING_UP) as sender:
                if not self._queue:
                    break
                gap = self._queue.pop(next(iter(self._queue)))
                error = await self._try(sender, gap)
            if error:
                self._queue[gap.channel_id] = gap
                if gap.waiting:
                    self._hurry(gap.channel_id)
                await asyncio.sleep(min(error.pause(failures), LONGEST_PAUSE_SECONDS))
            failures = failures + 1 if error else 0
        self._readers -= 1

    async def _try(self, sender: RateLimitedSender, gap: Gap) -> DiscordError | None:
        """Read a gap and close it. Returns the error if it must be tried again."""
        where = {"server": gap.server.id, "channel": gap.channel_id}
        try:
            await history.read(sender, gap, self._worker.engine.host)
        except DiscordError as error:
            now = self._worker.clock.steady()
            if gap.failing_since is None or error.is_global:  # in a ban, waiting loses nothing
                gap.failing_since = now
            patience = GIVE_UP_SECONDS if gap.read_up_to < gap.newest else 0
            is_hopeless = gap.waiting and now - gap.failing_since >= patience
            if error.is_temporary and not is_hopeless and self.gaps.get(gap.channel_id) is gap:
                return error
            if error.code == UNKNOWN_CHANNEL:
                gap.changes.append(events.ChannelDeleted(gap.server, gap.channel_id))
            else:
                gap.give_up("error")
                log.warning("not caught up", detail=str(error), **where)
        except Exception as error:
            gap.give_up("error")
            report(error, "catching up failed", **where)
        if gap.found:
            with suppress(Exception):  # the engine will say so if the database is failing
                gap.found = await self._worker.call(gap.server.id, self._with_names, gap.found)
        if self.gaps.get(gap.channel_id) is gap:
            self._close(gap)
        return None

    def _close(self, gap: Gap) -> None:
        server, channel_id, submit = gap.server, gap.channel_id, self._dispatcher.submit
        del self.gaps[channel_id]
        if gap.may_mislead:
            self._dispatcher.outbox.unsettle(channel_id, SETTLING_SECONDS)
        # A word that has been played on since is no longer the last, so changes come second.
        for event in (*gap.found, *gap.changes):
            submit(event)
        if channel_id in self._behind:
            self._behind.remove(channel_id)
            submit(events.CaughtUp(server, channel_id, gap.read_up_to, gap.unread))
        for _, waited in gap.waiting:
            waited()
        self._worker.tick(server.id)  # it may have been disconnected meanwhile

    def _with_names(self, found: list[events.MessagePosted]) -> list[events.MessagePosted]:
        """Give fetched messages their authors' stored nicknames, which Discord leaves out."""
        find = self._worker.engine.host.members.find
        members = (find(it.server.id, it.origin.member.id) or it.origin.member for it in found)
        pairs = zip(found, members, strict=True)
        return [replace(it, origin=replace(it.origin, member=member)) for it, member in pairs]
