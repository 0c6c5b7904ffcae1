"""This module implements the context that handlers get. `api/context.py` documents it."""

import math
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any, TypeVar, cast

from parlorbot.api import (
    Argument,
    Context,
    Form,
    GameError,
    HandlerRef,
    Markdown,
    Part,
    Ping,
    Result,
    Settings,
    md,
)
from parlorbot.api.entities import Channel, Member, Message, Permission, Role
from parlorbot.commands import lookups
from parlorbot.engine import delivery_store, effects, forms, keys, matches
from parlorbot.engine.addressing import Addressing, id_of
from parlorbot.engine.callbacks import check_arguments, find_handler
from parlorbot.engine.effects import MAX_ROWS, Effect
from parlorbot.engine.faults import log
from parlorbot.engine.messages import reply_to
from parlorbot.engine.places import scoped
from parlorbot.engine.spec import GameSpec
from parlorbot.engine.timers import Timer, TimerId
from parlorbot.engine.transaction import Transaction

LONGEST_WORK_SECONDS = 3600

T = TypeVar("T")


class EventContext(Addressing, Context[Any]):
    """An event context records what a game asks for in the event's transaction."""

    @property
    def member(self) -> Member:
        return self._txn.acting().member

    @property
    def settings(self) -> Settings:
        return self._txn.state.settings(self._game, self.channel)

    @property
    def server_settings(self) -> Settings:
        return self._txn.state.settings(self._game)

    def set_channel_setting(self, name: str, value: object) -> None:
        self._require_channel()
        txn, game, setting = self._txn, self._game, self._game.settings.get(name)
        if not (setting and setting.per_channel):
            raise GameError(f"{game.name} has no setting {name!r} that a channel can have.")
        channel = txn.channel(self._home) if self._place else self.channel
        above = txn.channel(channel.parent_id) if channel.parent_id else None
        follows = value == getattr(txn.state.settings(game, above), name)
        text = None if follows else setting.accept(setting.kind.store(value), txn)
        txn.state.override(game, channel, name, text)
        for channel_id in txn.state.held_by(game.name):
            txn.touch(game, channel_id)

    @property
    def prefix(self) -> str:
        return self._txn.state.prefix

    @property
    def say_command(self) -> str:
        name = self._txn.host.say_name
        return name and f"/{name}"

    @property
    def local_time(self) -> datetime:
        return datetime.fromtimestamp(self.now, self._txn.state.zone)

    @property
    def logger(self) -> Any:
        return log.bind(game=self._game.name, server=self.server.id, channel=self.channel.id)

    def at(self, channel: Channel | int) -> Context[Any]:
        return EventContext(self._txn, self._game, channel, self._replies)

    def mention_command(self, command: HandlerRef) -> Markdown:
        host, typed = self._txn.host, tuple(str(command).removeprefix("/").split())
        own = (it for it in self._game.commands if command in (it.handler, it.handler.__name__))
        if (found := next(own, None) or host.slash_commands.get(typed)) is None:
            raise GameError(f'{command!r} is no command. Give its function, or "/game name".')
        owner = 0 if found.game in host.always_on else self.server.id
        if command_id := delivery_store.find_command_id(owner, found.slash[0]):
            return Markdown(f"<{found.slash_name}:{command_id}>")
        return md("{:code}", found.slash_name)  # Discord has yet to be told of it

    def tool(self, kind: type[T]) -> T | None:
        return next((each for each in self._txn.host.tools if isinstance(each, kind)), None)

    def find_member(self, member_id: int) -> Member | None:
        return self._txn.member(member_id)

    def read_members(self, text: str, among: Iterable[Member] = ()) -> list[Member]:
        return lookups.read_members(text, self._txn, among)

    def fingerprint(self, member: Member | int) -> str:
        return self._txn.host.members.fingerprint(self.server.id, id_of(member))

    @property
    def is_manager(self) -> bool:
        return self._txn.acting().manages(self.settings)

    @property
    def is_bot_owner(self) -> bool:
        return self.member.id in self._txn.host.config.owners

    def member_can(self, permission: Permission) -> bool:
        return permission in self._txn.acting().permissions_in(self._guarded_id)

    def bot_can(self, permission: Permission) -> bool:
        return permission in self.server.bot_permissions(self._guarded_id)

    # Places

    def claim(self, *, shared: bool = False) -> None:
        self._require_channel()
        if self._place and self.holds_channel and not shared:
            return
        home = self._txn.channel(self._home) if self._place else self.channel
        self.channel = home
        if shared:
            self._place = matches.start(self._txn, self._game, home)
        else:
            self._place = None
            self._txn.claim(self._game, home)

    def release(self) -> None:
        if self.holds_channel:
            matches.end(self._txn, self._game.name, self._place_id or self._home)
            if not self._place:
                self._txn.state.release(self._home)

    def thread(
        self,
        name: str,
        *,
        private: bool,
        members: Iterable[Member | int] = (),
        remove: Iterable[Member | int] = (),
    ) -> Context[Any]:
        if not self.at(self.match_id).holds_channel:
            raise GameError("A thread belongs to a match. Call ctx.claim() before ctx.thread.")
        home, game = self._txn.channel(self._home), self._game
        place = matches.find_or_open_thread(self._txn, game, home, self.match_id, name, private)
        inside = EventContext(self._txn, game, place.id, self._replies)
        changes = dict.fromkeys(map(id_of, members), True)
        for change in (changes | dict.fromkeys(map(id_of, remove), False)).items():
            inside._record(effects.SetThreadMember, *change)
        return inside

    @property
    def match_id(self) -> int:
        return self._place.match if self._place else self._home

    @property
    def matches(self) -> list[Context[Any]]:
        return [self.at(it.id) for it in self._txn.state.matches() if it.game == self._game.name]

    @property
    def held_channels(self) -> list[Channel]:
        return [self._txn.channel(each) for each in self._txn.state.held_by(self._game.name)]

    # Messages

    def reply(self, *parts: Part, key: str | None = None, ping: Ping = ()) -> None:
        if key and self._replies != "public":
            raise GameError("Only a public message can have a key. Use ctx.post for it.")
        if self._txn.origin:
            self._reply(parts, self._replies, key, tuple(ping))
        else:
            self.post(*parts, key=key, ping=ping)

    def reply_privately(self, *parts: Part) -> None:
        self._reply(parts, "private")

    def update(self, *parts: Part) -> None:
        origin = self._txn.origin
        if not (origin and (origin.clicked or origin.is_form)):
            raise GameError("ctx.update works in a button's handler only. Use ctx.edit here.")
        if not (origin.clicked or origin.clicked_id):
            return self.reply(*parts)
        content, message_id = self._compose(parts, (), origin.in_dm), origin.clicked_id
        if origin.in_dm and len(content.rows) > MAX_ROWS:
            raise GameError(f"An update in a DM holds {MAX_ROWS} rows of controls. Use fewer.")
        dm_to = origin.member.id if origin.in_dm else 0
        update = self._at_origin(
            effects.Update(self._game.name, 0, content, message_id, None, dm_to)
        )
        row = message_id and keys.find_by_message(update.channel_id, message_id)
        key = row.key if row else None
        if message_id and (len(content.rows) > MAX_ROWS or (row and row.others)):
            if key is None:  # only a key can keep several messages together
                key = self._own_key()
                keys.assign(self.server.id, update, key, [message_id], self.now)
            self._txn.effects.append(self._at_origin(effects.Edit(update.game, 0, key, content)))
        else:
            self._txn.effects.append(replace(update, key=key))
        return None

    def ask(self, form: Form) -> None:
        origin = self._txn.acting()
        hides_title = bool(origin.message) and self._replies == "private"
        ask = forms.prepare(self._txn, self._game, self._blank_id(origin.in_dm), form, hides_title)
        if origin.message:
            self._txn.effects.append(reply_to(origin, self._game, lambda _: ask.opener, "quiet"))
        else:
            self._txn.effects.append(ask)

    def post(self, *parts: Part, key: str | None = None, ping: Ping = ()) -> None:
        content = self._compose(parts, ping)
        self._record(effects.Post, content, self._key_for(content, key))

    def dm(self, member: Member | int, *parts: Part) -> None:
        content = self._compose(parts, (), True)
        self._record_in(self._home, effects.DirectMessage, id_of(member), content)

    def log(self, *parts: Part) -> None:
        if self.settings.log_channel:
            self._record_in(self.settings.log_channel, effects.Post, self._compose(parts))

    def edit(self, key: str, *parts: Part) -> None:
        self._record(effects.Edit, self._scoped(key), self._compose(parts))

    def message_id(self, key: str) -> int | None:
        return next(iter(keys.find(Effect(self._game.name, self._home), self._scoped(key))), None)

    def pin(self, key: str) -> None:
        self._record(effects.Pin, self._scoped(key), True)

    def unpin(self, key: str) -> None:
        self._record(effects.Pin, self._scoped(key), False)

    def delete(self, message: Message | str) -> None:
        if isinstance(message, Message):
            self._record_in(self._channel_of(message), effects.Delete, message.id)
        else:
            self._record(effects.Delete, self._scoped(message))

    def react(self, message: Message, emoji: str, *, routine: bool = False) -> None:
        if emoji.isascii() and not emoji.startswith("<"):
            raise GameError('React with the emoji itself, such as "✅", not with its name.')
        origin = self._txn.origin if message == self.message else None
        whose = (origin.member.id, origin.missed) if origin else ()
        details = message.id, emoji, routine, *whose
        self._record_in(self._channel_of(message), effects.React, *details)

    def give_role(self, member: Member | int, role: Role | int) -> None:
        self._record_in(self._home, effects.SetRole, id_of(member), id_of(role), True)

    def take_role(self, member: Member | int, role: Role | int) -> None:
        self._record_in(self._home, effects.SetRole, id_of(member), id_of(role), False)

    def with_client(self, call: Callable[[Any], Awaitable[object]]) -> None:
        self._record_in(self._home, effects.UseClient, call)

    # Time

    def run(
        self,
        work: Callable[..., object],
        *args: object,
        then: HandlerRef,
        then_args: Sequence[Argument] = (),
        timeout: float = 30,
    ) -> None:
        found = find_handler(self._game.timers, then, "result")
        check_arguments(found, then_args, Result())
        if not callable(work) or any(isinstance(each, EventContext) for each in args):
            raise GameError("Give ctx.run a function, and then its arguments, without ctx.")
        if not 0 < timeout <= LONGEST_WORK_SECONDS:
            raise GameError(
                f"ctx.run's timeout is over 0 and up to {LONGEST_WORK_SECONDS} seconds."
            )
        # A stored timer waits for the result, so that its handler hears even after a crash.
        waiting, late = (
            self._timer_id(found.name, self._own_key()),
            TimeoutError("It took too long."),
        )
        due = round(self.now + max(timeout, 0.002), 3)
        self._txn.state.timers.put(
            Timer(waiting, due, (*then_args,), None, result=Result(error=late))
        )
        self._record_in(self._home, effects.Run, *waiting[2:], partial(work, *args), timeout)

    def after(self, seconds: float, timer: HandlerRef, *args: Argument, key: str = "") -> None:
        found = find_handler(self._game.timers, timer, "timer")
        check_arguments(found, args)
        if not math.isfinite(seconds):
            raise GameError("A timer needs a finite number of seconds.")
        # Never due at once, or a timer that sets itself again would not let the event end.
        due, alive_at = round(self.now + max(seconds, 0.002), 3), self.now if found.raced else None
        self._txn.state.timers.put(Timer(self._timer_id(found.name, key), due, args, alive_at))

    def cancel(self, timer: HandlerRef, *, key: str = "") -> None:
        self._txn.state.timers.drop(self._timer_id(self._name_of(timer), key))

    def time_left(self, timer: HandlerRef, *, key: str = "") -> float | None:
        found = self._txn.state.timers.get(self._timer_id(self._name_of(timer), key))
        return None if found is None else found.left(self.now)

    def _name_of(self, timer: HandlerRef) -> str:
        return find_handler(self._game.timers, timer, "timer").name

    def _timer_id(self, name: str, key: str) -> TimerId:
        return TimerId(self._home, self._game.name, name, scoped(self._live_place_id, str(key)))


def transaction_of(ctx: Context) -> Transaction:
    return cast(EventContext, ctx)._txn  # noqa: SLF001


def game_of(ctx: Context) -> GameSpec:
    return cast(EventContext, ctx)._game  # noqa: SLF001
