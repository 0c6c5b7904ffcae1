"""These functions write the simulator's things as Discord's JSON."""

import re
from datetime import UTC, datetime

from parlorbot_sandbox.discord import permissions
from parlorbot_sandbox.discord.model import (
    Channel,
    Interaction,
    Json,
    Member,
    Message,
    Role,
    Server,
    User,
    created_at,
)


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def user(it: User) -> Json:
    return {
        "id": str(it.id),
        "username": it.username,
        "discriminator": "0",
        "global_name": None,
        "avatar": None,
        "bot": it.is_bot,
    }


def member(it: Member) -> Json:
    return {
        "nick": it.nickname,
        "roles": [str(each.id) for each in it.roles],
        "joined_at": timestamp(it.joined_at),
        "deaf": False,
        "mute": False,
        "flags": 0,
    }


def member_with_user(it: Member) -> Json:
    return member(it) | {"user": user(it.user)}


def role(it: Role) -> Json:
    return {
        "id": str(it.id),
        "name": it.name,
        "permissions": str(it.permissions),
        "position": it.position,
        "managed": it.managed,
        **({"tags": {"bot_id": str(it.bot_id)}} if it.bot_id else {}),
        "colors": {"primary_color": 0, "secondary_color": None, "tertiary_color": None},
    }


def channel(it: Channel) -> Json:
    if it.server is None:
        assert it.recipient
        return {"id": str(it.id), "type": 1, "recipients": [user(it.recipient)]}
    common: Json = {"id": str(it.id), "guild_id": str(it.server.id), "name": it.name}
    newest = next((each for each in reversed(it.messages) if not each.private), None)
    common |= {"last_message_id": str(newest.id)} if newest else {}
    if it.parent:
        metadata = {
            "archived": it.archived,
            "locked": it.locked,
            "auto_archive_duration": it.archive_minutes,
            "archive_timestamp": timestamp(created_at(it.id)),
        }
        return common | {
            "type": it.kind,
            "flags": 0,
            "parent_id": str(it.parent.id),
            "owner_id": str(it.owner_id or it.server.owner_id),
            "thread_metadata": metadata | ({"invitable": it.invitable} if it.private else {}),
            "member_count": min(len(it.members), 50),
            "message_count": len(it.messages),
            "total_message_sent": len(it.messages),
        }
    overwrites = [
        {"id": str(user_id), "type": 1, "allow": "0", "deny": str(denied)}
        for user_id, denied in it.denied.items()
    ]
    if it.hidden:
        common |= {"name": "___hidden___", "flags": 1 << 17}
    return common | {
        "type": 0,
        "position": 0,
        "topic": it.topic or None,
        "permission_overwrites": overwrites,
    }


def emojis(it: Server) -> list[Json]:
    return [{"id": str(emoji_id), "name": name} for emoji_id, name in it.emojis.items()]


def server_itself(it: Server) -> Json:
    return {
        "id": str(it.id),
        "name": it.name,
        "owner_id": str(it.owner_id),
        "system_channel_id": str(it.general.id),
        "roles": [role(each) for each in it.roles.values()],
        "emojis": emojis(it),
    }


def server(it: Server, bot: User) -> Json:
    active = (each for each in it.channels.values() if each.parent and not each.archived)
    return server_itself(it) | {
        "member_count": len(it.members),
        # Without the Server Members intent, a bot is told only of itself.
        "members": [member_with_user(it.members[bot.id])],
        "channels": [channel(each) for each in it.channels.values() if not each.parent],
        "threads": [
            channel(each)
            for each in active
            if not each.private or it.allows(bot, each, "VIEW_CHANNEL")
        ],
    }


def attachment(attachment_id: int, name: str, data: bytes, base_url: str) -> Json:
    url = f"{base_url}/attachments/{attachment_id}"
    return {
        "id": str(attachment_id),
        "filename": name,
        "size": len(data),
        "url": url,
        "proxy_url": url,
    }


def mentioned(text: str, where: Server | None) -> list[Member]:
    ids = dict.fromkeys(map(int, re.findall(r"<@!?([0-9]+)>", text)))
    return [where.members[each] for each in ids if where and each in where.members]


def _reaction(emoji: str) -> Json:
    return {"count": 1, "me": True, "emoji": {"id": None, "name": emoji}}


def message(it: Message) -> Json:
    where = it.channel.server
    payload: Json = {
        "id": str(it.id),
        "channel_id": str(it.channel.id),
        "type": 19 if it.reply_to else 0,
        "author": user(it.author),
        "content": it.content,
        "timestamp": timestamp(created_at(it.id)),
        "edited_timestamp": timestamp(it.edited_at) if it.edited_at else None,
        "tts": False,
        "pinned": it.pinned,
        "flags": 64 * it.private,
        "mention_everyone": False,
        "mention_roles": [],
        "mentions": [user(m.user) | {"member": member(m)} for m in mentioned(it.content, where)],
        "attachments": [],
        "embeds": it.embeds,
        "components": it.components,
    }
    if it.reply_to:
        reference = {"message_id": str(it.reply_to), "channel_id": str(it.channel.id)}
        payload["message_reference"] = reference
    if it.reactions:
        payload["reactions"] = [_reaction(each) for each in it.reactions]
    if where:
        payload["guild_id"] = str(where.id)
        if it.author.id in where.members:
            payload["member"] = member(where.members[it.author.id])
    return payload | it.extra


def without_content(payload: Json, bot: User) -> Json:
    """Empty a message as Discord does for a bot that lacks the Message Content intent."""
    if "content" not in payload or "guild_id" not in payload:  # no message, or one in a DM
        return payload
    if str(bot.id) in (each["id"] for each in (payload["author"], *payload["mentions"])):
        return payload
    return payload | {"content": "", "embeds": [], "attachments": [], "components": []}


def interaction(it: Interaction, by: Member, bot: User) -> Json:
    """Write all of an interaction but its `data`."""
    payload: Json = {
        "id": str(it.id),
        "application_id": str(bot.id),
        "type": it.kind,
        "token": it.token,
        "version": 1,
        "locale": it.user.locale,
        "channel": channel(it.channel),
        "channel_id": str(it.channel.id),
        "attachment_size_limit": 10 * 2**20,
        **({"message": message(it.clicked)} if it.clicked else {}),
    }
    if (where := it.channel.server) is None:
        granted = permissions.bits("EMBED_LINKS", "ATTACH_FILES")
        return payload | {"context": 1, "user": user(it.user), "app_permissions": str(granted)}
    granted = where.permissions(it.user, it.channel)
    return payload | {
        "context": 0,
        "guild_id": str(where.id),
        "member": member_with_user(by) | {"permissions": str(granted)},
        "app_permissions": str(where.permissions(bot, it.channel)),
    }
