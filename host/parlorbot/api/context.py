"""The context is what a handler knows and can do. `engine/context.py` implements it."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from datetime import datetime
from random import Random
from typing import Any, Protocol, runtime_checkable

from structlog.typing import FilteringBoundLogger
from typing_extensions import TypeVar

from parlorbot.api.controls import Argument, Form, HandlerRef
from parlorbot.api.entities import Channel, Member, Message, Permission, Role, Server
from parlorbot.api.parts import Part
from parlorbot.api.settings import Settings
from parlorbot.api.text import Markdown

S = TypeVar("S", bound=Settings, default=Settings, covariant=True)
T = TypeVar("T")
Ping = Iterable[Member | int]


@runtime_checkable
class Context(Protocol[S]):
    """A context stands for one game, in one channel, during one event.

    Nothing reaches Discord until the handler has returned and its writes are committed. If it
    raises, none of it happens. Write `Context[MySettings]` to give `settings` its type.

    Methods that send take any mix of text, `Embed`, `Button`, `Row`, `Menu` and `File`. A plain
    `str` is shown literally; use `md` for formatting. Only members listed in `ping` are pinged. A
    `key` names the message within this channel, for `edit`, `pin`, `unpin` and `delete`.

    In a shared match or in a game's own thread, keys and timers are that match's or thread's own.
    """

    channel: Channel
    server: Server
    now: float
    """This is when the event reached the bot, in Unix seconds."""
    random: Random
    """This is the source of chance. Tests seed it."""
    message: Message | None
    """This is the message being handled, in a text command or `on_message`."""

    @property
    def member(self) -> Member:
        """This is who typed or clicked."""

    @property
    def settings(self) -> S:
        """These are the game's settings here: the server's, with any that this channel has."""

    @property
    def server_settings(self) -> S:
        """These are the game's settings for the whole server, whatever this channel has."""

    def set_channel_setting(self, name: str, value: object) -> None:
        """Give this channel its own value of a setting, as `/games set` does. May raise `Refused`.

        The value that the channel would have anyway makes it follow the server again. It checks
        nobody's rights, and `on_settings` is not called.
        """

    @property
    def prefix(self) -> str:
        """This is what text commands start with in this server."""

    @property
    def say_command(self) -> str:
        """This is "/say" if the bot can't read what players type, and otherwise empty."""

    @property
    def local_time(self) -> datetime:
        """This is `now` in the server's time zone. Its `.date()` is the server's today."""

    @property
    def logger(self) -> FilteringBoundLogger:
        """This writes to the operator's log, naming the game and the place. Log no chat."""

    def at(self, channel: Channel | int) -> "Context[S]":
        """Get the same event in another channel, or given a `match_id`, in that match.

        Replies still go to the player.
        """

    def mention_command(self, command: HandlerRef) -> Markdown:
        """Write a slash command so that a tap starts it. Give its function, or "/daily guess"."""

    def tool(self, kind: type[T]) -> T | None:
        """Find what an `always_on` plugin offers of that class, or None if it is switched off."""

    def find_member(self, member_id: int) -> Member | None:
        """Find a member who has used the bot in this server, as they were last seen."""

    def read_members(self, text: str, among: Iterable[Member] = ()) -> list[Member]:
        """Find the members that typed text names. Raises `Refused` for an unclear name.

        It takes mentions, nicknames and usernames, in any letter case. A name that fits someone
        `among` these means them, whoever else in the server has it.
        """

    def fingerprint(self, member: Member | int) -> str:
        """Get a keyed hash of the member in this server, for what must outlast `/privacy forget`.

        Store a ban under it, and nothing that you could do without.
        """

    @property
    def is_manager(self) -> bool:
        """True if the member has Administrator, Manage Server or the game's `manager_role`."""

    @property
    def is_bot_owner(self) -> bool:
        """True if the member is one of the `owners` in the operator's settings."""

    def member_can(self, permission: Permission) -> bool:
        """True if the member has that permission in this channel."""

    def bot_can(self, permission: Permission) -> bool:
        """True if the bot has that permission in this channel."""

    def claim(self, *, shared: bool = False) -> None:
        """Hold this channel, to hear what is written in it. Raises `Refused` if it can't be had.

        With `shared`, start a new match here beside any others. It hears no chat. This context
        is then in that match, as is each one that its controls, timers and listeners get.
        """

    def release(self) -> None:
        """Let go of this channel, or end this shared match, or close this thread.

        Threads opened from here close too. Only a held channel's timers keep running.
        """

    def thread(
        self,
        name: str,
        *,
        private: bool,
        members: Iterable[Member | int] = (),
        remove: Iterable[Member | int] = (),
    ) -> "Context[S]":
        """Get the context of this match's thread with that name, opening it if there is none.

        Say each time whether it is `private`, since one that was deleted is opened afresh.
        It can be used at once. `members` are added to it, and those in `remove` taken out. The
        game hears what is written there. Raises `Refused` if the bot may not open it.
        """

    @property
    def match_id(self) -> int:
        """This is the id to store a match under: a shared match's own, or else the channel's.

        In a game's own thread it is that of the match that opened it.
        """

    @property
    def matches(self) -> "Sequence[Context[S]]":
        """These are the contexts of the game's held channels and shared matches in this server."""

    @property
    def holds_channel(self) -> bool:
        """True if the game holds this channel, or this shared match is still on."""

    @property
    def held_channels(self) -> list[Channel]:
        """These are the channels of this server that the game holds, or has shared matches in."""

    def reply(self, *parts: Part, key: str | None = None, ping: Ping = ()) -> None:
        """Answer the player, as the command or button declared. With no player, post."""

    def reply_privately(self, *parts: Part) -> None:
        """Answer so that only the player sees it: by DM, if they typed a message."""

    def update(self, *parts: Part) -> None:
        """Replace the message whose button or menu was used, or opened the form that was sent."""

    def ask(self, form: Form) -> None:
        """Open a form for the player.

        Discord allows that only as a prompt first answer to a slash command or a click. Otherwise
        the player gets a button that opens it.
        """

    def post(self, *parts: Part, key: str | None = None, ping: Ping = ()) -> None:
        """Write in this channel."""

    def dm(self, member: Member | int, *parts: Part) -> None:
        """Write to a member directly. Closed DMs come back through `on_failure`.

        A click there is an event of this channel and match. `reply` and `update` go to the DM.
        """

    def log(self, *parts: Part) -> None:
        """Write in the game's `log_channel`, if the server has chosen one."""

    def edit(self, key: str, *parts: Part) -> None:
        """Replace the message last sent with `key`."""

    def message_id(self, key: str) -> int | None:
        """Get the id of the message last sent with `key`, or None if there is none as yet."""

    def pin(self, key: str) -> None:
        """Pin the message last sent with `key`. Unpin it in `on_stop`."""

    def unpin(self, key: str) -> None:
        """Unpin the message last sent with `key`."""

    def delete(self, message: Message | str) -> None:
        """Delete a member's message, or the game's own by its key."""

    def react(self, message: Message, emoji: str, *, routine: bool = False) -> None:
        """Add a reaction. A `routine` one only says that all is well, as for a chain's good word.

        When Discord's limits hold the bot back, a channel's newest one stands for the earlier.
        """

    def give_role(self, member: Member | int, role: Role | int) -> None:
        """Give a role. One that carries moderation permissions is never given."""

    def take_role(self, member: Member | int, role: Role | int) -> None:
        """Take a role back."""

    def with_client(self, call: Callable[[Any], Awaitable[object]]) -> None:
        """Await `call(client)` with disnake's client after the commit, for what this API lacks.

        It runs on the event loop, so it must not block or use the database.
        """

    def run(
        self,
        work: Callable[..., object],
        *args: object,
        then: HandlerRef,
        then_args: Sequence[Argument] = (),
        timeout: float = 30,
    ) -> None:
        """Call `work(*args)` after the commit, and later `then(ctx, *then_args, result)` here.

        `work` may block or be `async`. It has a thread of its own, and can't use `ctx` or tables.
        `then` is marked `@game.result`, and gets one `Result` whatever happens, unless the match
        ends or the game is stopped first.
        """

    def after(self, seconds: float, timer: HandlerRef, *args: Argument, key: str = "") -> None:
        """Call `timer(ctx, *args)` in this channel later, even if the bot restarts meanwhile.

        `timer` is a function marked `@game.timer`, or its name. `args` are numbers, strings, bools
        or None. A channel has one timer for each handler and `key`; setting it again replaces it.
        """

    def cancel(self, timer: HandlerRef, *, key: str = "") -> None:
        """Drop this channel's timer, if it is set."""

    def time_left(self, timer: HandlerRef, *, key: str = "") -> float | None:
        """Get the seconds until the timer fires, or None if it is not set."""
