"""This module sends deliveries, and keeps trying those that matter until they arrive."""

import asyncio
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from parlorbot.api import Member
from parlorbot.discord.delivery.budget import Priority
from parlorbot.discord.delivery.effect_sender import EffectSender
from parlorbot.discord.delivery.failures import Failures
from parlorbot.discord.delivery.lanes import Lanes
from parlorbot.discord.delivery.refusals import Undelivered
from parlorbot.discord.delivery.rest import DiscordError, RateLimitedSender, RestClient
from parlorbot.discord.delivery.send_queue import BEHIND_SECONDS, Queued, SendQueue, is_overdue_news
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import effect_json, effects
from parlorbot.engine.clock import Moment
from parlorbot.engine.effects import Delivery, Effect, key_of
from parlorbot.engine.faults import log, report
from parlorbot.engine.places import Place
from parlorbot.engine.recent import Recent
from parlorbot.engine.worker import Worker
from parlorbot.storage.faults import is_storage_fault

FLOODED, FULL = 60, 600
"""These count the messages waiting for one channel. Discord lets out about one a second."""

SHORT_OF_TURNS_SECONDS = 0.25
"""Once a routine reaction has waited this long for a turn, the newest stands for the others."""

READING_SECONDS = 3
"""Mistakes stay free for this long after news that came late."""

THREAD_WAIT_SECONDS = 10
"""A message that mentions a new thread waits this long for it, and then gives only its name."""

_GIVE_UP_SECONDS, _GIVE_UP_ON_STORED_SECONDS = 90, 3600
_LONGEST_STILL_CLOCK_SECONDS = 10  # for an edit; a post is always waited for
_STORAGE_PAUSE_SECONDS = 5
_REMEMBERED_CHANNELS = 5_000


