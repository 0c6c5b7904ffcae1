"""These plain values stand for Discord's members, channels, roles and messages."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from parlorbot.api.errors import Refused
from parlorbot.api.files import decode
from parlorbot.api.phrases import joined, tr
from parlorbot.api.text import Markdown

DISCORD_EPOCH_MS = 1_420_070_400_000


class Permission(enum.Flag, boundary=enum.CONFORM):
    """These are the Discord permissions that matter to games. Combine them with `|`."""

    KICK_MEMBERS = 1 << 1
    BAN_MEMBERS = 1 << 2
    ADMINISTRATOR = 1 << 3
    MANAGE_CHANNELS = 1 << 4
    MANAGE_SERVER = 1 << 5
    ADD_REACTIONS = 1 << 6
    VIEW_CHANNEL = 1 << 10
    SEND_MESSAGES = 1 << 11
    MANAGE_MESSAGES = 1 << 13
    EMBED_LINKS = 1 << 14
    ATTACH_FILES = 1 << 15
    READ_MESSAGE_HISTORY = 1 << 16
    MENTION_EVERYONE = 1 << 17
    MANAGE_NICKNAMES = 1 << 27
    MANAGE_ROLES = 1 << 28
    MANAGE_WEBHOOKS = 1 << 29
    MANAGE_THREADS = 1 << 34
    CREATE_PUBLIC_THREADS = 1 << 35
    CREATE_PRIVATE_THREADS = 1 << 36
    SEND_MESSAGES_IN_THREADS = 1 << 38
    TIMEOUT_MEMBERS = 1 << 40
    PIN_MESSAGES = 1 << 51

    def __str__(self) -> str:
        """Give the names that Discord's settings use."""
        return joined(", ", [_PERMISSION_NAMES[str(each.name)] for each in self])


_PERMISSION_NAMES = {
    name.upper().replace(" ", "_"): name
    for name in (
        tr("Kick Members"), tr("Ban Members"), tr("Administrator"), tr("Manage Channels"),
        tr("Manage Server"), tr("Add Reactions"), tr("View Channel"), tr("Send Messages"),
        tr("Manage Messages"), tr("Embed Links"), tr("Attach Files"), tr("Read Message History"),
        tr("Mention Everyone"), tr("Manage Nicknames"), tr("Manage Roles"), tr("Manage Webhooks"),
        tr("Manage Threads"), tr("Create Public Threads"), tr("Create Private Threads"),
        tr("Send Messages in Threads"), tr("Timeout Members"), tr("Pin Messages"),
    )
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Member:
    """A member is someone in a server, where others see `name`. Equal ids are the same member."""

    id: int
    name: str = field(compare=False)
    username: str = field(compare=False)
    is_bot: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        return self.name

    @property
    def mention(self) -> Markdown:
        return Markdown(f"<@{self.id}>")


@dataclass(frozen=True, slots=True)
class Channel:
    """A channel is a place where people can write. A thread is one with a `parent_id`."""

    id: int
    name: str = field(compare=False)
    parent_id: int | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return f"#{self.name}"

    @property
    def mention(self) -> Markdown:
        return Markdown(f"<#{self.id}>")

    @property
    def send_permission(self) -> Permission:
        """This is the permission that writing here takes, which is another in a thread."""
        return Permission.SEND_MESSAGES_IN_THREADS if self.parent_id else Permission.SEND_MESSAGES


@dataclass(frozen=True, slots=True)
class Role:
    """A role is one of the server's, with the permissions that it carries."""

    id: int
    name: str = field(compare=False)
    permissions: Permission = field(compare=False)
    moderates: bool = field(default=False, compare=False)
    """True if it carries any moderation permission. The host never gives such a role."""

    def __str__(self) -> str:
        return self.name

    @property
    def mention(self) -> Markdown:
        return Markdown(f"<@&{self.id}>")


class Emoji(str):
    """An emoji is a Unicode one, or a server's own written as `<:name:id>`."""

    __slots__ = ()

    @property
    def mention(self) -> Markdown:
        return Markdown(self)


@dataclass(frozen=True, slots=True)
class Message:
    """A message is something that a member wrote."""

    id: int
    text: str
    late: bool = False
    """True if its author may not have seen where the game stood. Forgive a mistake in it.

    That is so after downtime, and in a game that catches up, while its messages are held up.
    """

    @property
    def sent_at(self) -> float:
        """This is when Discord received it, in Unix seconds by Discord's own clock."""
        return ((self.id >> 22) + DISCORD_EPOCH_MS) / 1000


@dataclass(frozen=True, slots=True)
class Attachment:
    """An attachment is a file that a member gave to a command."""

    name: str
    data: bytes

    def text(self, code_page: str = "cp1252") -> str:
        """Read the file as text, however it was saved. Raises `Refused` if it is not text.

        A file that is not Unicode is read in the Windows `code_page`, such as "cp1251" for Russian.
        """
        try:
            return decode(self.data, code_page)
        except ValueError:
            raise Refused(
                tr("That file is not plain text. Save it as UTF-8 text, and attach it again.")
            ) from None


Action = Literal["post", "edit", "pin", "react", "delete", "dm", "role", "thread", "catch_up"]
Reason = Literal[
    "no_permission", "dm_closed", "member_gone", "message_gone", "target_gone", "error"
]


@dataclass(frozen=True, slots=True)
class Failure:
    """A failure is something that a game asked for and Discord did not do.

    The `action` is post, edit, pin, react, delete, dm, role, thread (whose name is the `key`), or
    catch_up for missed messages that couldn't be read. The `reason` is no_permission, dm_closed,
    message_gone, target_gone (a channel, thread, role or emoji), error, or member_gone: the only
    sign that a member has left.
    """

    action: Action
    reason: Reason
    member_id: int | None = None
    key: str | None = None
    role_id: int | None = None


@dataclass(frozen=True, slots=True)
class Result:
    """A result is what came of `ctx.run`: the `value` that the work returned, or else its `error`.

    The error is `TimeoutError` if time ran out, and `InterruptedError` if a restart cut it off.
    """

    value: Any = None
    error: BaseException | None = None


class Server(Protocol):
    """This is a Discord server as the bot sees it now. Looking costs no request."""

    @property
    def id(self) -> int: ...

    @property
    def name(self) -> str: ...

    @property
    def channels(self) -> Sequence[Channel]: ...

    @property
    def roles(self) -> Sequence[Role]: ...

    @property
    def emojis(self) -> Sequence[Emoji]:
        """These are the server's own emoji that the bot may use."""

    def channel(self, channel_id: int) -> Channel | None: ...

    def has_channel(self, channel_id: int) -> bool:
        """True if it exists, even as a forum or another kind that nobody writes in directly."""

    def may_have_threads(self, channel_id: int) -> bool:
        """True if it is a text channel, and not a thread or a voice channel's chat."""

    def bot_permissions(self, channel_id: int | None = None) -> Permission:
        """Get what the bot may do in a channel, or in the server at large."""
