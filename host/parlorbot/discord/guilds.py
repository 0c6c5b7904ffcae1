"""This module reads disnake's cache of a server."""

import functools
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

import disnake

from parlorbot.api import Channel, Emoji, Permission, Role
from parlorbot.discord.disnake_internals import Parsers, cached, make_member

P = ParamSpec("P")
T = TypeVar("T")

_WRITABLE = (disnake.TextChannel, disnake.VoiceChannel, disnake.Thread)
_HIDDEN = "___hidden___"
_MODERATION = disnake.Permissions(
    administrator=True, ban_members=True, kick_members=True, moderate_members=True,
    deafen_members=True, move_members=True, mute_members=True, view_audit_log=True,
    manage_channels=True, manage_events=True, manage_guild=True, manage_guild_expressions=True,
    manage_messages=True, manage_nicknames=True, manage_roles=True, manage_threads=True,
    manage_webhooks=True,
)  # fmt: skip
_permissions = functools.lru_cache(maxsize=256)(Permission)  # dropping unknown bits is slow
_rebuilding = threading.RLock()


def _locked(function: Callable[P, T]) -> Callable[P, T]:
    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        with _rebuilding:
            return function(*args, **kwargs)

    return call


def guard_cache(parsers: Parsers) -> None:
    """Lock out readers while disnake empties a server's roles and refills them."""
    for name in ("GUILD_CREATE", "GUILD_UPDATE"):
        parsers[name] = _locked(parsers[name])


@dataclass(slots=True, eq=False)
class GuildView:
    """This shows a cached server as a `Server`, to both the event loop and the engine's thread."""

    _guild: disnake.Guild

    @property
    def id(self) -> int:
        return self._guild.id

    @property
    def name(self) -> str:
        return self._guild.name

    @property
    def channels(self) -> list[Channel]:
        every = (*self._guild.channels, *self._guild.threads)
        return [as_channel(each) for each in every if _is_usable(each)]

    @property
    @_locked
    def roles(self) -> list[Role]:
        return [as_role(role) for role in reversed(self._guild.roles) if not role.is_default()]

    @property
    @_locked
    def emojis(self) -> list[Emoji]:
        return [Emoji(emoji) for emoji in self._guild.emojis if emoji.is_usable()]

    def channel(self, channel_id: int) -> Channel | None:
        found = self._guild.get_channel_or_thread(channel_id)
        return as_channel(found) if _is_usable(found) else None

    def has_channel(self, channel_id: int) -> bool:
        return self._guild.get_channel_or_thread(channel_id) is not None

    def may_have_threads(self, channel_id: int) -> bool:
        return (
            getattr(self._guild.get_channel(channel_id), "type", None) is disnake.ChannelType.text
        )

    def bot_permissions(self, channel_id: int | None = None) -> Permission:
        return self.permissions_of(self._guild.me if cached(self._guild) else None, channel_id)

    # For the adapter alone

    @property
    def joined_at(self) -> float:
        """This is when the server added the bot."""
        me = self._guild.me
        return me.joined_at.timestamp() if me and me.joined_at else 0

    @_locked
    def permissions_of(self, member: disnake.Member | None, channel_id: int | None) -> Permission:
        if member is None:
            return Permission(0)
        channel = self._guild.get_channel_or_thread(channel_id) if channel_id else None
        if channel is None or (isinstance(channel, disnake.Thread) and channel.parent is None):
            return _permissions(member.guild_permissions.value)
        return _permissions(channel.permissions_for(member).value)

    def permissions_of_author(
        self, message: Mapping[str, Any], channel_id: int | None
    ) -> Permission:
        payload = {"roles": [], **message.get("member", {}), "user": message["author"]}
        return self.permissions_of(make_member(self._guild, payload), channel_id)

    def latest(self) -> "GuildView":
        """Get the server as a newer session has it, if there has been one."""
        guild = cached(self._guild)
        return GuildView(guild) if guild and not guild.unavailable else self

    def with_own_mention(self, text: str) -> str:
        """Read a leading mention of the bot's own role as one of the bot. They look the same."""
        role = self._guild.self_role if text.startswith("<@&") else None
        if role and text.startswith(role.mention):
            return self._guild.me.mention + text.removeprefix(role.mention)
        return text

    def newest_message(self, channel_id: int) -> int:
        """Get a channel's newest message as of when Discord last described the whole server."""
        channel = self._guild.get_channel_or_thread(channel_id)
        return getattr(channel, "last_message_id", None) or 0

    def newest_message_anywhere(self) -> int:
        every = (*self._guild.channels, *self._guild.threads)
        return max([getattr(each, "last_message_id", None) or 0 for each in every], default=0)

    def own_threads(self, channel_id: int, name: str) -> list[int]:
        """List the bot's active threads that have that name in a channel."""
        wanted = channel_id, name, self._guild.me.id
        return [
            it.id for it in self._guild.threads if (it.parent_id, it.name, it.owner_id) == wanted
        ]

    def may_assign(self, role_id: int, giving: bool) -> bool:
        role = self._guild.get_role(role_id)
        if role is None or Permission.MANAGE_ROLES not in self.bot_permissions():
            return False
        return role.is_assignable() and not (giving and as_role(role).moderates)

    def topic(self, channel_id: int) -> str | None:
        """Get a channel's topic, or None if it can't have one."""
        channel = self._guild.get_channel(channel_id)
        return (channel.topic or "") if isinstance(channel, disnake.TextChannel) else None

    def topics(self) -> dict[int, str | None]:
        return {it.id: it.topic for it in self._guild.channels if type(it) is disnake.TextChannel}

    def welcome_channel(self) -> Channel | None:
        needed = Permission.VIEW_CHANNEL | Permission.SEND_MESSAGES
        for channel in (self._guild.system_channel, *self._guild.text_channels):
            if channel and needed in self.bot_permissions(channel.id):
                return as_channel(channel)
        return None


def _is_usable(channel: object) -> bool:
    """True if people write in it, and Discord doesn't hide it from the bot."""
    return isinstance(channel, _WRITABLE) and channel.name != _HIDDEN


def as_channel(channel: object) -> Channel:
    """Convert a channel, or the stand-in with only an id that disnake gives for one it lacks."""
    parent_id = channel.parent_id if isinstance(channel, disnake.Thread) else None
    return Channel(getattr(channel, "id", 0), getattr(channel, "name", "unknown"), parent_id)


def as_role(role: disnake.Role) -> Role:
    granted = role.permissions.value
    return Role(role.id, role.name, Permission(granted), bool(granted & _MODERATION.value))
