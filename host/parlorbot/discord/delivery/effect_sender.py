"""This module carries out one effect as requests to Discord."""

import functools
from dataclasses import dataclass
from typing import Any

import disnake

from parlorbot.api import Permission
from parlorbot.discord.delivery.refusals import ARCHIVED, UNKNOWN_MESSAGE, Undelivered
from parlorbot.discord.delivery.render import (
    Page,
    looks_like,
    render,
    render_edit,
    shift_countdowns,
)
from parlorbot.discord.delivery.rest import DiscordError, RateLimitedSender
from parlorbot.discord.delivery.send_queue import Queued
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import delivery_store, effects, outbox_store
from parlorbot.engine.effects import Content, key_of
from parlorbot.engine.recent import Recent
from parlorbot.engine.worker import Worker

PAGE_SIZE = 100
HISTORY = "/channels/{channel_id}/messages?after={after}&limit=" + str(PAGE_SIZE)

_MOST_PAGES = 4  # Discord lets through five in a row
_NONCE_SECONDS = 60  # Discord remembers one for "a few minutes"
_SEE = Permission.VIEW_CHANNEL
_REACT = Permission.ADD_REACTIONS | Permission.READ_MESSAGE_HISTORY
_MEMBER = "/guilds/{guild_id}/members/{member_id}"
_CHANNEL = "/channels/{channel_id}"
_MESSAGES = _CHANNEL + "/messages"
_MESSAGE = _MESSAGES + "/{message_id}"
_PIN = _MESSAGES + "/pins/{message_id}"


