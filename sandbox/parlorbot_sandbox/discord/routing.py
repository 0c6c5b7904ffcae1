"""This module matches a request's path to the function that answers it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from parlorbot_sandbox.discord.errors import ApiError
from parlorbot_sandbox.discord.limits import check_message
from parlorbot_sandbox.discord.model import Channel, Json, Message
from parlorbot_sandbox.discord.world import World


@dataclass
class Call:
    """A call is one request, as a route's function gets it."""

    world: World
    values: Mapping[str, str]
    query: Mapping[str, str]
    body: Any
    files: Mapping[str, bytes] = field(default_factory=dict)

    def id(self, name: str) -> int:
        return int(self.values[name]) if self.values[name].isdecimal() else 0

    def channel(self, *needed: str) -> Channel:
        channel = self.world.channels.get(self.id("channel_id"))
        if channel is None:
            raise ApiError(404, 10003, "Unknown Channel")
        if not self.world.bot_can(channel, "VIEW_CHANNEL"):
            raise ApiError(403, 50001, "Missing Access")
        if not self.world.bot_can(channel, *needed):
            raise ApiError(403, 50013, "Missing Permissions")
        return channel

    def message(self, *needed: str, reading: bool = False) -> Message:
        channel, message = self.channel(*needed), self.world.messages.get(self.id("message_id"))
        if message is None or message.deleted or message.private or message.channel is not channel:
            raise ApiError(404, 10008, "Unknown Message")
        if channel.archived and not reading:
            raise ApiError(400, 50083, "Thread is archived")
        return message

    def fill(self, message: Message, body: Json) -> Message:
        """Write a request's fields into a new message, or over an old one's."""
        mine = (it for it in self.world.servers.values() if self.world.bot.id in it.members)
        emojis = {each for it in mine for each in it.emojis} if body.get("components") else ()
        check_message(body, emojis)
        fields = ("content", "embeds", "components")
        after = {name: body.get(name, getattr(message, name)) for name in fields}
        files = dict(self.files) if "attachments" in body or self.files else message.files
        if not (
            (after["content"] or "").strip() or after["embeds"] or after["components"] or files
        ):
            raise ApiError(400, 50006, "Cannot send an empty message")
        message.content, message.files = after["content"] or "", files
        message.embeds, message.components = after["embeds"] or [], after["components"] or []
        message.pinged |= _pinged(message.content, body.get("allowed_mentions"))
        message.thinking = False
        return message


Handler = Callable[[Call], Any]


@dataclass(frozen=True)
class Route:
    """A route is a method and a path, with the function that answers them."""

    method: str
    template: str
    """As in Discord's OpenAPI description."""
    handler: Handler
    limit: tuple[int, float]
    """So many requests in so many seconds, for each channel or server."""
    limited_field: str | None = None
    """If this is set, `limit` holds only for the requests that have this field."""

    def match(self, method: str, path: str) -> dict[str, str] | None:
        found = self._pattern.fullmatch(path) if method == self.method else None
        return found.groupdict() if found else None

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", self.template))


class Routes(list[Route]):
    """This collects a module's routes."""

    def add(
        self,
        method: str,
        template: str,
        limit: tuple[int, float] = (50, 1),
        limited_field: str | None = None,
    ) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.append(Route(method, template, handler, limit, limited_field))
            return handler

        return register


def _pinged(content: str, allowed: Json | None) -> set[str]:
    """Unless the request says otherwise, a message pings everything that it names."""
    kinds = ("everyone", "users", "roles") if allowed is None else allowed.get("parse") or ()
    listed = [*(allowed or {}).get("users", ()), *(allowed or {}).get("roles", ())]
    return {
        found[0]
        for found in re.finditer(r"@everyone|@here|<@([!&]?)([0-9]+)>", content)
        if {None: "everyone", "&": "roles"}.get(found[1], "users") in kinds or found[2] in listed
    }
