"""What a handler asked Discord to do. Recorded as it runs, and sent only once it has committed."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from parlorbot.api import Button, Embed, File, Markdown, Menu


@dataclass(frozen=True, slots=True)
class Content:
    text: Markdown
    embeds: tuple[Embed, ...] = ()
    controls: tuple[tuple[str, Button | Menu], ...] = ()
    """Each with its custom id."""
    files: tuple[File, ...] = ()
    ping: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Effect:
    game: str
    channel_id: int


@dataclass(frozen=True, slots=True)
class Answer(Effect):
    """A reply to the slash command or click being handled."""

    content: Content
    private: bool
    key: str | None = None


@dataclass(frozen=True, slots=True)
class Update(Effect):
    """New content for the message that was clicked."""

    content: Content


@dataclass(frozen=True, slots=True)
class Post(Effect):
    content: Content
    key: str | None = None
    reply_to: int | None = None


@dataclass(frozen=True, slots=True)
class DirectMessage(Effect):
    member_id: int
    content: Content
    if_closed: Content | None = None
    """What to say in the channel instead."""


@dataclass(frozen=True, slots=True)
class Edit(Effect):
    key: str
    content: Content


@dataclass(frozen=True, slots=True)
class Pin(Effect):
    key: str
    pinned: bool


@dataclass(frozen=True, slots=True)
class Delete(Effect):
    target: str | int
    """The key of one of the game's messages, or the id of a member's."""


@dataclass(frozen=True, slots=True)
class React(Effect):
    message_id: int
    emoji: str
    routine: bool = False
    author_id: int | None = None
    late: bool = False


@dataclass(frozen=True, slots=True)
class SetRole(Effect):
    member_id: int
    role_id: int
    worn: bool


@dataclass(frozen=True, slots=True)
class UseClient(Effect):
    call: Callable[[Any], Awaitable[object]]
