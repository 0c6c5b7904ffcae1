"""This module plays a person, who can do only what their Discord client would let them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from parlorbot_sandbox.discord import payloads
from parlorbot_sandbox.discord.model import (
    Channel,
    Interaction,
    Json,
    Member,
    Message,
    Role,
    Server,
)
from parlorbot_sandbox.discord.world import World, action

_COMMAND, _COMPONENT, _AUTOCOMPLETE = 2, 3, 4


class NotPossible(AssertionError):
    """The client would not offer that."""


@dataclass(frozen=True)
class Person:
    """A person is a member who is looking at one channel."""

    world: World
    server: Server
    member: Member
    channel: Channel

    @classmethod
    def joining(cls, world: World, server: Server, name: str, *roles: Role) -> "Person":
        return cls(world, server, world.add_member(server, name, *roles), server.general)

    @classmethod
    def owning(cls, world: World, server: Server) -> "Person":
        return cls(world, server, server.members[server.owner_id], server.general)

    @property
    def id(self) -> int:
        return self.member.user.id

    @property
    def mention(self) -> str:
        return f"<@{self.id}>"

    @property
    def dms(self) -> list[str]:
        return self.world.dm_channel(self.member.user).bot_said

    @property
    def commands(self) -> list[str]:
        """The top-level slash commands in this person's picker."""
        return sorted(each["name"] for each in self.picker)

    def at(self, channel: Channel) -> "Person":
        return replace(self, channel=channel)

    def close_dms(self) -> None:
        self.member.user.dms_open = False

    def leave(self) -> None:
        del self.server.members[self.id]

    @action
    def say(self, /, text: str, files: Mapping[str, bytes] | None = None, **extra: Any) -> Message:
        """`extra` is laid over the message's payload, as in `type=7` for a system message."""
        if files:
            extra["attachments"] = [self._attach(name, data) for name, data in files.items()]
        message = Message(self.world.new_id(), self.channel, self.member.user, text, extra=extra)
        return self.world.publish(message)

    @action
    def edit(self, message: Message, text: str) -> None:
        message.content, message.edited_at = text, self.world.clock()
        self.world.announce("MESSAGE_UPDATE", message)

    @action
    def delete(self, message: Message) -> None:
        message.deleted = True
        self.world.announce("MESSAGE_DELETE", message)

    @action
    def slash(self, command: str, /, **options: Any) -> Interaction:
        """`slash("/snake add", channel=games)`. Give a file as `(name, data)`."""
        return self._interact(_COMMAND, command, self._command_data(command, options))

    @action
    def start_typing(self, command: str, /, **options: str) -> Interaction:
        """Type into the last of `options`. What is offered arrives in `choices`."""
        return self._interact(
            _AUTOCOMPLETE, command, self._command_data(command, options, typing=True)
        )

    def click(self, message: Message, label: str, *picks: str) -> Interaction:
        """Press a button, or choose `picks` from the menu that has this prompt."""
        if label not in message.labels:
            raise NotPossible(f"No {label!r} on that message, only {message.labels}.")
        control = message.controls[message.labels.index(label)]
        values = {each["label"]: each["value"] for each in control.get("options", ())}
        return self.use(message, control["custom_id"], *(values[pick] for pick in picks))

    @action
    def use(self, message: Message, custom_id: str, *values: str) -> Interaction:
        """`click`, by the control's id and the options' values."""
        ids = [each["custom_id"] for each in message.controls]
        if custom_id not in ids or not self.sees(message):
            raise NotPossible("That is gone, or private to someone else.")
        control = message.controls[ids.index(custom_id)]
        data = {"custom_id": custom_id, "component_type": control["type"], "id": 1}
        if "options" in control:
            if not control["min_values"] <= len(values) <= control["max_values"]:
                raise NotPossible(f"That menu doesn't take {len(values)} picks.")
            data["values"] = list(values)
        label = message.labels[ids.index(custom_id)]
        return self.at(message.channel)._interact(_COMPONENT, label, data, message)  # noqa: SLF001

    def sees(self, message: Message) -> bool:
        own = message.interaction and message.interaction.user.id == self.id
        return not message.deleted and bool(own or not message.private)

    @property
    def picker(self) -> list[Json]:
        return [*self.server.commands, *self.world.global_commands]

    def _command_data(self, command: str, given: Mapping[str, Any], typing: bool = False) -> Json:
        path, offered = [], self.picker
        for word in command.removeprefix("/").split():
            found = next((each for each in offered if each["name"] == word), None)
            if found is None:
                raise NotPossible(f"{command} is not in the picker.")
            path.append(found)
            offered = found.get("options", [])
        declared = {each["name"]: each for each in offered}
        required = {name for name, each in declared.items() if each.get("required")}
        incomplete = any(each["type"] < 3 for each in offered) or not required <= set(given)
        if set(given) - set(declared) or (incomplete and not typing):
            raise NotPossible(f"{command} takes {list(declared)}, not {list(given)}.")

        resolved: dict[str, Json] = {}
        options = [self._option(declared[name], value, resolved) for name, value in given.items()]
        if typing:
            if not declared[options[-1]["name"]].get("autocomplete"):
                raise NotPossible(f"{options[-1]['name']} has no autocomplete.")
            options[-1]["focused"] = True
        for step in reversed(path[1:]):
            options = [{"name": step["name"], "type": step["type"], "options": options}]
        top = {"id": path[0]["id"], "name": path[0]["name"], "type": 1}
        return top | {"options": options, "resolved": resolved}

    def _option(self, declared: Json, value: Any, resolved: dict[str, Json]) -> Json:
        def resolve(section: str, payload: Json, thing_id: object) -> str:
            resolved.setdefault(section, {})[str(thing_id)] = payload
            return str(thing_id)

        def resolve_member(member: Member) -> str:
            resolve("members", payloads.member(member), member.user.id)
            return resolve("users", payloads.user(member.user), member.user.id)

        match declared["type"], value:
            case 3, str():
                if "choices" in declared and value not in (c["value"] for c in declared["choices"]):
                    raise NotPossible(f"{value!r} is not one of the choices.")
                for member in payloads.mentioned(value, self.server):
                    resolve_member(member)
            case (4, int()) | (10, int() | float()):
                if (
                    not declared.get("min_value", value)
                    <= value
                    <= declared.get("max_value", value)
                ):
                    raise NotPossible(f"{value} is out of range.")
            case 5, bool():
                pass
            case 6, Person():
                value = resolve_member(value.member)
            case 7, Channel():
                value = resolve("channels", payloads.channel(value), value.id)
            case 8, Role():
                value = resolve("roles", payloads.role(value), value.id)
            case 11, (str(name), bytes(data)):
                attachment = self._attach(name, data)
                value = resolve("attachments", attachment, attachment["id"])
            case _:
                raise NotPossible(f"{value!r} doesn't suit the option {declared['name']}.")
        return {"name": declared["name"], "type": declared["type"], "value": value}

    def _attach(self, name: str, data: bytes) -> Json:
        attachment_id = self.world.new_id()
        self.world.attachments[attachment_id] = data
        return payloads.attachment(attachment_id, name, data, self.world.base_url)

    def _interact(
        self, kind: int, name: str, data: Json, clicked: Message | None = None
    ) -> Interaction:
        world, user = self.world, self.member.user
        interaction = Interaction(world.new_id(), kind, user, self.channel, clicked, name)
        world.interactions[interaction.token] = interaction
        granted = {"permissions": str(self.server.permissions(user, self.channel))}
        payload = {
            "id": str(interaction.id),
            "application_id": str(world.bot.id),
            "type": kind,
            "token": interaction.token,
            "version": 1,
            "locale": "en-US",
            "guild_id": str(self.server.id),
            "channel": payloads.channel(self.channel),
            "member": payloads.member_with_user(self.member) | granted,
            "app_permissions": str(self.server.permissions(world.bot, self.channel)),
            "attachment_size_limit": 10 * 2**20,
            "data": data,
        }
        if clicked:
            payload["message"] = payloads.message(clicked)
        world.emit("INTERACTION_CREATE", payload, self.server)
        return interaction