@dataclass(eq=False)
class Outbox:
    """The outbox has a queue for each lane: a channel, or a member's DMs or roles."""

    _rest: RestClient
    _worker: Worker
    _lanes: Lanes
    _failures: Failures
    _make_sender: Callable[[RateLimitedSender, GuildView, Queued, Effect], EffectSender]

    def __post_init__(self) -> None:
        self._now = self._worker.clock.steady
        self._queues: dict[Hashable, SendQueue] = {}
        self._opening: dict[int, asyncio.Future[None]] = {}  # threads, by their places
        self._stored: set[int] = set()  # those in hand, until their rows have gone
        self._settled_at: Recent[int, float] = Recent(_REMEMBERED_CHANNELS)

    def __len__(self) -> int:
        return sum(len(each.items) for each in self._queues.values())

    def add(self, server: GuildView, delivery: Delivery) -> None:
        if delivery.id in self._stored:
            return
        if delivery.id:
            self._stored.add(delivery.id)
            if isinstance(delivery.effect, effects.OpenThread):
                self._opening[delivery.effect.thread] = asyncio.get_running_loop().create_future()
        lane, priority = _lane(server, delivery.effect)
        if lane not in self._queues:
            self._queues[lane] = SendQueue(priority)
            self._lanes.add(("send", lane), partial(self._send_all, server, lane))
        queue, item = self._queues[lane], Queued(delivery, self._now())
        if openings := self.awaited_by(delivery.effect):
            queue.hold(item, asyncio.gather(*openings), THREAD_WAIT_SECONDS)
        for each in queue.add(item) if self._has_room(server, queue, delivery) else [delivery]:
            self._finish(server, each, None)
        queue.changed.set()

    def awaited_by(self, effect: Effect) -> list[asyncio.Future[None]]:
        """List the openings of the threads that an effect mentions, and which have no id yet."""
        shown = str(getattr(effect, "content", "")) if self._opening else ""
        return [opened for place_id, opened in self._opening.items() if f"<#{place_id}>" in shown]

    def answered(self, server: GuildView, delivery: Delivery, message_id: int | None) -> None:
        """Hear how an interaction's answer went. A public one that failed is now posted."""
        delivery.is_answering = False
        if message_id is None and delivery.id and getattr(delivery.effect, "dm_to", 0):
            delivery.effect = effects.lasting(delivery.effect)
        queue = self._queues.get(delivery.effect.channel_id)
        if queue and (item := next((it for it in queue.items if it.delivery is delivery), None)):
            is_done = message_id is not None and not item.is_racing
            if is_done or not effects.is_public(item.effect):
                item.answered_as = message_id or 0
                self._finish_answers(server, queue)
            queue.changed.set()

    def erase(self, server: GuildView, member: Member) -> None:
        """Take a member out of the messages that wait for a server's channels."""
        queues = filter(None, (self._queues.get(each.id) for each in server.channels))
        for delivery in (item.delivery for queue in queues for item in queue.items):
            if isinstance(delivery.effect, effects.Post | effects.Edit):
                cleaned = effect_json.without_member(effect_json.dump(delivery.effect), member)
                delivery.effect = effect_json.load(cleaned) if cleaned else delivery.effect

    def unsettle(self, channel_id: int, seconds: float) -> None:
        """Make a channel's mistakes free for that long."""
        until = max(self._now() + seconds, self._settled_at.get(channel_id) or 0)
        self._settled_at[channel_id] = until

    def is_unsettled(self, channel_id: int) -> bool:
        """True if what the channel shows may not be where its game stands."""
        now, queues = self._now(), map(self._queues.get, (channel_id, ("missed", channel_id)))
        is_reading = now < (self._settled_at.get(channel_id) or now)
        return is_reading or any(each.owes_news(now) for each in queues if each)

    async def _send_all(self, server: GuildView, lane: Hashable) -> None:
        queue = self._queues[lane]
        try:
            while queue.items:
                if not queue.next(asked_at := self._now()):
                    await queue.wait(asked_at)
                    continue
                # The turn comes first, since much may change while waiting for it.
                async with self._rest.sender(server.id, queue.priority) as sender:
                    self._skip_reactions(queue, waited=self._now() - asked_at)
                    if item := queue.next(self._now()):
                        await self._try(sender, server, queue, item)
                        self._finish_answers(server, queue)
        finally:
            del self._queues[lane]

    def _skip_reactions(self, queue: SendQueue, waited: float) -> None:
        """Let the newest routine reaction stand for the earlier ones, if they are held up."""
        if queue.priority is Priority.URGENT or len(queue.items) < 2:
            return
        if waited > SHORT_OF_TURNS_SECONDS or self._now() - queue.items[0].since > BEHIND_SECONDS:
            skipped = set([it for it in queue.items if getattr(it.effect, "routine", False)][:-1])
            queue.items = [each for each in queue.items if each not in skipped]
            self._worker.engine.host.counts["reactions_skipped", ""] += len(skipped)

    async def _try(
        self, sender: RateLimitedSender, server: GuildView, queue: SendQueue, item: Queued
    ) -> None:
        queue.sending, message_id, delivery = item, None, item.delivery
        server, needs_key = server.latest(), item.route is not effects.Post and key_of(item.effect)
        state, effect = partial(self._worker.engine.state, server.id), item.effect
        needs_record = needs_key or effect.thread in self._opening
        try:
            if needs_record and not await self._lanes.join(("record", server.id), seconds=1):
                queue.closed_until[item.route] = self._now() + 1  # its key may be out of date
                return
            if aimed := _aim(effect, state().places):
                self._failures.refusals.check(effect := aimed)
                message_id = await self._make_sender(sender, server, item, effect).deliver()
                self._failures.succeeded(server, effect)
        except DiscordError as error:
            if error.is_temporary and self._retry_later(server, queue, item, error):
                return
            why = self._failures.refusals.note(effect, error)
            self._failures.failed(server, effect, delivery, why, partial(self.add, server))
        except Undelivered as why:
            self._failures.failed(server, effect, delivery, why, partial(self.add, server))
        except Exception as error:
            if is_storage_fault(error):  # a key could not be looked up
                queue.closed_until[item.route] = self._now() + _STORAGE_PAUSE_SECONDS
                return
            report(error, "sending failed", game=item.effect.game, server=server.id)
        finally:
            queue.sending = None
        self._delivered(server, queue, item, message_id)

    def _retry_later(
        self, server: GuildView, queue: SendQueue, item: Queued, error: DiscordError
    ) -> bool:
        """Close the item's route for a while. False if it has been failing for too long."""
        now, delivery = self._now(), item.delivery
        queue.closed_until[item.route] = now + error.pause(item.failures)
        if error.may_be_done:
            item.failures += 1
            item.failing_since = now if item.failing_since is None else item.failing_since
            patience = _GIVE_UP_ON_STORED_SECONDS if delivery.id else _GIVE_UP_SECONDS
            return now - item.failing_since < patience
        is_long = error.wait > _LONGEST_STILL_CLOCK_SECONDS and not error.is_global
        if is_long and item.route is effects.Edit:
            edits = (each for each in queue.items if each.route is effects.Edit)
            for each in (it for edit in edits for it in (edit.delivery, *edit.stands_for)):
                if each.starts_clock:
                    each.starts_clock = False
                    self._record(server, partial(self._worker.engine.start_clocks, server.id, each))
            queue.closed_until[item.route] = now + _LONGEST_STILL_CLOCK_SECONDS  # for later ones
        return True

    def _finish_answers(self, server: GuildView, queue: SendQueue) -> None:
        while item := queue.next_answered():
            self._delivered(server, queue, item, item.answered_as or None)

    def _delivered(
        self, server: GuildView, queue: SendQueue, item: Queued, message_id: int | None
    ) -> None:
        queue.remove(item, message_id)
        if is_overdue_news(item, self._now()):
            self.unsettle(item.effect.channel_id, READING_SECONDS)
        self._finish(server, item.delivery, message_id)
        for each in item.stands_for:
            self._finish(server, each, None)

    def _finish(self, server: GuildView, delivery: Delivery, message_id: int | None) -> None:
        if delivery.id:
            confirm = partial(self._worker.engine.confirm, server.id, delivery, message_id)
            self._record(server, confirm, delivery)

    def _record(
        self, server: GuildView, write: Callable[[Moment], bool], done: Delivery | None = None
    ) -> None:
        """Have the engine write something, in order, however long the database is failing."""
        moment = self._worker.clock()

        async def see_through() -> None:
            while True:
                try:
                    if await self._worker.call(server.id, write, moment):
                        self._worker.tick(server.id)
                    return self._recorded(done) if done else None
                except Exception as error:
                    if not is_storage_fault(error):
                        raise
                await asyncio.sleep(_STORAGE_PAUSE_SECONDS)

        self._lanes.add(("record", server.id), see_through)

    def _recorded(self, done: Delivery) -> None:
        self._stored.discard(done.id)
        if isinstance(done.effect, effects.OpenThread):
            self._opening.pop(done.effect.thread).set_result(None)

    def _has_room(self, server: GuildView, queue: SendQueue, new: Delivery) -> bool:
        """False if the lane is so far ahead of Discord that it could fill the memory."""
        waiting, effect = len(queue.items), new.effect
        is_structure = isinstance(effect, effects.OpenThread | effects.Close)
        if waiting < FLOODED or queue.priority is not Priority.URGENT or is_structure:
            return True
        if self._failures.is_first_this_hour(effect.channel_id, waiting >= FULL):
            what = "channel flooded, dropping messages" if waiting >= FULL else "channel flooded"
            log.warning(what, game=effect.game, server=server.id, channel=effect.channel_id)
        return new.is_answering or (waiting < FULL and not new.is_aside)


def _aim(effect: Effect, places: Mapping[int, Place]) -> Effect | None:
    """Address an effect to its thread, if it has one. None if there is nothing to send."""
    if not effect.thread or isinstance(effect, effects.OpenThread):
        return None if isinstance(effect, effects.Close) else effect
    place = places.get(effect.thread)  # its game has been told if it is gone
    return replace(effect, channel_id=place.thread) if place and place.thread else None


def _lane(server: GuildView, effect: effects.Effect) -> tuple[Hashable, Priority]:
    """Choose an effect's queue. A dozen DMs, or hundreds of reactions, hold up no channel."""
    match effect:
        case effects.React(missed=True):
            return ("missed", effect.channel_id), Priority.CATCHING_UP
        case effects.React(routine=True):
            return ("routine", effect.channel_id), Priority.ROUTINE
        case effects.DirectMessage() | effects.SetRole():
            return (type(effect).__name__, server.id, effect.member_id), Priority.URGENT
        case effects.UseClient():
            return ("client", effect.channel_id), Priority.URGENT
    return effect.channel_id, Priority.URGENT
