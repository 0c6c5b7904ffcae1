"""The send queue: effects go out in order within a channel, and failures find their way back."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial

import structlog

from parlorbot.api import effects
from parlorbot.api.entities import Action, Failure
from parlorbot.api.text import md
from parlorbot.discord.courier import Courier, Undelivered
from parlorbot.discord.guilds import GuildView
from parlorbot.discord.lanes import Lanes
from parlorbot.engine.events import EffectFailed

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

log = structlog.get_logger()


class Outbox:
    def __init__(
        self,
        courier: Courier,
        lanes: Lanes,
        clock: Callable[[], float],
        on_failure: Callable[[EffectFailed], object],
    ) -> None:
        self._courier = courier
        self._lanes = lanes
        self._clock = clock
        self._on_failure = on_failure
        self._warned_at: OrderedDict[Hashable, float] = OrderedDict()

    def add(self, server: GuildView, effect: effects.Effect, tell_game: bool = True) -> None:
        self._lanes.add(_lane(effect), partial(self.send, server, effect, tell_game))

    async def send(self, server: GuildView, effect: effects.Effect, tell_game: bool = True) -> None:
        try:
            await self._courier.deliver(server, effect)
        except Undelivered as undelivered:
            member_id, key = getattr(effect, "member_id", None), getattr(effect, "key", None)
            failure = Failure(_ACTIONS[type(effect)], undelivered.reason, member_id, key)
            if self._is_news(effect.channel_id, failure):
                self._warn(server, effect, failure, undelivered.detail)
            if isinstance(effect, effects.DirectMessage) and effect.if_closed:
                self.add(server, effects.Post(effect.game, effect.channel_id, effect.if_closed))
            elif tell_game:
                self._on_failure(EffectFailed(server, effect.game, effect.channel_id, failure))

    def _is_news(self, channel_id: int, failure: Failure) -> bool:
        what = (channel_id, failure.action, failure.reason)
        last = self._warned_at.get(what)
        if last is not None and self._clock() - last < _REPEAT_WARNING_SECONDS:
            return False
        self._warned_at[what] = self._clock()
        if len(self._warned_at) > _REMEMBERED_WARNINGS:
            self._warned_at.popitem(last=False)
        return True

    def _warn(
        self, server: GuildView, effect: effects.Effect, failure: Failure, detail: str
    ) -> None:
        # A reaction is often a game's only answer, and without it the game looks dead.
        if failure.action == "react" and (fix := _REACTION_FIXES.get(failure.reason)):
            notice = md("Play goes on, but I can't add my reactions. {}", fix)
            self.add(server, effects.Post(effect.game, effect.channel_id, effects.Content(notice)))
        log.warning(
            "not delivered",
            action=failure.action,
            reason=failure.reason,
            detail=detail,
            game=effect.game,
            server=server.id,
            channel=effect.channel_id,
        )


def _lane(effect: effects.Effect) -> Hashable:
    """A dozen DMs or role changes must not hold up the channel."""
    if isinstance(effect, effects.DirectMessage | effects.SetRole):
        return type(effect).__name__, effect.member_id
    if isinstance(effect, effects.UseClient):
        return type(effect).__name__, effect.channel_id
    return effect.channel_id