@dataclass(slots=True)
class EffectSender:
    """This checks permissions before it sends, since Discord bans a bot that is often refused."""

    _worker: Worker
    _client: disnake.Client
    _dm_channels: Recent[int, int]
    _sender: RateLimitedSender
    _server: GuildView
    _item: Queued

    async def deliver(self) -> int | None:
        """Send the effect, and give the id of any message that it posted.

        Raises `Undelivered` without asking where it can, and else `DiscordError`.
        """
        effect = self._item.effect
        try:
            return await self._attempt(effect)
        except DiscordError as error:
            if error.code != ARCHIVED:
                raise
        reopen = {"archived": False}
        await self._sender.send("PATCH", _CHANNEL, reopen, channel_id=effect.channel_id)
        return await self._attempt(effect)

    async def _attempt(self, effect: effects.Effect) -> int | None:
        match effect:
            case effects.React():
                await self._react(effect)
            case effects.Post():
                return await self._post(effect)
            case effects.Answer():
                return await self._post(effect.as_post())
            case effects.DirectMessage():
                return await self._dm(effect)
            case effects.Edit() | effects.Update():
                page = render_edit(self._timely(effect.content), self._require(effect))
                await self._act_on_message("PATCH", _MESSAGE, page.json, page.files)
            case effects.Pin(pinned=pinned):
                self._require(effect, Permission.PIN_MESSAGES)
                await self._act_on_message("PUT" if pinned else "DELETE", _PIN)
            case effects.Delete():
                self._require(effect, _SEE if key_of(effect) else Permission.MANAGE_MESSAGES)
                await self._act_on_message("DELETE", _MESSAGE)
            case effects.SetRole():
                await self._set_role(effect)
            case effects.UseClient():
                if wait := self._sender.rest.limits.ban_left:
                    raise DiscordError(429, 0, wait, True)
                self._sender.give_up_turn()  # it may take any time
                await effect.call(self._client)
        return None

    async def _post(self, post: effects.Post) -> int:
        channel = self._server.channel(post.channel_id)
        # Discord doesn't list archived threads, and a post reopens one.
        allowed = self._require(post, channel.send_permission if channel else _SEE)
        pages = render(self._timely(post.content), allowed)
        may_read = Permission.READ_MESSAGE_HISTORY in allowed
        if post.reply_to and may_read:
            reference = {"message_id": str(post.reply_to), "fail_if_not_exists": False}
            pages[0].json["message_reference"] = reference
        return await self._create(post.channel_id, pages, may_read)

    async def _dm(self, dm: effects.DirectMessage) -> int:
        if not (channel_id := self._dm_channels.get(dm.member_id)):
            recipient = {"recipient_id": str(dm.member_id)}
            opened = await self._sender.send("POST", "/users/@me/channels", recipient)
            channel_id = self._dm_channels[dm.member_id] = int(opened["id"])
        try:
            return await self._create(channel_id, render(dm.content), may_read=True)
        except DiscordError as error:
            if error.status == 403 and not dm.if_closed:  # if they have left, this says so instead
                await self._check_is_member(dm.member_id)
            raise

    async def _check_is_member(self, member_id: int) -> None:
        try:
            await self._sender.send("GET", _MEMBER, guild_id=self._server.id, member_id=member_id)
        except DiscordError as error:
            if not error.is_temporary:  # or the refused DM would be tried again
                raise

    async def _create(self, channel_id: int, pages: list[Page], may_read: bool) -> int:
        """Post each page once. A nonce sees to that for a while, and after that the history."""
        item, delivery, message_id = self._item, self._item.delivery, 0
        has_failed_for = self._worker.clock.steady() - (item.failing_since or float("inf"))
        is_unsure = delivery.maybe_sent_already or has_failed_for > _NONCE_SECONDS
        posted = []
        if may_read and (is_unsure or (item.failures and not item.is_wanted)):
            posted = await self._posted_since(channel_id, delivery.newer_than, pages[-1])
        for page in pages[item.pages_sent :]:
            sent = next((each for each in posted if looks_like(page, each)), None)
            if sent:
                posted.remove(sent)
            elif item.is_wanted:
                nonce = {"nonce": f"{item.nonce}-{item.pages_sent}", "enforce_nonce": True}
                json, files = page.json | nonce, page.files
                sent = await self._sender.send(
                    "POST", _MESSAGES, json, files, channel_id=channel_id
                )
            message_id = int(sent["id"]) if sent else 0
            item.pages_sent += 1
        return message_id

    async def _posted_since(self, channel_id: int, after: int, last: Page) -> list[Any]:
        """Read the bot's own messages in a channel's history, as far as one like `last`."""
        posted: list[Any] = []
        for _ in range(_MOST_PAGES if after else 0):
            page = await self._sender.send("GET", HISTORY, channel_id=channel_id, after=after)
            posted += [it for it in page[::-1] if int(it["author"]["id"]) == self._client.user.id]
            if len(page) < PAGE_SIZE or any(looks_like(last, each) for each in posted):
                break
            after = max(int(each["id"]) for each in page)
        return posted

    def _timely(self, content: Content) -> Content:
        """Move a message's countdowns on by as long as its clock has stood waiting for it."""
        delivery = self._item.delivery
        waited = round(self._worker.clock().now - delivery.committed_at)
        return shift_countdowns(content, waited) if waited and delivery.starts_clock else content

    async def _act_on_message(self, method: str, template: str, *body: Any) -> None:
        """Look a key up only now, since its message may have been just ahead in the queue."""
        effect, call = self._item.effect, functools.partial(self._worker.call, self._server.id)
        message_id = getattr(effect, "target", None) or getattr(effect, "message_id", None)
        if (key := key_of(effect)) and not isinstance(effect, effects.Update):
            message_id = await call(outbox_store.locate, self._server.id, self._item.delivery, key)
        if not message_id:
            raise Undelivered("message_gone")
        try:
            where = {"channel_id": effect.channel_id, "message_id": message_id}
            await self._sender.send(method, template, *body, **where)
        except DiscordError as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            if key:
                await call(delivery_store.forget_message, effect, key, message_id)
            was_tried = self._item.failures or self._item.delivery.maybe_sent_already
            if not (was_tried and isinstance(effect, effects.Delete)):
                raise

    async def _react(self, react: effects.React) -> None:
        self._require(react, _REACT)
        emoji = react.emoji.removeprefix("<a:").removeprefix("<:").removesuffix(">")
        where = {"channel_id": react.channel_id, "message_id": react.message_id, "emoji": emoji}
        await self._sender.send("PUT", _MESSAGE + "/reactions/{emoji}/@me", None, (), **where)

    async def _set_role(self, change: effects.SetRole) -> None:
        if not self._server.may_assign(change.role_id, change.worn):
            needs = "needs Manage Roles, and a role below the bot's with no moderation permissions"
            raise Undelivered("no_permission", needs)
        method, path = "PUT" if change.worn else "DELETE", _MEMBER + "/roles/{role_id}"
        ids = {"member_id": change.member_id, "role_id": change.role_id}
        await self._sender.send(method, path, None, (), guild_id=self._server.id, **ids)

    def _require(self, effect: effects.Effect, needed: Permission = _SEE) -> Permission:
        allowed = self._server.bot_permissions(effect.channel_id)
        if not _suffices(allowed, needed):
            raise Undelivered("no_permission", f"needs {(needed | _SEE) & ~allowed}")
        return allowed


@functools.lru_cache(maxsize=256)
def _suffices(allowed: Permission, needed: Permission) -> bool:
    return (needed | _SEE) in allowed
