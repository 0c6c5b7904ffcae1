"""These routes answer requests that make threads, change them and choose their members."""

from parlorbot_sandbox.discord import payloads
from parlorbot_sandbox.discord.errors import ApiError, check_length, require
from parlorbot_sandbox.discord.model import Channel, Json
from parlorbot_sandbox.discord.routing import Call, Routes

routes = Routes()

THREAD_MEMBER = "/channels/{channel_id}/thread-members/{user_id}"
MAX_ACTIVE_THREADS = 1000
_PUBLIC, _PRIVATE = 11, 12
_ARCHIVE_MINUTES = (60, 1440, 4320, 10080)


@routes.add("POST", "/channels/{channel_id}/threads", limit=(50, 300))
def create_thread(call: Call) -> Json:
    body, world = call.body, call.world
    kind = _PRIVATE if body.get("type") is None else body["type"]
    require(kind in (_PUBLIC, _PRIVATE), "a thread's type is 11 or 12")
    parent = call.channel("CREATE_PRIVATE_THREADS" if kind == _PRIVATE else "CREATE_PUBLIC_THREADS")
    if parent.parent or not parent.server:
        raise _wrong_channel_type()
    check_length("name", body["name"].strip(), 100, 1)
    minutes = body.get("auto_archive_duration") or 1440
    require(minutes in _ARCHIVE_MINUTES, f"auto_archive_duration is one of {_ARCHIVE_MINUTES}")
    active = [each for each in parent.server.channels.values() if each.parent and not each.archived]
    if len(active) >= MAX_ACTIVE_THREADS:
        raise ApiError(400, 160006, "Maximum number of active threads reached")
    thread = Channel(world.new_id(), body["name"].strip(), parent.server, parent=parent)
    thread.private, thread.invitable = kind == _PRIVATE, body.get("invitable") is not False
    thread.owner_id, thread.members, thread.archive_minutes = world.bot.id, {world.bot.id}, minutes
    return payloads.channel(world.open_channel(thread))


def change_thread(call: Call) -> Json:
    """Answer the PATCH of a channel that is a thread."""
    thread, body = call.channel(), call.body
    require(set(body) <= {"archived", "locked"}, "only archiving and locking are simulated")
    archived, locked = body.get("archived", thread.archived), body.get("locked", thread.locked)
    if thread.archived and archived:
        raise ApiError(400, 50083, "Thread is archived")
    if locked != thread.locked or (archived and thread.owner_id != call.world.bot.id):
        call.channel("MANAGE_THREADS")
    elif not archived:
        refuse_if_locked(call.channel("SEND_MESSAGES_IN_THREADS"))
    call.world.change_thread(thread, archived, locked)
    return payloads.channel(thread)


@routes.add("DELETE", "/channels/{channel_id}")
def delete_thread(call: Call) -> Json:
    require(call.channel().parent, "only the deletion of a thread is simulated")
    thread = call.channel("MANAGE_THREADS")
    call.world.close_channel(thread)
    return payloads.channel(thread)


@routes.add("GET", THREAD_MEMBER)
def get_thread_member(call: Call) -> Json:
    if call.id("user_id") not in call.channel().members:
        raise ApiError(404, 10007, "Unknown Member")
    return {"id": call.values["channel_id"], "user_id": call.values["user_id"], "flags": 0}


@routes.add("PUT", THREAD_MEMBER)
def add_thread_member(call: Call) -> None:
    thread = _active_thread(call, "SEND_MESSAGES_IN_THREADS")
    if thread.private and not thread.invitable and thread.owner_id != call.world.bot.id:
        call.channel("MANAGE_THREADS")
    assert thread.server
    if not thread.server.allows(
        call.world.users[call.id("user_id")], thread.parent, "VIEW_CHANNEL"
    ):
        raise ApiError(403, 50001, "Missing Access")
    thread.members.add(call.id("user_id"))


@routes.add("DELETE", THREAD_MEMBER)
def remove_thread_member(call: Call) -> None:
    thread = _active_thread(call)
    if not (thread.private and thread.owner_id == call.world.bot.id):
        call.channel("MANAGE_THREADS")
    thread.members.discard(call.id("user_id"))


def refuse_if_locked(channel: Channel) -> None:
    if channel.locked:
        raise ApiError(403, 160005, "Thread is locked")


def _active_thread(call: Call, *needed: str) -> Channel:
    thread = call.channel(*needed)
    if not thread.parent or not thread.server:
        raise _wrong_channel_type()
    if thread.archived:
        raise ApiError(400, 50083, "Thread is archived")
    if call.id("user_id") not in thread.server.members:
        raise ApiError(404, 10007, "Unknown Member")
    return thread


def _wrong_channel_type() -> ApiError:
    return ApiError(400, 50024, "Cannot execute action on this channel type")
