"""What can happen in a server, in the engine's own terms."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from parlorbot.api import Channel, Failure, Member, Message, Permission, Server, Settings
from parlorbot.commands.arguments import Upload
from parlorbot.commands.signatures import Words


@dataclass(frozen=True, slots=True)
class Origin:
    """Who did something, where, and by what means."""

    id: int
    """Of the message or the interaction."""
    member: Member
    role_ids: frozenset[int]
    permissions_in: Callable[[int | None], Permission]
    """In a channel, or with None in the server at large."""
    channel: Channel
    message: Message | None = None
    """None for a slash command or a click."""
    clicked: bool = False
    mentions: tuple[Member, ...] = ()

    def manages(self, settings: Settings) -> bool:
        leads = self.permissions_in(None) & (Permission.ADMINISTRATOR | Permission.MANAGE_SERVER)
        return bool(leads) or settings.manager_role in self.role_ids


@dataclass(frozen=True, slots=True)
class AbsentServer:
    """Stands for a server that the bot can't see. Its data can change, but nothing is sent."""

    id: int
    name: str = "unknown"
    channels: tuple[()] = ()
    roles: tuple[()] = ()
    emojis: tuple[()] = ()

    def channel(self, channel_id: int) -> None:
        return None

    def has_channel(self, channel_id: int) -> bool:
        return False

    def bot_permissions(self, channel_id: int | None = None) -> Permission:
        return Permission(0)


@dataclass(frozen=True, slots=True)
class Event:
    server: Server


@dataclass(frozen=True, slots=True)
class MessagePosted(Event):
    origin: Origin
    message: Message
    uploads: tuple[Upload, ...] = ()
    missed: bool = False
    """Fetched afterwards, which tells nothing of the author's nickname or roles."""


@dataclass(frozen=True, slots=True)
class MessageEdited(Event):
    channel_id: int
    message_id: int


@dataclass(frozen=True, slots=True)
class MessageDeleted(Event):
    channel_id: int
    message_id: int


@dataclass(frozen=True, slots=True)
class SlashCommand(Event):
    origin: Origin
    path: Words
    options: Mapping[str, Any] = field(default_factory=dict)
    """Members, channels, roles and uploads as such, and everything else as text."""


@dataclass(frozen=True, slots=True)
class Click(Event):
    origin: Origin
    custom_id: str
    picks: list[str] | None = None
    """None for a button."""


@dataclass(frozen=True, slots=True)
class ChannelDeleted(Event):
    channel_id: int


@dataclass(frozen=True, slots=True)
class ServerOnline(Event):
    welcome_channel: Channel | None
    """Set only if the server added the bot lately."""
    caught_up: Mapping[int, int] = field(default_factory=dict)
    """For each channel, the message up to which those missed have been fetched."""


@dataclass(frozen=True, slots=True)
class ServerOffline(Event):
    """An outage, a shutdown or, if `removed`, the bot's dismissal."""

    removed: bool = False


@dataclass(frozen=True, slots=True)
class Erasure(Event):
    """A member has asked, in another server, to be forgotten."""

    member_id: int


@dataclass(frozen=True, slots=True)
class EffectFailed(Event):
    game: str
    channel_id: int
    failure: Failure


@dataclass(frozen=True, slots=True)
class Tick(Event):
    """Time has passed, and a timer may be due."""
