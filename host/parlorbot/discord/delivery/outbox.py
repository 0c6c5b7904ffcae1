"""This module queues effects for sending."""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

import disnake

from parlorbot.api import Action, Failure, md
from parlorbot.discord.delivery.budget import Priority
from parlorbot.discord.delivery.effect_sender import EffectSender
from parlorbot.discord.delivery.lanes import Lanes
from parlorbot.discord.delivery.refusals import UNKNOWN_CHANNEL, Refusals, Undelivered
from parlorbot.discord.delivery.rest import RateLimitedSender, RestClient
from parlorbot.discord.delivery.transport import DiscordError
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import effects, events
from parlorbot.engine.faults import log
from parlorbot.engine.recent import Recent
from parlorbot.engine.worker import Worker

BEHIND_SECONDS = 1.0
"""Once a routine reaction has waited this long, the channel's newest stands for the others."""

SHORT_OF_TURNS_SECONDS = 0.25
"""Likewise once it has waited this long for a turn, since the next will take no less."""

FLOODED, FULL = 60, 600
"""Messages waiting for one channel, which Discord lets out at about one a second."""

_REPEAT_WARNING_SECONDS = 3600
_REMEMBERED_WARNINGS = 1000
_ACTIONS: dict[type[effects.Effect], Action] = {
    effects.Post: "post",
    effects.DirectMessage: "dm",
    effects.Edit: "edit",
    effects.Pin: "pin",
    effects.Delete: "delete",
    effects.React: "react",
    effects.SetRole: "role",
}
_REACTION_FIXES = {
    "no_permission": md("I need **Add Reactions** and **Read Message History** in this channel."),
    "target_gone": md("My emoji is gone. Someone with Manage Server can pick one: `/games set`."),
}


@dataclass(eq=False)
class Outbox:
    """The outbox sends effects in order within each channel, and tells games of failures."""

    _rest: RestClient
    _worker: Worker
    _client: disnake.Client
    _lanes: Lanes
    _submit: Callable[[events.Event], object]

    def __post_init__(self) -> None:
        self._refusals = Refusals(self._worker.clock)
        self._routine: dict[int, deque[tuple[float, effects.React]]] = {}
        self._warned_at: Recent[Hashable, float] = Recent(_REMEMBERED_WARNINGS)

    def add(self, server: GuildView, effect: effects.Effect, tell_game: bool = True) -> None:
        if isinstance(effect, effects.React) and effect.routine:
            if effect.channel_id not in self._routine:
                self._routine[effect.channel_id] = deque()
                send = partial(self._send_routine, server, effect.channel_id, tell_game)
                self._lanes.add(("routine", effect.channel_id), send)
            self._routine[effect.channel_id].append((self._worker.clock(), effect))
        elif isinstance(effect, effects.React) and effect.late:
            # There may be hundreds, and word of where the game stands must not wait for them.
            lane = "late", effect.channel_id
            self._lanes.add(lane, partial(self.send, server, effect, tell_game))
        elif self._has_room(server, effect):
            self._lanes.add(_lane(effect), partial(self.send, server, effect, tell_game))

    async def send(self, server: GuildView, effect: effects.Effect, tell_game: bool = True) -> None:
        # The turn comes first, since permissions may change while waiting for it.
        async with self._rest.sender(server.id) as sender:
            await self._deliver(sender, server, effect, tell_game)

    async def _deliver(
        self, sender: RateLimitedSender, server: GuildView, effect: effects.Effect, tell_game: bool
    ) -> None:
        try:
            self._refusals.check(effect)
            await EffectSender(sender, self._worker, self._client, server).deliver(effect)
        except DiscordError as error:
            self._failed(server, effect, self._refusals.note(effect, error), tell_game)
        except Undelivered as undelivered:
            self._failed(server, effect, undelivered, tell_game)

    async def _send_routine(self, server: GuildView, channel_id: int, tell_game: bool) -> None:
        waiting = self._routine[channel_id]
        try:
            while waiting:
                asked_at = self._worker.clock()
                async with self._rest.sender(server.id, Priority.ROUTINE) as sender:
                    since, effect = waiting.popleft()
                    now = self._worker.clock()
                    is_behind = (
                        now - since > BEHIND_SECONDS or now - asked_at > SHORT_OF_TURNS_SECONDS
                    )
                    if waiting and is_behind:
                        self._worker.engine.host.counts["reactions_skipped", ""] += len(waiting)
                        _, effect = waiting.pop()
                        waiting.clear()
                    await self._deliver(sender, server, effect, tell_game)
        finally:
            del self._routine[channel_id]

    def _has_room(self, server: GuildView, effect: effects.Effect) -> bool:
        """False if a game gone wrong is so far ahead of Discord that it could fill the memory."""
        waiting = self._lanes.waiting(_lane(effect))
        if waiting >= FLOODED and self._is_first_this_hour(effect.channel_id, waiting >= FULL):
            what = "channel flooded, dropping messages" if waiting >= FULL else "channel flooded"
            log.warning(what, game=effect.game, server=server.id, channel=effect.channel_id)
        return waiting < FULL

    def _failed(
        self, server: GuildView, effect: effects.Effect, why: Undelivered, tell_game: bool
    ) -> None:
        details = (getattr(effect, name, None) for name in ("member_id", "key", "role_id"))
        failure = Failure(_ACTIONS[type(effect)], why.reason, *details)
        if self._is_first_this_hour(effect.channel_id, failure.action, failure.reason):
            self._warn(server, effect, failure, why)
        if why.code == UNKNOWN_CHANNEL and failure.action != "dm":  # it went unannounced
            self._submit(events.ChannelDeleted(server, effect.channel_id))
        elif isinstance(effect, effects.DirectMessage) and effect.if_closed:
            self.add(server, effects.Post(effect.game, effect.channel_id, effect.if_closed))
        elif tell_game:
            self._submit(events.EffectFailed(server, effect.game, effect.channel_id, failure))

    def _is_first_this_hour(self, *what: Hashable) -> bool:
        last, now = self._warned_at.get(what), self._worker.clock()
        if last is not None and now - last < _REPEAT_WARNING_SECONDS:
            return False
        self._warned_at[what] = now
        return True

    def _warn(
        self, server: GuildView, effect: effects.Effect, failure: Failure, why: Undelivered
    ) -> None:
        # A reaction is often a game's only answer, and without it the game looks dead.
        if failure.action == "react" and (fix := _REACTION_FIXES.get(failure.reason)):
            notice = md("Play goes on, but I can't add my reactions. {}", fix)
            self.add(server, effects.Post(effect.game, effect.channel_id, effects.Content(notice)))
        is_usual = failure.reason in ("dm_closed", "member_gone", "message_gone")
        what = {"action": failure.action, "reason": failure.reason, "detail": why.detail}
        where = {"game": effect.game, "server": server.id, "channel": effect.channel_id}
        (log.info if is_usual else log.warning)("not delivered", **what, **where)


def _lane(effect: effects.Effect) -> Hashable:
    """Choose an effect's queue. A dozen DMs or role changes must not hold up the channel."""
    if isinstance(effect, effects.DirectMessage | effects.SetRole):
        return type(effect).__name__, effect.member_id
    if isinstance(effect, effects.UseClient):
        return type(effect).__name__, effect.channel_id
    return effect.channel_id
