"""Carrying out one effect. Permissions come first: Discord bans a bot that is refused too often."""

import secrets
from typing import Any

import disnake

from parlorbot.api import effects
from parlorbot.api.entities import Permission, Reason
from parlorbot.discord.guilds import GuildView
from parlorbot.discord.render import Page, render, render_edit
from parlorbot.discord.rest import DiscordError, Rest
from parlorbot.engine import receipts
from parlorbot.engine.transaction import sending_permission
from parlorbot.engine.worker import Worker

_SEE = Permission.VIEW_CHANNEL
_MESSAGES = "/channels/{channel_id}/messages"
_MESSAGE = _MESSAGES + "/{message_id}"
_REASONS: dict[int, Reason] = {
    10003: "target_gone",
    10007: "member_gone",
    10008: "message_gone",
    10011: "target_gone",
    10013: "member_gone",
    10014: "target_gone",
    40003: "dm_closed",
    50001: "no_permission",
    50007: "dm_closed",
    50013: "no_permission",
    50278: "dm_closed",
}


class Undelivered(Exception):
    def __init__(self, reason: Reason, detail: str = "") -> None:
        self.reason = reason
        self.detail = detail


class Courier:
    def __init__(self, rest: Rest, worker: Worker, client: disnake.Client) -> None:
        self._rest = rest
        self._worker = worker
        self._client = client

    async def deliver(self, server: GuildView, effect: effects.Effect) -> None:
        """Raises `Undelivered`."""
        try:
            match effect:
                case effects.Post():
                    await self._post(server, effect)
                case effects.DirectMessage():
                    await self._dm(effect)
                case effects.Edit():
                    await self._edit(server, effect)
                case effects.Pin():
                    await self._pin(server, effect)
                case effects.Delete():
                    await self._delete(server, effect)
                case effects.React():
                    await self._react(server, effect)
                case effects.SetRole():
                    await self._set_role(server, effect)
                case effects.UseClient():
                    await effect.call(self._client)
        except DiscordError as error:
            raise Undelivered(_REASONS.get(error.code, "error"), str(error)) from None

    async def _post(self, server: GuildView, post: effects.Post) -> None:
        channel = server.channel(post.channel_id)
        # Discord doesn't list archived threads, and a post reopens one.
        needed = sending_permission(channel) if channel else _SEE
        allowed = _require(server, post, needed)
        pages = render(post.content, allowed)
        if post.reply_to and Permission.READ_MESSAGE_HISTORY in allowed:
            reference = {"message_id": str(post.reply_to), "fail_if_not_exists": False}
            pages[0].json["message_reference"] = reference
        for page in pages:
            sent = await self._create(post.channel_id, page)
        if post.key:
            await self._worker.call(
                receipts.save_message, server.id, post, post.key, int(sent["id"])
            )

    async def _dm(self, dm: effects.DirectMessage) -> None:
        recipient = {"recipient_id": str(dm.member_id)}
        channel = await self._rest.send("POST", "/users/@me/channels", recipient)
        for page in render(dm.content):
            await self._create(int(channel["id"]), page)

    async def _create(self, channel_id: int, page: Page) -> Any:
        # disnake retries after a server error, and the nonce keeps that from posting twice.
        json = page.json | {"nonce": secrets.token_hex(12), "enforce_nonce": True}
        return await self._rest.send("POST", _MESSAGES, json, page.files, channel_id=channel_id)

    async def _edit(self, server: GuildView, edit: effects.Edit) -> None:
        page = render_edit(edit.content, _require(server, edit))
        where = await self._locate(edit, edit.key)
        await self._rest.send("PATCH", _MESSAGE, page.json, page.files, **where)

    async def _pin(self, server: GuildView, pin: effects.Pin) -> None:
        _require(server, pin, Permission.PIN_MESSAGES)
        where = await self._locate(pin, pin.key)
        method = "PUT" if pin.pinned else "DELETE"
        await self._rest.send(method, _MESSAGES + "/pins/{message_id}", **where)

    async def _delete(self, server: GuildView, delete: effects.Delete) -> None:
        own = isinstance(delete.target, str)
        _require(server, delete, _SEE if own else Permission.MANAGE_MESSAGES)
        await self._rest.send("DELETE", _MESSAGE, **await self._locate(delete, delete.target))
        if isinstance(delete.target, str):
            await self._worker.call(receipts.forget_message, delete, delete.target)

    async def _react(self, server: GuildView, react: effects.React) -> None:
        _require(server, react, Permission.ADD_REACTIONS | Permission.READ_MESSAGE_HISTORY)
        emoji = react.emoji.removeprefix("<a:").removeprefix("<:").removesuffix(">")
        where = await self._locate(react, react.message_id)
        await self._rest.send("PUT", _MESSAGE + "/reactions/{emoji}/@me", emoji=emoji, **where)

    async def _set_role(self, server: GuildView, change: effects.SetRole) -> None:
        if not server.may_assign(change.role_id, change.worn):
            raise Undelivered(
                "no_permission",
                "needs Manage Roles, and a role below the bot's with no moderation permissions",
            )
        await self._rest.send(
            "PUT" if change.worn else "DELETE",
            "/guilds/{guild_id}/members/{member_id}/roles/{role_id}",
            guild_id=server.id,
            member_id=change.member_id,
            role_id=change.role_id,
        )

    async def _locate(self, effect: effects.Effect, target: str | int) -> dict[str, Any]:
        """A key is looked up only now, since the message may have been just ahead in the queue."""
        if isinstance(target, int):
            return {"channel_id": effect.channel_id, "message_id": target}
        message_id = await self._worker.call(receipts.find_message, effect, target)
        if message_id is None:
            raise Undelivered("message_gone")
        return await self._locate(effect, message_id)


def _require(server: GuildView, effect: effects.Effect, needed: Permission = _SEE) -> Permission:
    allowed = server.bot_permissions(effect.channel_id)
    if lacking := (needed | _SEE) & ~allowed:
        raise Undelivered("no_permission", f"needs {lacking}")
    return allowed
