"""This module has the simulated Discord's state, and the changes that staff can make to it."""

import functools
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, TypeVar

from parlorbot_sandbox.discord import payloads, permissions
from parlorbot_sandbox.discord.model import (
    EPOCH_MS,
    Channel,
    Interaction,
    Json,
    Member,
    Message,
    Role,
    Server,
    User,
)

P = ParamSpec("P")
T = TypeVar("T")
Actor = TypeVar("Actor")
Listener = Callable[[str, Json, int], None]
"""A listener takes an event's name, its payload and its server's id, which is 0 for a DM."""

_LONG_AGO = 365 * 24 * 3600


def action(
    method: Callable[Concatenate[Actor, P], T],
) -> Callable[Concatenate[Actor, P], T]:
    """Make what a person does one step, which the bot's requests come before or after."""

    @functools.wraps(method)
    def act(actor: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        world: World = actor if isinstance(actor, World) else actor.world
        with world.lock:
            result = method(actor, *args, **kwargs)
        world.after_action()
        return result

    return act


class World:
    """The world holds every server, user and message, and announces each change."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self.clock = clock
        self.lock = threading.RLock()
        self.listeners: list[Listener] = []
        self.after_action: Callable[[], None] = lambda: None
        self._last_id = 0
        self.base_url = "http://127.0.0.1"
        self.token = "simulated-token"
        self.message_content_enabled = True
        self.portal: Json = {}
        """These fields are laid over the application's, such as `bot_require_code_grant`."""
        self.identifies_left = 1000
        """The bot may identify this many more times, and one more resets its token."""
        self.bot = User(self.new_id(), "parlorbot", is_bot=True)
        """This is the bot's own user."""
        self.servers: dict[int, Server] = {}
        """These are all the servers, by id."""
        self.users: dict[int, User] = {}
        self.channels: dict[int, Channel] = {}
        """These are all the channels, threads and DMs, by id."""
        self.messages: dict[int, Message] = {}
        """These are all the messages ever sent, by id."""
        self.interactions: dict[str, Interaction] = {}
        self.attachments: dict[int, bytes] = {}
        self.global_commands: list[Json] = []
        self._dm_channels: dict[int, Channel] = {}

    def new_id(self) -> int:
        self._last_id = max(self._last_id + 1, (round(self.clock() * 1000) - EPOCH_MS) << 22)
        return self._last_id

    def emit(self, name: str, payload: Json, server: Server | None) -> None:
        if server and server.unavailable and name not in ("GUILD_DELETE", "INTERACTION_CREATE"):
            return
        if server and (self.bot.id in server.members or name == "GUILD_DELETE"):
            for listener in self.listeners:
                listener(name, payload, server.id)

    def emit_to_first_shard(self, name: str, payload: Json) -> None:
        for listener in self.listeners:
            listener(name, payload, 0)

    def opening_events(self, shard: int = 0, shard_count: int = 1) -> list[tuple[str, Json]]:
        """Give the events that a bot is sent when it has identified."""
        mine = [
            server
            for server in self.servers.values()
            if self.bot.id in server.members and (server.id >> 22) % shard_count == shard
        ]
        ready = {
            "v": 10,
            "shard": [shard, shard_count],
            "user": payloads.user(self.bot),
            "application": {"id": str(self.bot.id), "flags": 0},
            "session_id": str(self.new_id()),
            "resume_gateway_url": self.gateway_url,
            "guilds": [{"id": str(server.id), "unavailable": True} for server in mine],
        }
        servers = [self._available(each) for each in mine if not each.unavailable]
        return [("READY", ready), *(("GUILD_CREATE", each) for each in servers)]

    @property
    def gateway_url(self) -> str:
        return self.base_url.replace("http", "ws", 1) + "/gateway"

    # Messages

    def publish(self, message: Message) -> Message:
        if message.channel.archived and not message.channel.locked:
            self.change_thread(message.channel, archived=False)
        if message.channel.parent and message.channel.server and not message.private:
            present = message.channel.server.members
            pinged = (each for each in present if f"<@{each}>" in message.pinged)
            message.channel.members |= {message.author.id, *pinged}
        self.messages[message.id] = message
        message.channel.messages.append(message)
        self.announce("MESSAGE_CREATE", message)
        return message

    def announce(self, name: str, message: Message) -> None:
        server = message.channel.server
        if server and not message.private and self.bot_can(message.channel, "VIEW_CHANNEL"):
            ids = {"id": str(message.id), "channel_id": str(message.channel.id)}
            payload = ids | {"guild_id": str(server.id)} if message.deleted else None
            self.emit(name, payload or payloads.message(message), server)

    def bot_can(self, channel: Channel, *names: str) -> bool:
        """Say whether the bot has all these permissions in a channel."""
        return not channel.server or channel.server.allows(self.bot, channel, *names)

    def dm_channel(self, user: User) -> Channel:
        """Give the channel of a user's DMs with the bot."""
        found = self._dm_channels.get(user.id)
        if found is None:
            found = Channel(
                self.new_id(), user.username, None, recipient=user, _all_servers=self.servers
            )
            self.channels[found.id] = self._dm_channels[user.id] = found
        return found

    # Servers

    def add_server(
        self, name: str, *, with_bot: bool = True, owner: Member | None = None
    ) -> Server:
        """Make a server with a #general, which has long had the bot unless `with_bot` is false.

        Its owner is a new user, Olive, unless you give a member of another server.
        """
        with self.lock:
            server = Server(self.new_id(), name, owner_id=0)
            server.roles[server.id] = Role(server.id, "@everyone", permissions.EVERYONE, 0)
            self.servers[server.id] = server
            owner = replace(owner, roles=[]) if owner else self.add_member(server, "Olive")
            server.owner_id, server.members[owner.user.id] = owner.user.id, owner
            general = Channel(self.new_id(), "general", server)
            self.channels[general.id] = server.channels[general.id] = general
            if with_bot:
                self._seat_bot(server, self.clock() - _LONG_AGO)
                self.emit("GUILD_CREATE", self._available(server), server)
        self.after_action()
        return server

    @action
    def invite_bot(self, server: Server) -> None:
        """Add the bot to a server."""
        self._seat_bot(server, self.clock())
        self.emit("GUILD_CREATE", payloads.server(server, self.bot), server)

    @action
    def kick_bot(self, server: Server) -> None:
        """Remove the bot from a server."""
        del server.members[self.bot.id]
        server.commands = []
        self.emit("GUILD_DELETE", {"id": str(server.id)}, server)

    @action
    def set_outage(self, server: Server, down: bool) -> None:
        """Begin or end an outage. The bot hears nothing of the server in between."""
        server.unavailable = down
        if down:
            self.emit("GUILD_DELETE", {"id": str(server.id), "unavailable": True}, server)
        else:
            self.emit("GUILD_CREATE", self._available(server), server)

    def add_member(self, server: Server, name: str, *roles: Role) -> Member:
        """Make a new user who is a member of a server. `Person.joining` also plays them."""
        with self.lock:
            user = User(self.new_id(), f"{name.lower().replace(' ', '')}_{len(self.users)}")
            self.users[user.id] = user
            member = server.members[user.id] = Member(user, name, list(roles), self.clock())
            return member

    @action
    def add_role(self, server: Server, name: str, *granted: str) -> Role:
        """Make a role with these permissions, such as "MANAGE_GUILD", below all the others."""
        for other in server.roles.values():
            other.position += other.id != server.id
        role = Role(self.new_id(), name, permissions.bits(*granted), position=1)
        server.roles[role.id] = role
        self._announce_role("GUILD_ROLE_CREATE", server, role)
        return role

    @action
    def delete_role(self, server: Server, role: Role) -> None:
        """Delete a role, which its members lose."""
        del server.roles[role.id]
        for member in server.members.values():
            member.roles = [each for each in member.roles if each is not role]
        self.emit(
            "GUILD_ROLE_DELETE", {"guild_id": str(server.id), "role_id": str(role.id)}, server
        )

    @action
    def move_to_top(self, server: Server, role: Role) -> None:
        """Move a role above all the others, where the bot can't give or take it."""
        role.position = 1 + max(each.position for each in server.roles.values())
        self._announce_role("GUILD_ROLE_UPDATE", server, role)

    @action
    def revoke_from_bot(self, server: Server, *names: str) -> None:
        """Take these permissions, such as "MANAGE_ROLES", from the bot in a whole server.

        One that @everyone has is denied to the bot in each channel that there is so far.
        """
        role = server.members[self.bot.id].roles[0]
        role.permissions &= ~permissions.bits(*names)
        self._announce_role("GUILD_ROLE_UPDATE", server, role)
        if common := server.roles[server.id].permissions & permissions.bits(*names):
            for channel in (each for each in server.channels.values() if not each.parent):
                channel.denied[self.bot.id] = channel.denied.get(self.bot.id, 0) | common
                self.emit("CHANNEL_UPDATE", payloads.channel(channel), server)

    @action
    def set_emojis(self, server: Server, *names: str) -> list[str]:
        """Replace the server's own emoji, and give each as it is written in a message."""
        server.emojis = {self.new_id(): name for name in names}
        payload = {"guild_id": str(server.id), "emojis": payloads.emojis(server)}
        self.emit("GUILD_EMOJIS_UPDATE", payload, server)
        return [f"<:{name}:{emoji_id}>" for emoji_id, name in server.emojis.items()]

    # Channels

    @action
    def add_channel(
        self, server: Server, name: str, *, parent: Channel | None = None, private: bool = False
    ) -> Channel:
        """Make a channel, or with a `parent` a thread of the owner's, which may be `private`."""
        assert parent or not private, "Only a thread can be private."
        channel = Channel(self.new_id(), name, server, parent=parent, private=private)
        if parent:
            channel.owner_id, channel.members = server.owner_id, {server.owner_id}
        return self.open_channel(channel)

    @action
    def delete_channel(self, channel: Channel) -> None:
        """Delete a thread, or a channel with its threads."""
        self.close_channel(channel)

    def open_channel(self, channel: Channel) -> Channel:
        assert channel.server
        self.channels[channel.id] = channel.server.channels[channel.id] = channel
        self._announce_channel("CREATE", channel, newly_created=True)
        return channel

    def close_channel(self, channel: Channel) -> None:
        assert channel.server
        for gone in (channel, *channel.threads):
            del self.channels[gone.id], channel.server.channels[gone.id]
        self._announce_channel("DELETE", channel)

    @action
    def archive(self, thread: Channel, *, locked: bool = False) -> None:
        """Archive a thread, as staff do, or as Discord does with an idle one."""
        self.change_thread(thread, archived=True, locked=locked)

    def change_thread(self, thread: Channel, archived: bool, locked: bool = False) -> None:
        thread.archived, thread.locked = archived, locked
        self._announce_channel("UPDATE", thread)

    @action
    def set_topic(self, channel: Channel, topic: str) -> None:
        """Change a channel's topic, as staff do."""
        channel.topic = topic
        self.emit("CHANNEL_UPDATE", payloads.channel(channel), channel.server)

    @action
    def deny_bot(self, channel: Channel, *names: str) -> None:
        """Take these permissions from the bot in one channel, and give back any others."""
        channel.denied[self.bot.id] = permissions.bits(*names)
        self.emit("CHANNEL_UPDATE", payloads.channel(channel), channel.server)

    @action
    def hide(self, channel: Channel) -> None:
        """Keep the bot from seeing a channel, whose name Discord then withholds."""
        channel.hidden, channel.denied[self.bot.id] = True, permissions.bits("VIEW_CHANNEL")
        self.emit("CHANNEL_UPDATE", payloads.channel(channel), channel.server)

    @action
    def purge(self, *messages: Message) -> None:
        """Delete several messages of one channel in one go, as a moderation bot does."""
        channel = messages[0].channel
        assert channel.server
        for message in messages:
            message.deleted = True
        where = {"channel_id": str(channel.id), "guild_id": str(channel.server.id)}
        ids = [str(message.id) for message in messages]
        self.emit("MESSAGE_DELETE_BULK", {**where, "ids": ids}, channel.server)

    @action
    def repeat(self, name: str, message: Message) -> None:
        """Send an event about a message again, as Discord sometimes does."""
        self.announce(name, message)

    def _announce_channel(self, change: str, channel: Channel, **of_thread: bool) -> None:
        if not channel.parent:
            self.emit(f"CHANNEL_{change}", payloads.channel(channel), channel.server)
        elif not channel.private or self.bot_can(channel, "VIEW_CHANNEL"):
            self.emit(f"THREAD_{change}", payloads.channel(channel) | of_thread, channel.server)

    def _announce_role(self, name: str, server: Server, role: Role) -> None:
        self.emit(name, {"guild_id": str(server.id), "role": payloads.role(role)}, server)

    def _seat_bot(self, server: Server, joined_at: float) -> None:
        role = Role(self.new_id(), self.bot.username, permissions.BOT, len(server.roles))
        role.managed, role.bot_id = True, self.bot.id
        server.roles[role.id] = role
        server.members[self.bot.id] = Member(self.bot, None, [role], joined_at)

    def _available(self, server: Server) -> Json:
        return payloads.server(server, self.bot) | {"unavailable": False}
