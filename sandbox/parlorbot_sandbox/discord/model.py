"""These classes are what the simulated Discord holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from parlorbot_sandbox.discord import permissions
from parlorbot_sandbox.discord.reading import plain, visible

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
    locale: str = "en-US"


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
    """This is its id, as a game gets it."""
    name: str
    """This is its name, without the #."""
    server: "Server | None" = field(repr=False)
    """This is its server, or None for a DM."""
    topic: str = ""
    """This is its topic. A thread has none."""
    parent: "Channel | None" = None
    """This is the channel that a thread is in, or None if it is no thread."""
    archived: bool = False
    """This is true of an archived thread."""
    locked: bool = False
    """This is true of a locked thread, where only those with Manage Threads may write."""
    recipient: User | None = None
    """This is the user whose DMs these are."""
    denied: dict[int, int] = field(default_factory=dict)
    """These are the permission bits taken from a member here, by user id."""
    messages: list["Message"] = field(default_factory=list, repr=False)
    """These are all its messages, oldest first, with the private and deleted ones."""
    hidden: bool = False
    """This is true if Discord withholds its name from the bot."""
    private: bool = False
    """This is true of a private thread, which its members and those with Manage Threads see."""
    members: set[int] = field(default_factory=set)
    """These are the ids of a thread's members. Whoever writes or is pinged there becomes one."""
    owner_id: int | None = None
    """This is the id of the user who made a thread."""
    invitable: bool = True
    """This is true if the members of a private thread may add others."""
    archive_minutes: int = 1440
    """Discord's client would hide a thread after this many idle minutes."""
    _all_servers: Mapping[int, "Server"] = field(default_factory=dict, repr=False)

    @property
    def kind(self) -> int:
        """This is Discord's number for its type."""
        return (12 if self.private else 11) if self.parent else 0 if self.server else 1

    @property
    def mention(self) -> str:
        """This is the text that links to it in a message."""
        return f"<#{self.id}>"

    @property
    def bot_said(self) -> list[str]:
        """This is the text of each message of the bot's that everyone here can read."""
        shown = (each for each in self.messages if not each.deleted and not each.private)
        return [each.text for each in shown if each.author.is_bot]

    @property
    def threads(self) -> list["Channel"]:
        """These are its threads, oldest first, with the private and archived ones."""
        channels = self.server.channels.values() if self.server else ()
        return [each for each in channels if each.parent is self]

    def thread(self, name: str) -> "Channel":
        """Give its newest thread of that name."""
        named = [each for each in self.threads if each.name == name]
        assert named, f"No thread {name!r} there, only {[each.name for each in self.threads]}."
        return named[-1]

    @property
    def mention_names(self) -> dict[str, str]:
        """This has the name that a reader here sees for each mention."""
        if self.server:
            return self.server.mention_names
        assert self.recipient
        shared = [it for it in self._all_servers.values() if self.recipient.id in it.members]
        return {code: name for it in reversed(shared) for code, name in it.mention_names.items()}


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
        if channel is None:
            return granted
        granted &= ~(channel.parent or channel).denied.get(user.id, 0)
        is_outside = channel.private and user.id not in channel.members
        return 0 if is_outside and not granted & permissions.BITS["MANAGE_THREADS"] else granted

    def allows(self, user: User, channel: Channel | None, *names: str) -> bool:
        needed = permissions.bits(*names)
        return self.permissions(user, channel) & needed == needed


