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
    name_threads,
    render,
    render_edit,
    shift_countdowns,
)
from parlorbot.discord.delivery.rest import DiscordError, RateLimitedSender
from parlorbot.discord.delivery.send_queue import Queued
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import effects, keys, outbox_store
from parlorbot.engine.effects import Content, key_of
from parlorbot.engine.recent import Recent
from parlorbot.engine.spec import HOST
from parlorbot.engine.state import ServerState
from parlorbot.engine.worker import Worker

PAGE_SIZE = 100
HISTORY = "/channels/{channel_id}/messages?after={after}&limit=" + str(PAGE_SIZE)

_MOST_PAGES = 4  # Discord lets through five in a row
_NONCE_SECONDS = 60  # Discord remembers one for "a few minutes"
_SEE = Permission.VIEW_CHANNEL
_REACT = Permission.ADD_REACTIONS | Permission.READ_MESSAGE_HISTORY
MEMBER = "/guilds/{guild_id}/members/{member_id}"
_CHANNEL = "/channels/{channel_id}"
_MESSAGES = _CHANNEL + "/messages"
_MESSAGE = _MESSAGES + "/{message_id}"
_PIN = _MESSAGES + "/pins/{message_id}"
_IN_THREAD = _CHANNEL + "/thread-members/{member_id}"
_PUBLIC_THREAD, _PRIVATE_THREAD = 11, 12


