"""What a handler knows and can do."""

from collections.abc import Awaitable, Callable, Iterable
from random import Random
from typing import TYPE_CHECKING, Any, Generic, cast

from typing_extensions import TypeVar

from parlorbot.api import effects
from parlorbot.api.command import Replies
from parlorbot.api.entities import Channel, Member, Message, Permission, Role, Server
from parlorbot.api.errors import GameError
from parlorbot.api.lookups import read_members
from parlorbot.api.parts import Argument, Part
from parlorbot.api.settings import Settings

if TYPE_CHECKING:
    from parlorbot.api.game import Game
    from parlorbot.engine.transaction import Transaction

S = TypeVar("S", bound=Settings, default=Settings, covariant=True)
Ping = Iterable[Member | int]


class Context(Generic[S]):
    """One game, in one channel, during one event.

    Nothing reaches Discord until the handler has returned and its writes are committed. If it
    raises, none of it happens. Write `Context[MySettings]` to give `settings` its type.

    Methods that send take any mix of text, `Embed`, `Button`, `Menu` and `File`. A plain `str` is
    shown literally; use `md` for formatting. Only members listed in `ping` are pinged. A `key`
    names the message within this channel, for `edit`, `pin`, `unpin` and `delete`.
    """

    def __init__(
        self, transaction: "Transaction", game: "Game", channel: Channel, replies: Replies
    ) -> None:
        self._txn = transaction
        self._game = game
        self._replies = replies
        self.channel = channel
        transaction.touch(game, channel.id)

    # What is happening

    @property
    def server(self) -> Server:
        """Where it is happening. `ctx.channel` is the `Channel`."""
        return self._txn.server

    @property
    def member(self) -> Member:
        """Who typed or clicked."""
        return self._txn.acting().member

    @property
    def message(self) -> Message | None:
        """The message being handled, if this is a text command or `on_message`."""
        return self._txn.origin.message if self._txn.origin else None

    @property
    def settings(self) -> S:
        """The game's settings, as this server has chosen them."""
        return cast(S, self._txn.state.settings(self._game))

    @property
    def prefix(self) -> str:
        """What text commands start with in this server."""
        return self._txn.state.prefix

    @property
    def now(self) -> float:
        """When the event reached the bot, in Unix seconds."""
        return self._txn.now

    @property
    def random(self) -> Random:
        """The source of chance. Tests seed it."""
        return self._txn.host.random

    def at(self, channel: Channel | int) -> "Context[S]":
        """The same event, acting on another channel. Replies still go to the player."""
        found = self._txn.channel(channel) if isinstance(channel, int) else channel
        return Context(self._txn, self._game, found, self._replies)

    def find_member(self, member_id: int) -> Member | None:
        """A member who has used the bot in this server, as they were last seen."""
        return self._txn.member(member_id)

    def read_members(self, text: str, among: Iterable[Member] = ()) -> list[Member]:
        """The members that typed text names. Raises `Refused` for an unknown or ambiguous name.

        It takes mentions, nicknames and usernames, in any letter case. A name that fits someone
        `among` these means them, whoever else in the server has it.
        """
        return read_members(text, self._txn, among)

    def fingerprint(self, member: Member | int) -> str:
        """A keyed hash of the member in this server, for what must outlast `/privacy forget`.

        Store a ban under it, and nothing that you could do without.
        """
        return self._txn.host.members.fingerprint(self.server.id, _id_of(member))

    # Who may do what

    @property
    def is_manager(self) -> bool:
        """Whether the member has Administrator, Manage Server or the game's `manager_role`."""
        return self._txn.acting().manages(self.settings)

    @property
    def is_bot_owner(self) -> bool:
        """Whether the member is one of the `owners` in the operator's settings."""
        return self.member.id in self._txn.host.config.owners

    def member_can(self, permission: Permission) -> bool:
        """Whether the member has that permission in this channel."""
        return permission in self._txn.acting().permissions_in(self.channel.id)

    def bot_can(self, permission: Permission) -> bool:
        """Whether the bot has that permission in this channel."""
        return permission in self.server.bot_permissions(self.channel.id)

    # Holding a channel

    def claim(self) -> None:
        """Hold this channel, to hear what is written in it. Raises `Refused` if it can't be had."""
        self._txn.claim(self._game, self.channel)

    def release(self) -> None:
        """Let go of this channel. Its timers keep running."""
        if self.holds_channel:
            self._txn.state.release(self.channel.id)

    @property
    def holds_channel(self) -> bool:
        """Whether the game holds this channel."""
        return self._txn.state.holder(self.channel.id) == self._game.name

    @property
    def held_channels(self) -> list[Channel]:
        """Every channel of this server that the game holds."""
        return [self._txn.channel(each) for each in self._txn.state.held_by(self._game.name)]

    # Speaking

    def reply(self, *parts: Part, key: str | None = None, ping: Ping = ()) -> None:
        """Answer the player, as the command or button declared. With no player, post."""
        content = self._txn.compose(self._game, parts, ping)
        self._txn.reply(self._game, self.channel, content, self._replies, key)

    def reply_privately(self, *parts: Part) -> None:
        """Answer so that only the player sees it: by DM, if they typed a message."""
        self._txn.acting()
        self._txn.reply(self._game, self.channel, self._txn.compose(self._game, parts), "private")

    def update(self, *parts: Part) -> None:
        """Replace the message whose button or menu was used."""
        if not (self._txn.origin and self._txn.origin.clicked):
            raise GameError("ctx.update works in a button's handler only. Use ctx.edit here.")
        self._record(effects.Update, self._txn.compose(self._game, parts))

    def post(self, *parts: Part, key: str | None = None, ping: Ping = ()) -> None:
        """Write in this channel."""
        self._record(effects.Post, self._txn.compose(self._game, parts, ping), key)

    def dm(self, member: Member | int, *parts: Part) -> None:
        """Write to a member directly. Closed DMs come back through `on_failure`."""
        content = self._txn.compose(self._game, parts)
        if content.controls:
            raise GameError("Buttons and menus work in servers only. Leave them out of a DM.")
        self._record(effects.DirectMessage, _id_of(member), content)

    def log(self, *parts: Part) -> None:
        """Write in the game's `log_channel`, if the server has chosen one."""
        if self.settings.log_channel:
            content = self._txn.compose(self._game, parts)
            self._txn.effects.append(
                effects.Post(self._game.name, self.settings.log_channel, content)
            )

    # Changing what is there

    def edit(self, key: str, *parts: Part) -> None:
        """Replace the message last sent with `key`."""
        self._record(effects.Edit, key, self._txn.compose(self._game, parts))

    def pin(self, key: str) -> None:
        """Pin the message last sent with `key`. Unpin it in `on_stop`."""
        self._record(effects.Pin, key, True)

    def unpin(self, key: str) -> None:
        """Unpin the message last sent with `key`."""
        self._record(effects.Pin, key, False)

    def delete(self, message: Message | str) -> None:
        """Delete a member's message, or the game's own by its key."""
        self._record(effects.Delete, message.id if isinstance(message, Message) else message)

    def react(self, message: Message, emoji: str, *, routine: bool = False) -> None:
        """A `routine` reaction only says that all is well, as for each good word of a chain.

        When Discord's limits hold the bot back, a channel's newest one stands for the earlier.
        """
        if emoji.isascii() and not emoji.startswith("<"):
            raise GameError('React with the emoji itself, such as "✅", not with its name.')
        author_id = self.member.id if message == self.message else None
        self._record(effects.React, message.id, emoji, routine, author_id, message.late)

    def give_role(self, member: Member | int, role: Role | int) -> None:
        """Give a role. One that carries moderation permissions is never given."""
        self._record(effects.SetRole, _id_of(member), _id_of(role), True)

    def take_role(self, member: Member | int, role: Role | int) -> None:
        """Take a role back."""
        self._record(effects.SetRole, _id_of(member), _id_of(role), False)

    def with_client(self, call: Callable[[Any], Awaitable[object]]) -> None:
        """For what this API lacks: after the commit, await `call(client)` with disnake's client.

        It runs on the event loop, so it must not block or use the database.
        """
        self._record(effects.UseClient, call)

    # Timers

    def after(
        self, seconds: float, timer: Callable[..., None], *args: Argument, key: str = ""
    ) -> None:
        """Call `timer(ctx, *args)` in this channel later, even if the bot restarts meanwhile.

        `args` are numbers, strings, bools or None. A channel has one timer for
        each handler and `key`; setting it again replaces it.
        """
        self._txn.start_timer(self._game, self.channel.id, timer, key, seconds, args)

    def cancel(self, timer: Callable[..., None], *, key: str = "") -> None:
        """Drop this channel's timer, if it is set."""
        self._txn.state.timers.drop(self._txn.timer_id(self._game, self.channel.id, timer, key))

    def time_left(self, timer: Callable[..., None], *, key: str = "") -> float | None:
        """Seconds until the timer fires, or None if it is not set."""
        found = self._txn.state.timers.get(
            self._txn.timer_id(self._game, self.channel.id, timer, key)
        )
        return None if found is None else max(0.0, round(found.due - self.now, 3))

    def _record(self, effect: Callable[..., effects.Effect], *fields: object) -> None:
        self._txn.effects.append(effect(self._game.name, self.channel.id, *fields))


def _id_of(thing: Member | Role | int) -> int:
    return thing if isinstance(thing, int) else thing.id
