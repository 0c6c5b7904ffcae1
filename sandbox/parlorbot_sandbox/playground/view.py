"""This module writes what one person sees of the playground, as JSON for the page."""

from collections.abc import Sequence
from urllib.parse import quote

from parlorbot_sandbox.discord import client, components
from parlorbot_sandbox.discord.model import Channel, Json, Member, Message, Role, User, created_at
from parlorbot_sandbox.discord.people import Person
from parlorbot_sandbox.playground.commands import offered_commands
from parlorbot_sandbox.playground.scene import DMS, Scene, is_listed, key_of

SHOWN_MESSAGES = 200


def view(scene: Scene, person: Person, games: Sequence[Json]) -> Json:
    """Write the whole page. Ids are strings, since they are too long for JavaScript's numbers."""
    rooms = (each for each in person.server.channels.values() if not each.parent)
    channels = [
        it
        for room in rooms
        for it in (room, *sorted(room.threads, key=lambda each: each.archived))
        if is_listed(it, person)
    ]
    channels.append(scene.world.dm_channel(person.member.user))
    unlisted = (each for each in scene.world.channels.values() if not is_listed(each, person))
    visible = list(filter(person.sees, person.channel.messages))
    return {
        "now": scene.world.clock(),
        "place": {"server": person.server.name, "channel": key_of(person.channel)},
        "servers": [each.name for each in scene.servers],
        "people": [_person(scene, each) for each in scene.people],
        "channels": [_channel(each, person) for each in channels],
        "names": person.channel.mention_names | {each.mention: "#No access" for each in unlisted},
        "commands": offered_commands(person, games) if person.channel.server else [],
        "messages": [_message(each, person) for each in visible[-SHOWN_MESSAGES:]],
        "pins": [_message(each, person) for each in visible if each.pinned],
    }


def _person(scene: Scene, person: Person) -> Json:
    return {
        "id": str(person.id),
        "name": person.member.name,
        "owner": person is scene.owner,
        "dmsOpen": person.member.user.dms_open,
    }


def _channel(channel: Channel, person: Person) -> Json:
    return {
        "id": str(channel.id),
        "key": key_of(channel),
        "name": channel.name if channel.server else DMS,
        "topic": _topic(channel, person),
        "count": sum(map(person.sees, channel.messages)),
        "thread": bool(channel.parent),
        "private": channel.private,
        "archived": channel.archived,
    }


def _topic(channel: Channel, person: Person) -> str:
    if not channel.server:
        return f"From the bot to {person.member.name}."
    if not channel.parent:
        return channel.topic
    members = (each for each in channel.server.members.values() if not each.user.is_bot)
    names = ", ".join(each.name for each in members if each.user.id in channel.members)
    kind = f"A private thread for {names}" if channel.private else "A thread"
    state = " It is locked." if channel.locked else " It is archived." if channel.archived else ""
    return f"{kind} in #{channel.parent.name}.{state}"


def _message(message: Message, person: Person) -> Json:
    def name_of(user: User) -> str:
        return person.server.members[user.id].name

    used, answered = message.interaction, person.world.messages.get(message.reply_to or 0)
    if used:
        verb = {3: "chose", 5: "filled in"}.get(used.kind, "used")
        context = f"{name_of(used.user)} {verb} {used.name}"
    else:
        context = f"{name_of(answered.author)}: {answered.text[:80]}" if answered else ""
    files = {
        name: f"files/{message.id}/{quote(name)}?{len(data)}"
        for name, data in message.files.items()
    }
    return {
        "id": str(message.id),
        "author": name_of(message.author),
        "bot": message.author.is_bot,
        "own": message.author.id == person.id,
        "forYou": bool(used and used.user.id == person.id),
        "at": created_at(message.id),
        "context": context,
        "content": "*Thinking…*" if message.thinking else message.content,
        "embeds": message.embeds,
        "rows": [[_control(it, person) for it in row["components"]] for row in message.components],
        "files": files,
        "uploads": [each["filename"] for each in message.extra.get("attachments", ())],
        "reactions": message.reactions,
        "private": message.private,
        "pinned": message.pinned,
        "edited": message.edited_at is not None,
        "pingsYou": person.mention in message.pinged,
    }


def _control(control: Json, person: Person) -> Json:
    """Give every menu its options and bounds, so that the page draws them all alike."""
    if control["type"] == components.BUTTON:
        return control

    def label(thing: Member | Role | Channel | User) -> str:
        if isinstance(thing, User):
            return person.member.name
        return {Role: "@", Channel: "#"}.get(type(thing), "") + thing.name

    options = control.get("options") or [
        {"value": value, "label": label(thing)}
        for value, thing in client.offered(control, person.member.user, person.channel).items()
        if not isinstance(thing, Channel) or is_listed(thing, person)
    ]
    fewest, most = components.bounds(control)
    return control | {"options": options, "min_values": fewest, "max_values": most}
