"""An effect is what a handler asked Discord to do. It is sent only after the commit."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from parlorbot.api import Button, Embed, File, Markdown, Menu, Text

COUNTDOWN = re.compile(r"(?<!\\)<t:([0-9]+):R>")
MAX_ROWS = 5

Control = tuple[str, Button | Menu]
"""A control comes with its custom id."""


@dataclass(frozen=True, slots=True)
class Content:
    """Content is a message's parts, sorted and checked."""

    text: Markdown
    embeds: tuple[Embed, ...] = ()
    rows: tuple[tuple[Control, ...], ...] = ()
    files: tuple[File, ...] = ()
    ping: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Effect:
    """Every effect belongs to a game and a channel."""

    game: str
    channel_id: int
    _: KW_ONLY
    match: int = 0
    """This is the shared match that it comes from, if any."""
    thread: int = 0
    """This is the place of the game's own thread that it goes to, from that channel's queue."""


@dataclass(frozen=True, slots=True)
class Answer(Effect):
    """This replies to the slash command or click being handled."""

    content: Content
    private: bool
    key: str | None = None
    dm_to: int = 0  # the member, if they clicked in a DM
    is_echo: bool = False  # it shows what was given to `/say`

    def as_post(self) -> "Post":
        where = {"match": self.match, "thread": self.thread}
        return Post(self.game, self.channel_id, self.content, self.key, None, **where)


@dataclass(frozen=True, slots=True)
class Ask(Effect):
    """This opens a form. If it is too late for that, the `opener` offers a button that does."""

    custom_id: str
    title: str
    fields: tuple[tuple[str, Text], ...]
    opener: Content


@dataclass(frozen=True, slots=True)
class Update(Effect):
    """This replaces the message that was clicked. A private one has no `message_id`."""

    content: Content
    message_id: int | None = None
    key: str | None = None
    dm_to: int = 0


@dataclass(frozen=True, slots=True)
class Post(Effect):
    """This writes a new message in the channel."""

    content: Content
    key: str | None = None
    reply_to: int | None = None


@dataclass(frozen=True, slots=True)
class DirectMessage(Effect):
    """This writes to a member. If their DMs are closed, `if_closed` goes to the channel."""

    member_id: int
    content: Content
    if_closed: Content | None = None


@dataclass(frozen=True, slots=True)
class Edit(Effect):
    """This replaces the message that has the key."""

    key: str
    content: Content


@dataclass(frozen=True, slots=True)
class Pin(Effect):
    """This pins or unpins the message that has the key."""

    key: str
    pinned: bool


@dataclass(frozen=True, slots=True)
class Delete(Effect):
    """This deletes the game's message that has a key, or a member's that has an id."""

    target: str | int


@dataclass(frozen=True, slots=True)
class React(Effect):
    """This adds a reaction to a message."""

    message_id: int
    emoji: str
    routine: bool = False
    author_id: int | None = None
    missed: bool = False


@dataclass(frozen=True, slots=True)
class SetRole(Effect):
    """This gives a role or takes it back."""

    member_id: int
    role_id: int
    worn: bool


@dataclass(frozen=True, slots=True)
class OpenThread(Effect):
    """This creates the effect's thread."""

    name: str
    private: bool


@dataclass(frozen=True, slots=True)
class SetThreadMember(Effect):
    """This adds a member to the effect's thread, or takes them out."""

    member_id: int
    is_in: bool


@dataclass(frozen=True, slots=True)
class Close(Effect):
    """This follows the last effect of a thread or a shared match, and frees its keys."""


@dataclass(frozen=True, slots=True)
class Run(Effect):
    """This starts slow work. The timer with that `name` and `timer_key` waits for its result."""

    name: str
    timer_key: str
    work: Callable[[], object]
    timeout: float


@dataclass(frozen=True, slots=True)
class UseClient(Effect):
    """This hands disnake's client to a game."""

    call: Callable[[Any], Awaitable[object]]


@dataclass(slots=True, eq=False)
class Delivery:
    """A delivery is an effect on its way to Discord."""

    effect: Effect
    id: int = 0
    """This is its row in the outbox. What has none doesn't outlast a crash."""
    committed_at: float = 0
    newer_than: int = 0
    """If it has been posted after all, its message is newer than this one."""
    gist: int = 0
    """Posts that could be taken for each other in a channel's history have the same."""
    is_aside: bool = False
    """True if it only answers a question, and changed nothing. It may wait for the rest."""
    starts_clock: bool = False
    """True if a raced timer stands still until it has been delivered."""
    is_answering: bool = False
    """True while its interaction is being answered with it."""
    maybe_sent_already: bool = False
    """True if an earlier try may have got through."""
    key_was_reused: bool = False
    """True if its key has come to mean a newer message than its own."""
    tell_game: bool = True
    pages: list[int] = field(default_factory=list)
    """These are the ids of the messages that it has been posted as so far."""


def key_of(effect: Effect) -> str | None:
    key = effect.target if isinstance(effect, Delete) else getattr(effect, "key", None)
    return key if isinstance(key, str) else None


def lasting(effect: Effect) -> Effect:
    """Get what to send in place of an interaction's answer, if the interaction is lost."""
    if isinstance(effect, Answer | Update) and effect.dm_to:
        where = effect.game, effect.channel_id, effect.dm_to
        return DirectMessage(*where, effect.content, match=effect.match)
    return effect.as_post() if isinstance(effect, Answer) and not effect.private else effect


def is_public(effect: Effect) -> bool:
    """False for what only its own interaction can deliver."""
    if isinstance(effect, Update):
        return effect.message_id is not None
    return not (isinstance(effect, Ask) or (isinstance(effect, Answer) and effect.private))
