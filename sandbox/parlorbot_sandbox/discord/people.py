"""This module plays a person, who can do only what their Discord client would let them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from parlorbot_sandbox.discord import client, payloads
from parlorbot_sandbox.discord.client import NotPossible
from parlorbot_sandbox.discord.model import (
    Channel,
    Interaction,
    Json,
    Member,
    Message,
    Role,
    Server,
)
from parlorbot_sandbox.discord.reading import visible
from parlorbot_sandbox.discord.world import World, action

__all__ = ["NotPossible", "Person"]

_COMMAND, _COMPONENT, _AUTOCOMPLETE, _FORM = 2, 3, 4, 5


@dataclass(frozen=True)
class Person:
    """A person is a member who is looking at one channel."""

    world: World
    """This is the simulated Discord that they use."""
    server: Server
    """This is the server that they are looking at."""
    member: Member
    """This is their membership of that server, with their `name` and `roles`."""
    channel: Channel
    """This is the channel in which they write and use commands."""

    @classmethod
    def joining(cls, world: World, server: Server, name: str, *roles: Role) -> "Person":
        """Make a new user who joins a server, and looks at its #general."""
        return cls(world, server, world.add_member(server, name, *roles), server.general)

    @classmethod
    def owning(cls, world: World, server: Server) -> "Person":
        """Give a server's owner, who looks at its #general."""
        return cls(world, server, server.members[server.owner_id], server.general)

    @property
    def id(self) -> int:
        """This is their user id, which is the same in every server."""
        return self.member.user.id

    @property
    def mention(self) -> str:
        """This is the text that mentions them in a message."""
        return f"<@{self.id}>"

    @property
    def dms(self) -> list[str]:
        """This is the text of each DM that the bot has sent them, oldest first."""
        return self.world.dm_channel(self.member.user).bot_said

    @property
    def dm_messages(self) -> list[Message]:
        """These are the bot's messages in their DMs, oldest first, without the deleted ones."""
        messages = self.world.dm_channel(self.member.user).messages
        return [each for each in messages if each.author.is_bot and not each.deleted]

    @property
    def last_dm(self) -> Message:
        """This is the bot's newest message in their DMs."""
        if not (messages := self.dm_messages):
            raise NotPossible(f"The bot has sent {self.member.name} no DM.")
        return messages[-1]

    @property
    def commands(self) -> list[str]:
        """These are the names of the top-level slash commands in their picker."""
        return sorted(each["name"] for each in self.picker)

    @property
    def picker(self) -> list[Json]:
        """These are the slash commands of their server, as the bot registered them."""
        return [*self.server.commands, *self.world.global_commands]

    def at(self, channel: Channel) -> "Person":
        """Give the same person looking at another channel, of any server that they are in."""
        server = channel.server
        if server and server is not self.server and self.id in server.members:
            return Person(self.world, server, server.members[self.id], channel)
        return replace(self, channel=channel)

    def join(self, server: Server, *roles: Role) -> "Person":
        """Have them join another server too, and give them as they look at its #general."""
        with self.world.lock:
            joined = Member(self.member.user, self.member.nickname, [*roles], self.world.clock())
            member = server.members.setdefault(self.id, joined)
        return Person(self.world, server, member, server.general)

    def close_dms(self) -> None:
        """Have them refuse DMs from the bot."""
        self.member.user.dms_open = False

    def set_locale(self, locale: str) -> None:
        """Switch their Discord app to another language, such as "de" or "pt-BR"."""
        self.member.user.locale = locale

    def leave(self) -> None:
        """Have them leave the server. As on Discord, the bot is not told."""
        del self.server.members[self.id]
        for channel in self.server.channels.values():
            channel.members.discard(self.id)

    @action
    def say(self, /, text: str, files: Mapping[str, bytes] | None = None, **extra: Any) -> Message:
        """Write a message. `extra` is laid over its payload, as in `type=7` for a system one."""
        self._enter(self.channel, writing=True)
        if files:
            extra["attachments"] = [client.attach(self.world, *each) for each in files.items()]
        message = Message(self.world.new_id(), self.channel, self.member.user, text, extra=extra)
        return self.world.publish(message)

    @action
    def edit(self, message: Message, text: str) -> None:
        """Change the text of a message."""
        message.content, message.edited_at = text, self.world.clock()
        self.world.announce("MESSAGE_UPDATE", message)

    @action
    def delete(self, message: Message) -> None:
        """Delete a message."""
        message.deleted = True
        self.world.announce("MESSAGE_DELETE", message)

    @action
    def slash(self, command: str, /, **options: Any) -> Interaction:
        """Use a slash command, as in `slash("/snake add", channel=games)`.

        Give a member as a `Person`, and a file as `(name, data)`.
        """
        return self._interact(_COMMAND, command, self._command_data(command, options))

    @action
    def start_typing(self, command: str, /, **options: str) -> Interaction:
        """Type into the last of `options`. What is offered arrives in `choices`."""
        return self._interact(_AUTOCOMPLETE, command, self._command_data(command, options, True))

    def click(
        self,
        message: Message,
        label: str | tuple[int, int],
        *picks: "str | Person | Role | Channel",
    ) -> Interaction:
        """Press the button that has this label, or choose `picks` from the menu with this prompt.

        A pick is an option's label, or a `Person`, `Role` or `Channel` for a menu of those.
        Where labels repeat, as in a grid, give `(row, column)` for the label, counting from 0.
        """
        control = _find_control(message, label)
        if control.get("url"):
            raise NotPossible(f"That is a link to {control['url']}. The bot hears of no click.")
        options = {visible(each["label"]): each["value"] for each in control.get("options", ())}
        for pick in picks:
            if (options or isinstance(pick, str)) and not (
                isinstance(pick, str) and pick in options
            ):
                wanted = list(options) or "a Person, Role or Channel"
                raise NotPossible(f"That control doesn't offer {pick!r}. A menu takes {wanted}.")
        values = (options[each] if isinstance(each, str) else str(each.id) for each in picks)
        return self.use(message, control["custom_id"], *values)

    @action
    def use(self, message: Message, custom_id: str, *values: str) -> Interaction:
        """Do as `click` does, by the control's id and the values or ids of the picks."""
        ids = [each.get("custom_id") for each in message.controls]
        if custom_id not in ids or not self.sees(message):
            raise NotPossible("That is gone, or private to someone else.")
        place = ids.index(custom_id)
        control, user = message.controls[place], self.member.user
        data = client.control_data(control, values, user, message.channel)
        there = self.at(message.channel)
        return there._interact(_COMPONENT, message.labels[place], data, message)  # noqa: SLF001

    @action
    def submit(self, interaction: Interaction, /, *values: str, **by_label: str) -> Interaction:
        """Fill in and send the form that a command or a click opened.

        Give the fields in order, or by label in any case with `_` for a space. A field that is
        left out keeps the text that it came with.
        """
        form = interaction.form
        if form is None:
            raise NotPossible(f"That opened no form. The bot said: {interaction.text!r}")
        if interaction.user.id != self.id:
            raise NotPossible("That form is on someone else's screen.")
        if form.submission and form.submission.acknowledged_as:
            raise NotPossible("That form closed when it was sent. Open it again.")
        data, there = client.form_data(form, values, by_label), self.at(interaction.channel)
        form.submission = there._interact(_FORM, form.title, data, interaction.clicked)  # noqa: SLF001
        return form.submission

    def sees(self, message: Message) -> bool:
        """Say whether they can see a message, which may be deleted or private to others."""
        own = message.interaction and message.interaction.user.id == self.id
        is_shown = not message.deleted and bool(own or not message.private)
        return is_shown and self.sees_channel(message.channel)

    def sees_channel(self, channel: Channel) -> bool:
        """Say whether they can see a channel, which may be a private thread or someone's DMs."""
        if channel.server is None:
            return channel.recipient is self.member.user
        user = self.member.user
        return not channel.private or channel.server.allows(user, channel, "VIEW_CHANNEL")

    def _enter(self, channel: Channel, writing: bool = False) -> None:
        if not self.sees_channel(channel):
            raise NotPossible(f"{self.member.name} is not in #{channel.name}, which is private.")
        is_shut = writing and channel.locked
        if is_shut and not self.server.allows(self.member.user, channel, "MANAGE_THREADS"):
            raise NotPossible(f"#{channel.name} is locked.")

    def _command_data(self, command: str, given: Mapping[str, Any], typing: bool = False) -> Json:
        if self.channel.server is None:
            raise NotPossible("The bot's commands are offered only in a server.")
        self._enter(self.channel, writing=True)
        given = {name: it.member if isinstance(it, Person) else it for name, it in given.items()}
        return client.command_data(self.world, self.server, command, given, typing)

    def _interact(
        self, kind: int, name: str, data: Json, clicked: Message | None = None
    ) -> Interaction:
        self._enter(self.channel)
        world, user = self.world, self.member.user
        interaction = Interaction(world.new_id(), kind, user, self.channel, clicked, name)
        world.interactions[interaction.token] = interaction
        payload = payloads.interaction(interaction, self.member, world.bot) | {"data": data}
        if self.channel.server:
            world.emit("INTERACTION_CREATE", payload, self.server)
        else:
            world.emit_to_first_shard("INTERACTION_CREATE", payload)
        return interaction


def _find_control(message: Message, label: str | tuple[int, int]) -> Json:
    if isinstance(label, tuple):
        try:
            control: Json = message.components[label[0]]["components"][label[1]]
        except IndexError:
            raise NotPossible(f"No control at {label} on that message: {message.rows}.") from None
        return control
    named = [
        it for it, shown in zip(message.controls, message.labels, strict=True) if shown == label
    ]
    if not named:
        raise NotPossible(f"No {label!r} on that message, only {message.labels}.")
    return next((each for each in named if not each.get("disabled")), named[0])