@dataclass(slots=True)
class EffectSender:
    """This checks permissions before it sends, since Discord bans a bot that is often refused."""

    _worker: Worker
    _client: disnake.Client
    _dm_channels: Recent[int, int]
    _sender: RateLimitedSender
    _server: GuildView
    _item: Queued
    _effect: effects.Effect
    """This is the item's, addressed to its thread if it has one."""

    @property
    def _state(self) -> ServerState:
        return self._worker.engine.state(self._server.id)

    async def deliver(self) -> int | None:
        """Send the effect, and give the id of any message that it posted.

        Raises `Undelivered` without asking where it can, and else `DiscordError`.
        """
        effect = self._effect
        try:
            return await self._attempt(effect)
        except DiscordError as error:
            if error.code != ARCHIVED:
                raise
            is_held = effect.channel_id in self._state.claims
            is_slight = isinstance(effect, effects.React | effects.Delete) and not key_of(effect)
            if isinstance(effect, effects.Close) or (is_slight and not is_held):
                return None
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
                await self._edit(effect.content, self._require())
            case effects.Pin(pinned=pinned):
                self._require(Permission.PIN_MESSAGES)
                await self._act_on((await self._locate())[0], "PUT" if pinned else "DELETE", _PIN)
            case effects.Delete():
                self._require(_SEE if key_of(effect) else Permission.MANAGE_MESSAGES)
                first, *others = await self._locate()
                await self._delete_pages(others)
                await self._act_on(first, "DELETE", _MESSAGE)
            case effects.OpenThread():
                return await self._open_thread(effect)
            case effects.SetThreadMember(member_id=member_id, is_in=is_in):
                if not (is_in or self._state.places[effect.thread].is_private):
                    self._require(Permission.MANAGE_THREADS)
                where = {"channel_id": effect.channel_id, "member_id": member_id}
                await self._sender.send("PUT" if is_in else "DELETE", _IN_THREAD, None, (), **where)
            case effects.Close():
                await self._close_thread(effect)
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
        allowed = self._require(channel.send_permission if channel else _SEE)
        pages = render(self._timely(post.content), allowed, self._say)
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
            return await self._create(channel_id, render(self._timely(dm.content)), may_read=True)
        except DiscordError as error:
            if error.status == 403 and not dm.if_closed:  # if they have left, this says so instead
                await self._check_is_member(dm.member_id)
            raise

    async def _check_is_member(self, member_id: int) -> None:
        try:
            await self._sender.send("GET", MEMBER, guild_id=self._server.id, member_id=member_id)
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
            delivery.pages += [message_id] * bool(sent)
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

    def _say(self, text: str) -> Any:
        """Translate a remark that is added to the game's message."""
        game = self._worker.engine.host.specs.get(self._effect.game, HOST)
        translator = self._worker.engine.translator(self._server)
        return translator.speaker(game, self._effect.channel_id)(text)

    def _timely(self, content: Content) -> Content:
        """Name new threads, and move countdowns on by as long as their clock has stood waiting."""
        content = name_threads(content, self._state.places)
        delivery = self._item.delivery
        waited = round(self._worker.clock().now - delivery.committed_at)
        return shift_countdowns(content, waited) if waited and delivery.starts_clock else content

    async def _locate(self) -> list[int]:
        """Look a key up only now, since its message may have been just ahead in the queue."""
        effect, server_id = self._effect, self._server.id
        found: list[Any] = [getattr(effect, "target", None) or getattr(effect, "message_id", None)]
        if (key := key_of(effect)) and not isinstance(effect, effects.Update):
            locate = functools.partial(outbox_store.locate, server_id, self._item.delivery, key)
            found = await self._worker.call(server_id, locate)
        if not any(found):
            raise Undelivered("message_gone")
        return found

    async def _act_on(self, message_id: int, method: str, template: str, *body: Any) -> None:
        try:
            where: Any = {"channel_id": self._effect.channel_id, "message_id": message_id}
            await self._sender.send(method, template, *body, **where)
        except DiscordError as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            await self._rekey(message_id, [])
            was_tried = self._item.failures or self._item.delivery.maybe_sent_already
            if not (was_tried and isinstance(self._effect, effects.Delete)):
                raise

    async def _rekey(self, old: int, messages: list[int]) -> None:
        if key := key_of(effect := self._item.effect):
            details = self._server.id, effect, key, old, messages, self._item.delivery.committed_at
            await self._worker.call(self._server.id, keys.replace_if, *details)

    async def _edit(self, content: Content, allowed: Permission) -> None:
        """Rewrite each message that it is split over, and post or delete to make up the number."""
        first, *others = await self._locate()
        pages = render_edit(self._timely(content), allowed, 1 + len(others), self._say)
        kept, spare = [first, *others[: len(pages) - 1]], others[len(pages) - 1 :]
        for message_id, page in zip(sorted(kept), pages, strict=False):
            try:
                await self._act_on(message_id, "PATCH", _MESSAGE, page.json, page.files)
            except DiscordError as error:
                if error.code != UNKNOWN_MESSAGE or not others:
                    raise
                if message_id == first:  # its game hears that it is gone, so all of it must be
                    await self._delete_pages(others)
                    raise
                await self._rekey(first, [first, *(it for it in others if it != message_id)])
                return await self._edit(content, allowed)
        await self._delete_pages(spare)
        if more := pages[len(kept) :]:
            may_read = Permission.READ_MESSAGE_HISTORY in allowed
            await self._create(self._effect.channel_id, more, may_read)
        if spare or more:
            await self._rekey(first, kept + self._item.delivery.pages)
        return None

    async def _delete_pages(self, message_ids: list[int]) -> None:
        for each in message_ids:
            try:
                where = {"channel_id": self._effect.channel_id, "message_id": each}
                await self._sender.send("DELETE", _MESSAGE, None, (), **where)
            except DiscordError as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise

    async def _open_thread(self, thread: effects.OpenThread) -> int:
        """Open it once. Discord takes no nonce here, but tells of the threads that there are."""
        item, private = self._item, thread.private
        if item.failures or item.delivery.maybe_sent_already:
            taken = {it.thread for it in self._state.places.values()}
            for each in self._server.own_threads(thread.channel_id, thread.name):
                if each > item.delivery.newer_than and each not in taken:
                    return each
        kind = Permission.CREATE_PRIVATE_THREADS if private else Permission.CREATE_PUBLIC_THREADS
        self._require(kind)
        json = (
            {"type": _PRIVATE_THREAD, "invitable": False} if private else {"type": _PUBLIC_THREAD}
        )
        path, body = _CHANNEL + "/threads", {"name": thread.name, **json}
        return int(
            (await self._sender.send("POST", path, body, channel_id=thread.channel_id))["id"]
        )

    async def _close_thread(self, close: effects.Close) -> None:
        may_lock = Permission.MANAGE_THREADS in self._require()
        change = {"archived": True, "locked": True} if may_lock else {"archived": True}
        await self._sender.send("PATCH", _CHANNEL, change, channel_id=close.channel_id)

    async def _react(self, react: effects.React) -> None:
        self._require(_REACT)
        emoji = react.emoji.removeprefix("<a:").removeprefix("<:").removesuffix(">")
        where = {"channel_id": react.channel_id, "message_id": react.message_id, "emoji": emoji}
        await self._sender.send("PUT", _MESSAGE + "/reactions/{emoji}/@me", None, (), **where)

    async def _set_role(self, change: effects.SetRole) -> None:
        if not self._server.may_assign(change.role_id, change.worn):
            needs = "needs Manage Roles, and a role below the bot's with no moderation permissions"
            raise Undelivered("no_permission", needs)
        method, path = "PUT" if change.worn else "DELETE", MEMBER + "/roles/{role_id}"
        ids = {"member_id": change.member_id, "role_id": change.role_id}
        await self._sender.send(method, path, None, (), guild_id=self._server.id, **ids)

    def _require(self, needed: Permission = _SEE) -> Permission:
        # A thread has its channel's permissions, and a new one may not be listed yet.
        allowed = self._server.bot_permissions(self._item.effect.channel_id)
        if not _suffices(allowed, needed):
            raise Undelivered("no_permission", f"needs {(needed | _SEE) & ~allowed}")
        return allowed


@functools.lru_cache(maxsize=256)
def _suffices(allowed: Permission, needed: Permission) -> bool:
    return (needed | _SEE) in allowed
