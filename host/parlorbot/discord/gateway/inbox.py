"""This module listens to disnake's events."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import disnake
from disnake.abc import GuildChannel
from disnake.interactions.application_command import ApplicationCommandInteraction
from disnake.interactions.base import Interaction
from disnake.interactions.message import MessageInteraction

from parlorbot.discord.delivery.dispatcher import Dispatcher
from parlorbot.discord.gateway import convert
from parlorbot.discord.gateway.presence import Presence
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import events
from parlorbot.engine.recent import Recent
from parlorbot.engine.worker import Worker

_ACKNOWLEDGE_SECONDS = 3
_REMEMBERED_INTERACTIONS = 2_000


class Inbox:
    """The inbox drops what no game could want, and passes the rest to the dispatcher."""

    def __init__(self, presence: Presence, worker: Worker, dispatcher: Dispatcher) -> None:
        self._presence = presence
        self._worker = worker
        self._dispatcher = dispatcher
        self._seen: Recent[int, bool] = Recent(_REMEMBERED_INTERACTIONS)
        self.handlers: dict[str, Callable[..., None]] = {
            "shard_disconnect": presence.lost_gateway,
            "shard_resumed": presence.resumed,
            "interaction": self._interaction,
            "raw_message_edit": self._message_edited,
            "raw_message_delete": lambda it: self._messages_deleted(it, [it.message_id]),
            "raw_bulk_message_delete": lambda it: self._messages_deleted(it, it.message_ids),
            "guild_channel_delete": lambda it: self._channel_deleted(it.guild.id, it.id),
            "raw_thread_delete": lambda it: self._channel_deleted(it.guild_id, it.thread_id),
            "guild_channel_update": self._channel_changed,
            "guild_role_update": self._role_changed,
        }

    def message_posted(self, data: Any) -> None:
        server_id, channel_id = int(data.get("guild_id", 0)), int(data["channel_id"])
        if server := self._listening(server_id, channel_id, data["content"]):
            late = not data["author"].get("bot") and self._presence.is_late(server_id, channel_id)
            if event := convert.message_posted(server, data, late):
                self._dispatcher.message(event)

    def _message_edited(self, edit: disnake.RawMessageUpdateEvent) -> None:
        server = self._listening(edit.guild_id, edit.channel_id)
        if server and convert.is_edit_by_author(edit.data):
            self._dispatcher.submit(events.MessageEdited(server, edit.channel_id, edit.message_id))

    def _messages_deleted(self, where: Any, message_ids: Iterable[int]) -> None:
        if server := self._listening(where.guild_id, where.channel_id):
            for message_id in sorted(message_ids):
                self._dispatcher.submit(events.MessageDeleted(server, where.channel_id, message_id))

    def _interaction(self, used: Interaction[Any]) -> None:
        if self._seen.get(used.id) or self._has_expired(used):
            return
        self._seen[used.id] = True
        server, author = self._presence.view(used.guild_id), used.author
        dispatcher = self._dispatcher
        typing = used.type is disnake.InteractionType.application_command_autocomplete
        if server is None or not isinstance(author, disnake.Member):
            if not typing:
                dispatcher.lanes.add(used.id, partial(dispatcher.refuse_unseen_server, used))
        elif isinstance(used, MessageInteraction):
            dispatcher.interaction(used, convert.click(server, author, used))
        elif isinstance(used, ApplicationCommandInteraction):
            event = convert.slash_command(server, author, used)
            if typing:
                answer = partial(
                    dispatcher.autocomplete, used, event, used.data.focused_option.name
                )
                dispatcher.lanes.add(used.id, answer)
            else:
                dispatcher.interaction(used, event)

    def _has_expired(self, used: Interaction[Any]) -> bool:
        """True if Discord has told the player that it failed, which is checked after an outage."""
        age = self._worker.clock() - used.created_at.timestamp()
        return age > _ACKNOWLEDGE_SECONDS and self._presence.is_replaying(used.guild_id or 0)

    def _channel_deleted(self, server_id: int, channel_id: int) -> None:
        if server := self._presence.view(server_id):
            self._dispatcher.submit(events.ChannelDeleted(server, channel_id))

    def _channel_changed(self, before: GuildChannel, after: GuildChannel) -> None:
        me = after.guild.me
        if me and before.permissions_for(me) != after.permissions_for(me):
            self._refresh_topics(after.guild.id)

    def _role_changed(self, before: disnake.Role, after: disnake.Role) -> None:
        if before.permissions != after.permissions:
            self._refresh_topics(after.guild.id)

    def _refresh_topics(self, server_id: int) -> None:
        if server := self._presence.view(server_id):
            self._dispatcher.topics.refresh_all(server)

    def _listening(
        self, server_id: int | None, channel_id: int, text: str = ""
    ) -> GuildView | None:
        wanted = server_id and self._worker.wants(server_id, channel_id, text)
        return self._presence.view(server_id) if wanted else None
