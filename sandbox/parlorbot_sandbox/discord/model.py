"""These classes are what the simulated Discord holds."""

from dataclasses import dataclass, field
from typing import Any

from parlorbot_sandbox.discord import permissions
from parlorbot_sandbox.discord.reading import plain

Json = dict[str, Any]

EPOCH_MS = 1_420_070_400_000


def created_at(snowflake: int) -> float:
    return ((snowflake >> 22) + EPOCH_MS) / 1000


@dataclass(eq=False)
class User:
    """A user is an account, whichever servers it is in."""

    id: int
    username: str
    is_bot: bool = False
    dms_open: bool = True
    blocks_bot: bool = False


@dataclass(eq=False)
class Role:
    """A role gives its members permissions in one server."""

    id: int
    name: str
    permissions: int
    position: int
    managed: bool = False
    bot_id: int | None = None

    @property
    def mention(self) -> str:
        return f"<@&{self.id}>"


@dataclass(eq=False)
class Member:
    """A member is a user in one server."""

    user: User
    nickname: str | None
    roles: list[Role]
    joined_at: float

    @property
    def name(self) -> str:
        return self.nickname or self.user.username


@dataclass(eq=False)
class Channel:
    """A channel is a text channel, a thread or a DM, with all its messages."""

    id: int
    name: str
    server: "Server | None" = field(repr=False)
    """None for a DM."""
    topic: str = ""
    parent: "Channel | None" = None
    archived: bool = False
    locked: bool = False
    recipient: User | None = None
    denied: dict[int, int] = field(default_factory=dict)
    """The permissions taken from a member here, by user id."""
    messages: list["Message"] = field(default_factory=list, repr=False)
    hidden: bool = False

    @property
    def mention(self) -> str:
        return f"<#{self.id}>"

    @property
    def bot_said(self) -> list[str]:
        """All that everyone can read from the bot here."""
        shown = (each for each in self.messages if not each.deleted and not each.private)
        return [each.text for each in shown if each.author.is_bot]


@dataclass(eq=False)
class Server:
    """A server has roles, members, channels and the bot's commands for it."""

    id: int
    name: str
    owner_id: int
    roles: dict[int, Role] = field(default_factory=dict, repr=False)
    members: dict[int, Member] = field(default_factory=dict, repr=False)
    channels: dict[int, Channel] = field(default_factory=dict, repr=False)
    emojis: dict[int, str] = field(default_factory=dict, repr=False)
    commands: list[Json] = field(default_factory=list, repr=False)
    unavailable: bool = False
    requires_two_factor: bool = False
    """While this is set, the bot may not change roles or topics, or delete others' messages."""
    command_creations_left: int = 200

    @property
    def general(self) -> Channel:
        return next(iter(self.channels.values()))

    @property
    def mention_names(self) -> dict[str, str]:
        return (
            {f"<@{user_id}>": f"@{each.name}" for user_id, each in self.members.items()}
            | {each.mention: f"@{each.name}" for each in self.roles.values()}
            | {each.mention: f"#{each.name}" for each in self.channels.values()}
        )

    def permissions(self, user: User, channel: Channel | None = None) -> int:
        if user.id not in self.members:
            return 0
        granted = self.roles[self.id].permissions
        for role in self.members[user.id].roles:
            granted |= role.permissions
        if user.id == self.owner_id or granted & permissions.BITS["ADMINISTRATOR"]:
            return permissions.ALL
        return granted & ~(channel.parent or channel).denied.get(user.id, 0) if channel else granted


@dataclass(eq=False)
class Message:
    """A message is kept, with its reactions, even after it is deleted."""

    id: int
    channel: Channel = field(repr=False)
    author: User
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    components: list[Json] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict, repr=False)
    reactions: list[str] = field(default_factory=list)
    pinged: set[str] = field(default_factory=set)
    """The mentions that notified someone."""
    reply_to: int | None = None
    interaction: "Interaction | None" = field(default=None, repr=False)
    private: bool = False
    thinking: bool = False
    pinned: bool = False
    deleted: bool = False
    edited_at: float | None = None
    extra: Json = field(default_factory=dict, repr=False)
    """Fields laid over the payload, for a sticker, a webhook or a system message."""

    @property
    def text(self) -> str:
        """As a person reads it: embeds included, formatting gone, mentions as names."""
        pieces = [self.content]
        for embed in self.embeds:
            pieces += [embed.get("title", ""), embed.get("description", "")]
            pieces += [f"{each['name']}\n{each['value']}" for each in embed.get("fields", ())]
            pieces.append(embed.get("footer", {}).get("text", ""))
        server = self.channel.server
        return plain("\n".join(filter(None, pieces)), server.mention_names if server else {})

    @property
    def controls(self) -> list[Json]:
        return [control for row in self.components for control in row["components"]]

    @property
    def labels(self) -> list[str]:
        return [each.get("label") or each.get("placeholder", "") for each in self.controls]

    @property
    def answers(self) -> list["Message"]:
        """What the bot posted after this, before anyone else spoke or used a command."""
        found = []
        for later in self.channel.messages[self.channel.messages.index(self) + 1 :]:
            if not later.author.is_bot or later.interaction:
                break
            found.append(later)
        return found

    @property
    def answer(self) -> str:
        return "\n".join(each.text for each in self.answers)


@dataclass(eq=False)
class Interaction:
    """An interaction is one slash command or click, with the answers that it got."""

    id: int
    kind: int
    user: User
    channel: Channel
    clicked: Message | None = field(default=None, repr=False)
    name: str = ""
    """The slash command, or the label of what was clicked."""
    acknowledged_as: int | None = None
    original: Message | None = field(default=None, repr=False)
    sent: list[Message] = field(default_factory=list)
    choices: dict[str, str] = field(default_factory=dict)
    """Autocomplete's values, by label."""

    @property
    def token(self) -> str:
        return f"interaction-token-{self.id}"

    @property
    def messages(self) -> list[Message]:
        return [each for each in self.sent if not each.deleted]

    @property
    def message(self) -> Message:
        return self.messages[-1]

    @property
    def text(self) -> str:
        return "\n".join(each.text for each in self.messages)

    @property
    def private(self) -> bool:
        return bool(self.messages) and all(each.private for each in self.messages)
