"""These routes answer requests about channels and their messages."""

import emoji

from parlorbot_sandbox.discord import client, payloads
from parlorbot_sandbox.discord.errors import ApiError, check_length, require, require_two_factor
from parlorbot_sandbox.discord.model import Json, Message, created_at
from parlorbot_sandbox.discord.routing import Call, Routes
from parlorbot_sandbox.discord.thread_routes import change_thread, refuse_if_locked

routes = Routes()

CHANNEL = "/channels/{channel_id}"
MESSAGE = CHANNEL + "/messages/{message_id}"
MAX_PINS = 250
NONCE_SECONDS = 120
_LIVE_ONLY = ("member", "guild_id", "nonce")


@routes.add("GET", CHANNEL)
def get_channel(call: Call) -> Json:
    return payloads.channel(call.channel())


@routes.add("PATCH", CHANNEL, limit=(2, 600), limited_field="topic")
def change_channel(call: Call) -> Json:
    if call.channel().parent:
        return change_thread(call)
    channel = call.channel("MANAGE_CHANNELS")
    require_two_factor(channel.server)
    require(set(call.body) == {"topic"}, "only a channel's topic is simulated")
    check_length("topic", call.body["topic"], 1024)
    channel.topic = (call.body["topic"] or "").strip()
    call.world.emit("CHANNEL_UPDATE", payloads.channel(channel), channel.server)
    return payloads.channel(channel)


@routes.add("GET", CHANNEL + "/messages", limit=(5, 1))
def list_messages(call: Call) -> list[Json]:
    channel, query, limit = call.channel(), call.query, int(call.query.get("limit", 50))
    require(1 <= limit <= 100, "limit must be from 1 to 100")
    readable = channel.messages if call.world.bot_can(channel, "READ_MESSAGE_HISTORY") else []
    found = [each for each in readable if not (each.deleted or each.private)]
    if "around" in query:
        middle = sum(each.id < int(query["around"]) for each in found)
        found = found[max(0, middle - limit // 2) :][:limit]
    elif "after" in query:
        found = [each for each in found if each.id > int(query["after"])][:limit]
    else:
        found = [each for each in found if each.id < int(query.get("before", 1 << 64))][-limit:]
    return [_as_fetched(call, each) for each in reversed(found)]


@routes.add("GET", MESSAGE, limit=(5, 1))
def get_message(call: Call) -> Json:
    message = call.message("READ_MESSAGE_HISTORY", reading=True)
    files = [client.attach(call.world, *each) for each in message.files.items()]
    return _as_fetched(call, message) | ({"attachments": files} if files else {})


@routes.add("POST", CHANNEL + "/messages", limit=(5, 5))
def create_message(call: Call) -> Json:
    body, world = call.body, call.world
    needed = ["SEND_MESSAGES_IN_THREADS" if call.channel().parent else "SEND_MESSAGES"]
    needed += ["READ_MESSAGE_HISTORY"] if body.get("message_reference") else []
    channel = call.channel(*needed, *_needed_for_content(call))
    refuse_if_locked(channel)
    if channel.recipient and not channel.recipient.dms_open:
        raise ApiError(403, 50007, "Cannot send messages to this user")
    if channel.recipient and not any(
        channel.recipient.id in s.members for s in world.servers.values()
    ):
        raise ApiError(
            403, 50278, "Cannot send messages to this user due to having no mutual guilds"
        )
    if body.get("enforce_nonce"):
        for earlier in channel.messages[-100:]:
            is_recent = world.clock() - created_at(earlier.id) < NONCE_SECONDS
            if is_recent and earlier.extra.get("nonce") == body["nonce"]:
                return payloads.message(earlier)
    message = call.fill(Message(world.new_id(), channel, world.bot), body)
    if "nonce" in body:
        message.extra["nonce"] = body["nonce"]
    if reference := body.get("message_reference"):
        target = world.messages.get(int(reference["message_id"]))
        there = target and not target.deleted
        require(there or reference.get("fail_if_not_exists") is False, "unknown message_reference")
        message.reply_to = int(reference["message_id"]) if there else None
    return payloads.message(world.publish(message))


@routes.add("PATCH", MESSAGE, limit=(5, 5))
def edit_message(call: Call) -> Json:
    message = call.message(*_needed_for_content(call))
    if message.author is not call.world.bot:
        raise ApiError(403, 50005, "Cannot edit a message authored by another user")
    call.fill(message, call.body).edited_at = call.world.clock()
    call.world.announce("MESSAGE_UPDATE", message)
    return payloads.message(message)


@routes.add("DELETE", MESSAGE, limit=(5, 1))
def delete_message(call: Call) -> None:
    message = call.message()
    if message.author is not call.world.bot:
        require_two_factor(call.channel("MANAGE_MESSAGES").server)
    message.deleted = True
    call.world.announce("MESSAGE_DELETE", message)


@routes.add("PUT", MESSAGE + "/reactions/{emoji_name}/@me", limit=(4, 1))
def add_reaction(call: Call) -> None:
    message, name = call.message("ADD_REACTIONS", "READ_MESSAGE_HISTORY"), call.values["emoji_name"]
    if message.author.blocks_bot:
        raise ApiError(403, 90001, "Reaction was blocked")
    own = message.channel.server.emojis if message.channel.server else {}
    custom = name in (f"{each}:{emoji_id}" for emoji_id, each in own.items())
    if (
        not custom
        and emoji.EMOJI_DATA.get(name, {}).get("status") != emoji.STATUS["fully_qualified"]
    ):
        raise ApiError(400, 10014, "Unknown Emoji")
    shown = f"<:{name}>" if custom else name
    if shown not in message.reactions:
        message.reactions.append(shown)


@routes.add("PUT", CHANNEL + "/messages/pins/{message_id}", limit=(5, 5))
def pin(call: Call) -> None:
    message = call.message("PIN_MESSAGES")
    if sum(each.pinned and not each.deleted for each in message.channel.messages) >= MAX_PINS:
        raise ApiError(400, 30003, "Maximum number of pins reached for the channel")
    message.pinned = True
    call.world.announce("MESSAGE_UPDATE", message)


@routes.add("DELETE", CHANNEL + "/messages/pins/{message_id}", limit=(5, 5))
def unpin(call: Call) -> None:
    message = call.message("PIN_MESSAGES")
    message.pinned = False
    call.world.announce("MESSAGE_UPDATE", message)


def _as_fetched(call: Call, message: Message) -> Json:
    """Write a message without what only the gateway adds, or the application may not read."""
    payload = payloads.message(message)
    if not call.world.message_content_enabled:
        payload = payloads.without_content(payload, call.world.bot)
    return {name: it for name, it in payload.items() if name not in _LIVE_ONLY}


def _needed_for_content(call: Call) -> list[str]:
    return ["EMBED_LINKS"] * bool(call.body.get("embeds")) + ["ATTACH_FILES"] * bool(call.files)