@dataclass(eq=False)
class Message:
    """A message is kept, with its reactions, even after it is deleted."""

    id: int
    """This is its id, as a game gets it."""
    channel: Channel = field(repr=False)
    """This is the channel, thread or DM that it is in."""
    author: User
    """This is the user who wrote it."""
    content: str = ""
    """This is its markdown, as it was sent."""
    embeds: list[Json] = field(default_factory=list)
    """These are its cards, as Discord's JSON."""
    components: list[Json] = field(default_factory=list)
    """These are its rows of controls, as Discord's JSON."""
    files: dict[str, bytes] = field(default_factory=dict, repr=False)
    """These are the files that the bot attached, by name."""
    reactions: list[str] = field(default_factory=list)
    """These are the emoji that the bot reacted with, in order."""
    pinged: set[str] = field(default_factory=set)
    """These are the mentions in it that notified someone."""
    reply_to: int | None = None
    """This is the id of the message that it replies to."""
    interaction: "Interaction | None" = field(default=None, repr=False)
    """This is the command, click or form that it answers."""
    private: bool = False
    """This is true if only the person whom it answers can see it."""
    thinking: bool = False
    """This is true while it only says that the bot is thinking."""
    pinned: bool = False
    """This is true while it is pinned."""
    deleted: bool = False
    """This is true once it is deleted."""
    edited_at: float | None = None
    """This is the time of its last edit, or None if it had none."""
    extra: Json = field(default_factory=dict, repr=False)
    """These fields are laid over its payload, for a sticker, a webhook or a system message."""

    @property
    def text(self) -> str:
        """This is what a person reads: cards included, formatting gone, mentions as names."""
        pieces = [self.content]
        for embed in self.embeds:
            pieces += [embed.get("title", ""), embed.get("description", "")]
            pieces += [f"{each['name']}\n{each['value']}" for each in embed.get("fields", ())]
            pieces.append(embed.get("footer", {}).get("text", ""))
        return plain("\n".join(filter(None, pieces)), self.channel.mention_names)

    @property
    def controls(self) -> list[Json]:
        """These are its buttons and menus in reading order, as Discord's JSON."""
        return [control for row in self.components for control in row["components"]]

    @property
    def labels(self) -> list[str]:
        """This has each button's label, or its emoji if it has none, and each menu's prompt."""
        return [label for row in self.rows for label in row]

    @property
    def rows(self) -> list[list[str]]:
        """This has the `labels`, row by row."""
        return [[label_of(each) for each in row["components"]] for row in self.components]

    @property
    def answers(self) -> list["Message"]:
        """These are the bot's messages after this one, until anyone spoke or used a command."""
        found = []
        for later in self.channel.messages[self.channel.messages.index(self) + 1 :]:
            if not later.author.is_bot or later.interaction:
                break
            found.append(later)
        return found

    @property
    def answer(self) -> str:
        """This is the text of all its `answers`."""
        return "\n".join(each.text for each in self.answers)


@dataclass(eq=False)
class Form:
    """A form is a dialog of text fields, which `Person.submit` fills in."""

    title: str
    """This is its heading."""
    custom_id: str
    """This is the id that goes back to the bot with what was entered."""
    fields: list[Json] = field(repr=False)
    """These are its fields, as Discord's JSON."""
    submission: "Interaction | None" = field(default=None, repr=False)
    """This is the interaction that sent it, or None until then."""

    @property
    def labels(self) -> list[str]:
        """These are the labels of its fields, in order."""
        return [visible(each["label"]) for each in self.fields]

    @property
    def values(self) -> dict[str, str]:
        """This has the text that each field came with, by label. An empty field has ""."""
        return {visible(it["label"]): it["component"].get("value") or "" for it in self.fields}


@dataclass(eq=False)
class Interaction:
    """An interaction is one slash command, click or sent form, with the answers that it got."""

    id: int
    """This is its id."""
    kind: int
    """This is Discord's type: 2 for a command, 3 a click, 4 autocomplete and 5 a form."""
    user: User
    """This is the user who did it."""
    channel: Channel
    """This is where they did it."""
    clicked: Message | None = field(default=None, repr=False)
    """This is the message whose control was used, or whose control opened the form."""
    name: str = ""
    """This is the slash command, the label of what was clicked, or the form's title."""
    acknowledged_as: int | None = None
    """This is Discord's type of the bot's first answer, or None until there is one."""
    original: Message | None = field(default=None, repr=False)
    """This is the message that the first answer made, or the clicked one that it kept."""
    sent: list[Message] = field(default_factory=list)
    """These are all the messages that answered it, with the deleted ones."""
    choices: dict[str, str] = field(default_factory=dict)
    """These are the values that autocomplete offered, by label."""
    form: Form | None = None
    """This is the form that it opened, or None."""

    @property
    def token(self) -> str:
        """This is the token with which the bot answers it."""
        return f"interaction-token-{self.id}"

    @property
    def messages(self) -> list[Message]:
        """These are the messages that answer it, oldest first."""
        return [each for each in self.sent if not each.deleted]

    @property
    def message(self) -> Message:
        """This is the newest message that answers it."""
        if not self.messages:
            raise IndexError("No message answers it. With latency, let the clock advance first.")
        return self.messages[-1]

    @property
    def text(self) -> str:
        """This is the text of all its `messages`."""
        return "\n".join(each.text for each in self.messages)

    @property
    def private(self) -> bool:
        """This is true if it has answers, and nobody else can see any of them."""
        return bool(self.messages) and all(each.private for each in self.messages)


def label_of(control: Json) -> str:
    """Give the name by which a person knows a button or a menu."""
    emoji = control.get("emoji") or {}
    picture = f"<:{emoji['name']}:{emoji['id']}>" if emoji.get("id") else emoji.get("name")
    return visible(control.get("label") or picture or control.get("placeholder") or "")
