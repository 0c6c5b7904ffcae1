"""This module listens to disnake's events."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import disnake
from disnake.abc import GuildChannel
from disnake.interactions.application_command import ApplicationCommandInteraction
from disnake.interactions.base import Interaction
from disnake.interactions.message import MessageInteraction
from disnake.interactions.modal import ModalInteraction

from parlorbot.discord.delivery.dispatcher import SETTLING_SECONDS, Dispatcher
from parlorbot.discord.delivery.rest import RestClient
from parlorbot.discord.gateway import convert, dm_clicks
from parlorbot.discord.gateway.catching_up import CatchingUp
from parlorbot.discord.gateway.presence import Presence
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import events
from parlorbot.engine.callbacks import CustomId
from parlorbot.engine.recent import Recent
from parlorbot.engine.worker import Worker

SELFTEST = "selftest--"
"""A command or a control that starts so is answered by `parlorbot selftest`, beside the bot."""

_ACKNOWLEDGE_SECONDS = 3
_REMEMBERED_INTERACTIONS = 2_000

_ChannelEvent = events.MessageEdited | events.MessageDeleted | events.WebhookPosted


class Inbox:
    """The inbox drops what no game could want, and passes the rest to the dispatcher."""

    def __init__(
        self,
        rest: RestClient,
        presence: Presence,
        gaps: CatchingUp,
        worker: Worker,
        dispatcher: Dispatcher,
    ) -> None:
        self._rest, self._presence, self._gaps = rest, presence, gaps
        self._worker, self._dispatcher, self._host = worker, dispatcher, worker.engine.host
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
        text, self._host.newest_id = data["content"], max(self._host.newest_id, int(data["id"]))
        if text.startswith("<@&") and (server := self._presence.view(server_id)):
            text = server.with_own_mention(text)
        server = self._listening(server_id, channel_id, text)
        if server and (by_webhook := convert.webhook_posted(server, data)):
            self._submit(server, by_webhook)
        elif server and not data["author"].get("bot"):
            replayed, held = self._presence.is_replaying(server_id), channel_id in self._gaps.gaps
            submit = partial(self._submit_message, server, data, replayed, held)
            self._gaps.in_turn(server, channel_id, submit, int(data["id"]))

    def _submit_message(self, server: GuildView, data: Any, replayed: bool, held: bool) -> None:
        channel_id, outbox = int(data["channel_id"]), self._dispatcher.outbox
        if replayed:
            outbox.unsettle(channel_id, SETTLING_SECONDS)
        late = replayed or self._dispatcher.is_late(server.id, channel_id)
        if event := convert.message_posted(server, data, late, in_burst=replayed or held):
            self._dispatcher.message(event)

    def _message_edited(self, edit: disnake.RawMessageUpdateEvent) -> None:
        server = self._listening(edit.guild_id, edit.channel_id)
        if server and convert.is_edit_by_author(edit.data):
            where, text = (server, edit.channel_id, edit.message_id), edit.data.get("content", "")
            self._submit(server, events.MessageEdited(*where, text))

    def _messages_deleted(self, where: Any, message_ids: Iterable[int]) -> None:
        has_matches = self._worker.engine.state(where.guild_id or 0).has_matches_in(
            where.channel_id
        )
        server = self._listening(where.guild_id, where.channel_id)
        if server := server or (self._presence.view(where.guild_id) if has_matches else None):
            for message_id in sorted(self._host.echoes.get(it) or it for it in message_ids):
                self._submit(server, events.MessageDeleted(server, where.channel_id, message_id))

    def _submit(self, server: GuildView, event: _ChannelEvent) -> None:
        self._gaps.in_turn(server, event.channel_id, partial(self._dispatcher.submit, event))

    def _interaction(self, used: Interaction[Any]) -> None:
        name = used.data.get("custom_id") or used.data.get("name", "")
        if self._seen.get(used.id) or self._has_expired(used) or name.startswith(SELFTEST):
            return
        self._seen[used.id], self._host.newest_id = True, max(self._host.newest_id, used.id)
        dispatcher, author = self._dispatcher, used.author
        address = None if used.guild_id else CustomId.decode(used.data.get("custom_id", ""))
        server = self._presence.view(address.server if address else used.guild_id)
        typing = used.type is disnake.InteractionType.application_command_autocomplete
        if server is None or not (address or isinstance(author, disnake.Member)):
            if not typing:
                dispatcher.lanes.add(used.id, partial(dispatcher.refuse_unseen_server, used))
        elif isinstance(used, MessageInteraction | ModalInteraction):
            if isinstance(used, MessageInteraction):
                click = convert.click(server, author, used)
            else:
                click = convert.form(server, author, used)
            complete = None
            if address:
                click = dm_clicks.in_its_channel(
                    click, address, self._worker.engine.state(server.id)
                )
                complete = partial(dm_clicks.with_its_member, self._rest, server, click)
            submit = dispatcher.interaction(used, click, complete)
            self._gaps.in_turn(server, click.origin.channel.id, submit)
        elif isinstance(used, ApplicationCommandInteraction):
            event = convert.slash_command(server, author, used)
            if typing:
                question = used, event, used.data.focused_option.name
                dispatcher.lanes.add(used.id, partial(dispatcher.autocomplete, *question))
            else:
                if dispatcher.is_say(event):
                    self._gaps.check_last_move(server, used.channel_id)
                self._gaps.in_turn(server, used.channel_id, dispatcher.interaction(used, event))

    def _has_expired(self, used: Interaction[Any]) -> bool:
        """True if Discord has told the player that it failed, which is checked after an outage."""
        age = self._worker.clock().now - used.created_at.timestamp()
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
