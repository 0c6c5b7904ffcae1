"""An event is something that happened in a server, in the engine's own terms."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from parlorbot.api import Channel, Failure, Member, Message, Permission, Reason, Server, Settings
from parlorbot.commands.arguments import Upload
from parlorbot.commands.signatures import Words


@dataclass(frozen=True, slots=True)
class Origin:
    """An origin says who did something, where, and by what means."""

    id: int  # of the message or the interaction
    member: Member
    role_ids: frozenset[int]
    permissions_in: Callable[[int | None], Permission]  # in a channel, or with None the server
    channel: Channel
    message: Message | None = None  # none for a slash command or a click
    clicked: bool = False
    mentions: tuple[Member, ...] = ()
    clicked_id: int | None = None  # of the message, unless only this member sees it
    in_burst: bool = False  # it was held up with others, so it is not throttled
    missed: bool = False  # it was fetched afterwards, so the member's roles are unknown
    in_dm: bool = False  # the channel is then the one that sent the DM
    is_form: bool = False
    language: str | None = None  # of the member's Discord app, which a typed message doesn't tell
    is_said: bool = False  # its message was given to `/say`, and has that interaction's id

    def manages(self, settings: Settings) -> bool:
        leads = self.permissions_in(None) & (Permission.ADMINISTRATOR | Permission.MANAGE_SERVER)
        return bool(leads) or settings.manager_role in self.role_ids


@dataclass(frozen=True, slots=True)
class AbsentServer:
    """This stands for a server that the bot can't see. Its data can change, but nothing is sent."""

    id: int
    name: str = "unknown"
    channels: tuple[()] = ()
    roles: tuple[()] = ()
    emojis: tuple[()] = ()

    def channel(self, channel_id: int) -> None:
        return None

    def has_channel(self, channel_id: int) -> bool:
        return False

    def may_have_threads(self, channel_id: int) -> bool:
        return False

    def bot_permissions(self, channel_id: int | None = None) -> Permission:
        return Permission(0)


@dataclass(frozen=True, slots=True)
class Event:
    """Every event belongs to a server."""

    server: Server


@dataclass(frozen=True, slots=True)
class MessagePosted(Event):
    """A member wrote a message."""

    origin: Origin
    message: Message
    uploads: tuple[Upload, ...] = ()
    edited: bool = False  # it was missed, and is no longer what was written then


@dataclass(frozen=True, slots=True)
class MessageEdited(Event):
    """A member edited a message."""

    channel_id: int
    message_id: int
    text: str = ""


@dataclass(frozen=True, slots=True)
class WebhookPosted(Event):
    """A webhook wrote a message, as a proxy bot does in a member's place."""

    channel_id: int
    message: Message


@dataclass(frozen=True, slots=True)
class MessageDeleted(Event):
    """Someone deleted a message, which may have been the bot's."""

    channel_id: int
    message_id: int


@dataclass(frozen=True, slots=True)
class SlashCommand(Event):
    """A member used a slash command, or is typing one."""

    origin: Origin
    path: Words
    options: Mapping[str, Any] = field(default_factory=dict)
    """These have members, channels, roles and uploads as such, and everything else as text."""
    late: bool = False  # as a message written now would be


@dataclass(frozen=True, slots=True)
class Click(Event):
    """A member used a button or a menu, or sent a form."""

    origin: Origin
    custom_id: str
    picks: list[Any] | None = None  # none for a button
    answers: Mapping[str, str] | None = None  # for a form, by each field's custom id
    refusal: str = ""  # why it can't count, whatever it is for


@dataclass(frozen=True, slots=True)
class ChannelDeleted(Event):
    """A channel or a thread is gone."""

    channel_id: int


@dataclass(frozen=True, slots=True)
class ServerOnline(Event):
    """The bot can see a server, for the first time or again."""

    welcome_channel: Channel | None  # set only if the server added the bot lately
    behind: frozenset[int] = frozenset()
    """These channels have messages to fetch, and wait for their `CaughtUp`."""


@dataclass(frozen=True, slots=True)
class CaughtUp(Event):
    """A channel's missed messages have been handled, as far as they could be read."""

    channel_id: int
    read_up_to: int
    unread: Reason | None = None


@dataclass(frozen=True, slots=True)
class ServerOffline(Event):
    """The bot has lost a server by an outage or a shutdown, or has been `removed` from it."""

    removed: bool = False
    may_resume: bool = False  # Discord will then replay what was missed


@dataclass(frozen=True, slots=True)
class Erasure(Event):
    """A member has asked, in another server, to be forgotten."""

    member_id: int


@dataclass(frozen=True, slots=True)
class EffectFailed(Event):
    """Discord did not carry out one of a game's effects."""

    game: str
    channel_id: int
    failure: Failure
    match: int = 0
    thread: int = 0


@dataclass(frozen=True, slots=True)
class Tick(Event):
    """Time has passed, and a timer may be due."""
