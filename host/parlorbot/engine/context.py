"""This module implements the context that handlers get. `api/context.py` documents it."""

import math
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, cast

from parlorbot.api import Argument, Context, GameError, HandlerRef, Part, Ping, Settings
from parlorbot.api.entities import Channel, Member, Message, Permission, Role
from parlorbot.commands import lookups
from parlorbot.commands.signatures import Replies
from parlorbot.engine import delivery_store, effects
from parlorbot.engine.callbacks import check_arguments, find_handler
from parlorbot.engine.effects import Content, Effect
from parlorbot.engine.faults import log
from parlorbot.engine.messages import compose, reply_to
from parlorbot.engine.spec import GameSpec
from parlorbot.engine.timers import Timer, TimerId
from parlorbot.engine.transaction import Transaction


class EventContext(Context[Any]):
    """An event context records what a game asks for in the event's transaction."""

    def __init__(
        self, txn: Transaction, game: GameSpec, channel: Channel | int, replies: Replies = "public"
    ) -> None:
        self._txn, self._game, self._replies = txn, game, replies
        self.channel = txn.channel(channel) if isinstance(channel, int) else channel
        self.server, self.now, self.random = txn.server, txn.now, txn.host.random
        self.message = txn.origin.message if txn.origin else None
        txn.touch(game, self.channel.id)

    @property
    def member(self) -> Member:
        return self._txn.acting().member

    @property
    def settings(self) -> Settings:
        return self._txn.state.settings(self._game)

    @property
    def prefix(self) -> str:
        return self._txn.state.prefix

    @property
    def logger(self) -> Any:
        return log.bind(game=self._game.name, server=self.server.id, channel=self.channel.id)

    def at(self, channel: Channel | int) -> Context[Any]:
        return EventContext(self._txn, self._game, channel, self._replies)

    def find_member(self, member_id: int) -> Member | None:
        return self._txn.member(member_id)

    def read_members(self, text: str, among: Iterable[Member] = ()) -> list[Member]:
        return lookups.read_members(text, self._txn, among)

    def fingerprint(self, member: Member | int) -> str:
        return self._txn.host.members.fingerprint(self.server.id, _id_of(member))

    @property
    def is_manager(self) -> bool:
        return self._txn.acting().manages(self.settings)

    @property
    def is_bot_owner(self) -> bool:
        return self.member.id in self._txn.host.config.owners

    def member_can(self, permission: Permission) -> bool:
        return permission in self._txn.acting().permissions_in(self.channel.id)

    def bot_can(self, permission: Permission) -> bool:
        return permission in self.server.bot_permissions(self.channel.id)

    def claim(self) -> None:
        self._txn.claim(self._game, self.channel)

    def release(self) -> None:
        if self.holds_channel:
            self._txn.state.release(self.channel.id)

    @property
    def holds_channel(self) -> bool:
        return self._txn.state.holder(self.channel.id) == self._game.name

    @property
    def held_channels(self) -> list[Channel]:
        return [self._txn.channel(each) for each in self._txn.state.held_by(self._game.name)]

    def reply(self, *parts: Part, key: str | None = None, ping: Ping = ()) -> None:
        if key and self._replies != "public":
            raise GameError("Only a public message can have a key. Use ctx.post for it.")
        if origin := self._txn.origin:
            content = self._compose(parts, ping)
            self._txn.effects.append(reply_to(origin, self._game.name, content, self._replies, key))
        else:
            self.post(*parts, key=key, ping=ping)

    def reply_privately(self, *parts: Part) -> None:
        origin, content = self._txn.acting(), self._compose(parts)
        self._txn.effects.append(reply_to(origin, self._game.name, content, "private"))

    def update(self, *parts: Part) -> None:
        if not (self._txn.origin and self._txn.origin.clicked):
            raise GameError("ctx.update works in a button's handler only. Use ctx.edit here.")
        message_id, channel_id = self._txn.origin.clicked_id, self._txn.origin.channel.id
        key = delivery_store.find_key(self._game.name, channel_id, message_id)
        self._record(effects.Update, self._compose(parts), message_id, key, channel_id=channel_id)

    def post(self, *parts: Part, key: str | None = None, ping: Ping = ()) -> None:
        self._record(effects.Post, self._compose(parts, ping), key)

    def dm(self, member: Member | int, *parts: Part) -> None:
        if (content := self._compose(parts)).controls:
            raise GameError("Buttons and menus work in servers only. Leave them out of a DM.")
        self._record(effects.DirectMessage, _id_of(member), content)

    def log(self, *parts: Part) -> None:
        if self.settings.log_channel:
            self._record(effects.Post, self._compose(parts), channel_id=self.settings.log_channel)

    def edit(self, key: str, *parts: Part) -> None:
        self._record(effects.Edit, key, self._compose(parts))

    def message_id(self, key: str) -> int | None:
        return delivery_store.find_message(Effect(self._game.name, self.channel.id), key)

    def pin(self, key: str) -> None:
        self._record(effects.Pin, key, True)

    def unpin(self, key: str) -> None:
        self._record(effects.Pin, key, False)

    def delete(self, message: Message | str) -> None:
        if isinstance(message, Message):
            self._record(effects.Delete, message.id, channel_id=self._channel_of(message))
        else:
            self._record(effects.Delete, message)

    def react(self, message: Message, emoji: str, *, routine: bool = False) -> None:
        if emoji.isascii() and not emoji.startswith("<"):
            raise GameError('React with the emoji itself, such as "✅", not with its name.')
        origin = self._txn.origin if message == self.message else None
        whose = (origin.member.id, origin.missed) if origin else ()
        details = message.id, emoji, routine, *whose
        self._record(effects.React, *details, channel_id=self._channel_of(message))

    def give_role(self, member: Member | int, role: Role | int) -> None:
        self._record(effects.SetRole, _id_of(member), _id_of(role), True)

    def take_role(self, member: Member | int, role: Role | int) -> None:
        self._record(effects.SetRole, _id_of(member), _id_of(role), False)

    def with_client(self, call: Callable[[Any], Awaitable[object]]) -> None:
        self._record(effects.UseClient, call)

    def after(self, seconds: float, timer: HandlerRef, *args: Argument, key: str = "") -> None:
        found = find_handler(self._game.timers, timer, "timer")
        check_arguments(found, args)
        if not math.isfinite(seconds):
            raise GameError("A timer needs a finite number of seconds.")
        # Never due at once, or a timer that sets itself again would not let the event end.
        due, alive_at = round(self.now + max(seconds, 0.002), 3), self.now if found.raced else None
        self._txn.state.timers.put(Timer(self._timer_id(timer, key), due, args, alive_at))

    def cancel(self, timer: HandlerRef, *, key: str = "") -> None:
        self._txn.state.timers.drop(self._timer_id(timer, key))

    def time_left(self, timer: HandlerRef, *, key: str = "") -> float | None:
        found = self._txn.state.timers.get(self._timer_id(timer, key))
        return None if found is None else found.left(self.now)

    def _timer_id(self, timer: HandlerRef, key: str) -> TimerId:
        name = find_handler(self._game.timers, timer, "timer").name
        return TimerId(self.channel.id, self._game.name, name, str(key))

    def _channel_of(self, message: Message) -> int:
        """The event's own message stays where it was written, wherever `at` has led since."""
        origin = self._txn.origin
        return origin.channel.id if origin and origin.id == message.id else self.channel.id

    def _compose(self, parts: Iterable[Part], ping: Ping = ()) -> Content:
        return compose(self._game, self._txn.state.generation(self._game.name), parts, ping)

    def _record(self, effect: Callable[..., Effect], *details: object, channel_id: int = 0) -> None:
        self._txn.effects.append(effect(self._game.name, channel_id or self.channel.id, *details))


def transaction_of(ctx: Context) -> Transaction:
    return cast(EventContext, ctx)._txn  # noqa: SLF001


def _id_of(thing: Member | Role | int) -> int:
    return thing if isinstance(thing, int) else thing.id
