"""This module decides which of a lane's deliveries goes next, and which are no longer wanted."""

import asyncio
import secrets
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from parlorbot.discord.delivery.budget import Priority
from parlorbot.discord.delivery.render import render
from parlorbot.engine import effects
from parlorbot.engine.effects import Delivery, Effect, key_of

BEHIND_SECONDS = 1.0
"""Once something has waited this long, its channel is behind."""

_ANSWER_SECONDS = 2  # an answer to an interaction skips the queue, and keeps its place this long


@dataclass(slots=True, eq=False)
class Queued:
    """This is a delivery that waits in a queue, with how far it has got."""

    delivery: Delivery
    since: float
    failures: int = 0
    failing_since: float | None = None
    pages_sent: int = 0
    answered_as: int | None = None
    """Once an interaction's answer has been sent, this is its message's id, or 0."""
    is_wanted: bool = True
    """False for a post whose deletion is queued too."""
    is_racing: bool = False
    """True if what it supersedes was already on its way, and may arrive after an interaction's."""
    held_until: float = 0
    """It mentions a thread, and keeps its place this long for that to be opened."""
    stands_for: list[Delivery] = field(default_factory=list)
    """These were superseded by it, and their clocks wait for it."""
    _nonce: str = ""

    @property
    def nonce(self) -> str:
        """A stored delivery has the same one after a restart."""
        self._nonce = self._nonce or f"{self.delivery.id or secrets.randbits(63):x}"
        return self._nonce

    @property
    def effect(self) -> Effect:
        return self.delivery.effect

    @property
    def may_have_added_pages(self) -> bool:
        """True for an edit that may have posted more messages, which only it can still find."""
        is_begun = self.failures or self.pages_sent or self.delivery.maybe_sent_already
        effect = self.effect
        return bool(is_begun and type(effect) is effects.Edit and len(render(effect.content)) > 1)

    @property
    def route(self) -> type[Effect]:
        """A limit on one of these holds up no other."""
        return _ROUTES.get(type(self.effect), type(self.effect))


_ROUTES: dict[type, type[Effect]] = {effects.Answer: effects.Post, effects.Update: effects.Edit}


class SendQueue:
    """A queue keeps its order, except that what a limit holds up is passed by what it doesn't."""

    def __init__(self, priority: Priority) -> None:
        self.priority = priority
        self.items: list[Queued] = []
        self.sending: Queued | None = None
        self.closed_until: dict[type[Effect], float] = {}
        self.changed = asyncio.Event()

    def add(self, item: Queued) -> list[Delivery]:
        """Add a delivery, and take out and return those that it supersedes."""
        if isinstance(item.effect, effects.Update) and key_of(item.effect) in self._unposted():
            item.delivery.key_was_reused = True
        earlier = list(self._superseded_by(item))
        begun = (it for it in earlier if it.delivery.is_answering or it.may_have_added_pages)
        superseded = set(earlier).difference(begun, [self.sending])
        item.is_racing = len(superseded) < len(earlier)
        self.items = [each for each in self.items if each not in superseded] + [item]
        every = [
            it for each in earlier if each in superseded for it in (each.delivery, *each.stands_for)
        ]
        item.stands_for = [each for each in every if each.starts_clock]
        item.delivery.starts_clock |= bool(item.stands_for)
        return [each for each in every if not each.starts_clock]

    def hold(self, item: Queued, until: asyncio.Future[Any], seconds: float) -> None:
        def free(_: object) -> None:
            item.held_until = 0
            self.changed.set()

        item.held_until = item.since + seconds
        until.add_done_callback(free)

    def remove(self, item: Queued, message_id: int | None) -> None:
        """Take out a delivery that is over, and mirror what `outbox_store.finish` stores."""
        place, key = self.items.index(item), key_of(item.effect)
        del self.items[place]
        for number, other in enumerate(it.delivery for it in self.items if message_id is not None):
            other.key_was_reused |= bool(key) and number < place and key_of(other.effect) == key
            if message_id and other.gist and other.gist == item.delivery.gist:
                other.newer_than = message_id

    def next_answered(self) -> Queued | None:
        """Find an answer that is over, but for any earlier post that must have its key first."""
        unposted = set()
        for item in self.items:
            key = key_of(item.effect)
            if item.answered_as is not None and key not in unposted:
                return item
            if key and item.route is effects.Post:
                unposted.add(key)
        return None

    def next(self, now: float) -> Queued | None:
        """Choose what to send now, if anything can be."""
        ready, unposted, unopened = [], set(), set()
        for item in self.items:
            key, is_answering = key_of(item.effect), item.delivery.is_answering
            if now < item.held_until or (is_answering and now < item.since + _ANSWER_SECONDS):
                break
            is_open = self.closed_until.get(item.route, 0) <= now
            is_early = key in unposted or item.effect.thread in unopened
            is_early |= item.route is effects.Close and item is not self.items[0]
            # Nothing may be shown in a thread before it is open, and a removed member is out.
            if item.route is effects.OpenThread or not getattr(item.effect, "is_in", True):
                unopened.add(item.effect.thread)
            if is_open and not is_answering and not is_early:
                ready.append(item)
            elif key and (item.route is effects.Post or item.may_have_added_pages):
                unposted.add(key)
        first = next(iter(ready), None)
        if not (first and first.delivery.is_aside):
            return first
        yields = now - first.since > BEHIND_SECONDS or any(it.delivery.starts_clock for it in ready)
        return next((each for each in ready if yields and not each.delivery.is_aside), first)

    async def wait(self, now: float) -> None:
        """Sleep until `next` may have something."""
        answers = (it.since + _ANSWER_SECONDS for it in self.items if it.delivery.is_answering)
        moments = *self.closed_until.values(), *answers, *(it.held_until for it in self.items)
        times = [each - now for each in moments if each > now]
        self.changed.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(max(min(times), 0.001) if times else None):
                await self.changed.wait()

    def owes_news(self, now: float) -> bool:
        """True if the channel has yet to show something that happened a while ago."""
        return any(is_overdue_news(each, now) for each in self.items)

    def _unposted(self) -> set[str]:
        return {key for it in self.items if it.route is effects.Post and (key := key_of(it.effect))}

    def _superseded_by(self, new: Queued) -> Iterator[Queued]:
        if (subject := _subject(new.delivery)) is None or new.route is effects.Post:
            return
        for old in (each for each in reversed(self.items) if _subject(each.delivery) == subject):
            if old.route is effects.Post:  # anything earlier is about an earlier message
                is_unseen = old is not self.sending and isinstance(old.effect, effects.Post)
                if new.route is effects.Delete and is_unseen:
                    old.is_wanted = new.delivery.tell_game = False
                return
            if old.route is effects.Delete:
                return
            if new.route in (old.route, effects.Delete):
                yield old


def is_overdue_news(item: Queued, now: float) -> bool:
    effect, delivery = item.effect, item.delivery
    if isinstance(effect, effects.React):
        return effect.missed
    is_news = item.route is effects.Post and not delivery.is_aside
    return is_news and (delivery.maybe_sent_already or now - item.since > BEHIND_SECONDS)


def _subject(delivery: Delivery) -> Hashable:
    """Get the message or the role that an effect acts on, where a later one could undo it."""
    effect = delivery.effect
    if isinstance(effect, effects.SetRole):
        return effect.role_id
    if isinstance(effect, effects.Update) and not effect.key:
        return effect.message_id
    return (effect.game, key) if (key := key_of(effect)) and not delivery.key_was_reused else None
