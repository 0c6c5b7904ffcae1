"""This module carries out one effect as requests to Discord."""

import functools
import secrets
from dataclasses import dataclass
from typing import Any

import disnake

from parlorbot.api import Permission
from parlorbot.discord.delivery.refusals import ARCHIVED, UNKNOWN_MESSAGE, Undelivered
from parlorbot.discord.delivery.render import Page, render, render_edit
from parlorbot.discord.delivery.rest import RateLimitedSender
from parlorbot.discord.delivery.transport import DiscordError
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import delivery_store, effects
from parlorbot.engine.worker import Worker

_SEE = Permission.VIEW_CHANNEL
_REACT = Permission.ADD_REACTIONS | Permission.READ_MESSAGE_HISTORY
_MEMBER = "/guilds/{guild_id}/members/{member_id}"
_CHANNEL = "/channels/{channel_id}"
_MESSAGES = _CHANNEL + "/messages"
_MESSAGE = _MESSAGES + "/{message_id}"


@dataclass(slots=True)
class EffectSender:
    """This checks permissions before it sends, since Discord bans a bot that is often refused."""

    _sender: RateLimitedSender
    _worker: Worker
    _client: disnake.Client
    _server: GuildView

    async def deliver(self, effect: effects.Effect) -> None:
        """Send an effect. Raises `Undelivered` without asking where it can, else `DiscordError`."""
        try:
            await self._attempt(effect)
        except DiscordError as error:
            if error.code == UNKNOWN_MESSAGE and (key := _key_of(effect)):
                await self._worker.call(self._server.id, delivery_store.forget_message, effect, key)
            if error.code != ARCHIVED:
                raise
            reopen = {"archived": False}
            await self._sender.send("PATCH", _CHANNEL, reopen, channel_id=effect.channel_id)
            await self._attempt(effect)

    async def _attempt(self, effect: effects.Effect) -> None:
        match effect:
            case effects.React():
                await self._react(effect)
            case effects.Post():
                await self._post(effect)
            case effects.DirectMessage():
                await self._dm(effect)
            case effects.Edit():
                await self._edit(effect)
            case effects.Pin():
                await self._pin(effect)
            case effects.Delete():
                await self._delete(effect)
            case effects.SetRole():
                await self._set_role(effect)
            case effects.UseClient():
                self._sender.give_up_turn()  # it may take any time
                await effect.call(self._client)

    async def _post(self, post: effects.Post) -> None:
        channel = self._server.channel(post.channel_id)
        # Discord doesn't list archived threads, and a post reopens one.
        needed = channel.send_permission if channel else _SEE
        allowed = self._require(post, needed)
        pages = render(post.content, allowed)
        if post.reply_to and Permission.READ_MESSAGE_HISTORY in allowed:
            reference = {"message_id": str(post.reply_to), "fail_if_not_exists": False}
            pages[0].json["message_reference"] = reference
        for page in pages:
            sent = await self._create(post.channel_id, page)
        if post.key:
            await self._save_key(post, post.key, int(sent["id"]))

    async def _dm(self, dm: effects.DirectMessage) -> None:
        recipient = {"recipient_id": str(dm.member_id)}
        channel = await self._sender.send("POST", "/users/@me/channels", recipient)
        try:
            for page in render(dm.content):
                await self._create(int(channel["id"]), page)
        except DiscordError as error:
            if error.status == 403 and not dm.if_closed:  # if they have left, this says so instead
                await self._sender.send(
                    "GET", _MEMBER, guild_id=self._server.id, member_id=dm.member_id
                )
            raise

    async def _create(self, channel_id: int, page: Page) -> Any:
        # A request is repeated after a server error, and the nonce keeps it from posting twice.
        json = page.json | {"nonce": secrets.token_hex(12), "enforce_nonce": True}
        return await self._sender.send("POST", _MESSAGES, json, page.files, channel_id=channel_id)

    async def _edit(self, edit: effects.Edit) -> None:
        page = render_edit(edit.content, self._require(edit))
        where = await self._locate(edit, edit.key)
        await self._sender.send("PATCH", _MESSAGE, page.json, page.files, **where)

    async def _pin(self, pin: effects.Pin) -> None:
        self._require(pin, Permission.PIN_MESSAGES)
        where = await self._locate(pin, pin.key)
        method = "PUT" if pin.pinned else "DELETE"
        await self._sender.send(method, _MESSAGES + "/pins/{message_id}", **where)

    async def _delete(self, delete: effects.Delete) -> None:
        key = _key_of(delete)
        self._require(delete, _SEE if key else Permission.MANAGE_MESSAGES)
        where = await self._locate(delete, delete.target)
        if key:  # first, so that the game can tell this deletion from someone else's
            await self._worker.call(self._server.id, delivery_store.forget_message, delete, key)
        try:
            await self._sender.send("DELETE", _MESSAGE, **where)
        except DiscordError:
            if key:
                await self._save_key(delete, key, where["message_id"])
            raise

    async def _save_key(self, effect: effects.Effect, key: str, message_id: int) -> None:
        server_id, save = self._server.id, delivery_store.save_message
        await self._worker.call(server_id, save, server_id, effect, key, message_id)

    async def _react(self, react: effects.React) -> None:
        self._require(react, _REACT)
        emoji = react.emoji.removeprefix("<a:").removeprefix("<:").removesuffix(">")
        where = await self._locate(react, react.message_id)
        await self._sender.send("PUT", _MESSAGE + "/reactions/{emoji}/@me", emoji=emoji, **where)

    async def _set_role(self, change: effects.SetRole) -> None:
        if not self._server.may_assign(change.role_id, change.worn):
            needs = "needs Manage Roles, and a role below the bot's with no moderation permissions"
            raise Undelivered("no_permission", needs)
        method, path = "PUT" if change.worn else "DELETE", _MEMBER + "/roles/{role_id}"
        ids = {
            "guild_id": self._server.id,
            "member_id": change.member_id,
            "role_id": change.role_id,
        }
        await self._sender.send(method, path, None, (), **ids)

    async def _locate(self, effect: effects.Effect, target: str | int) -> dict[str, Any]:
        """Look a key up only now, since its message may have been just ahead in the queue."""
        if isinstance(target, int):
            return {"channel_id": effect.channel_id, "message_id": target}
        message_id = await self._worker.call(
            self._server.id, delivery_store.find_message, effect, target
        )
        if message_id is None:
            raise Undelivered("message_gone")
        return await self._locate(effect, message_id)

    def _require(self, effect: effects.Effect, needed: Permission = _SEE) -> Permission:
        allowed = self._server.bot_permissions(effect.channel_id)
        if not _suffices(allowed, needed):
            raise Undelivered("no_permission", f"needs {(needed | _SEE) & ~allowed}")
        return allowed


@functools.lru_cache(maxsize=256)
def _suffices(allowed: Permission, needed: Permission) -> bool:
    return (needed | _SEE) in allowed


def _key_of(effect: effects.Effect) -> str | None:
    key = effect.target if isinstance(effect, effects.Delete) else getattr(effect, "key", None)
    return key if isinstance(key, str) else None
