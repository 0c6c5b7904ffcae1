"""This module writes what one person sees of the playground, as JSON for the page."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from parlorbot_sandbox.discord.model import Channel, Json, Message, created_at
from parlorbot_sandbox.discord.people import Person
from parlorbot_sandbox.playground.scene import Scene

SHOWN_MESSAGES = 200


def view(scene: Scene, person: Person) -> Json:
    """Ids are strings, since they are too long for JavaScript's numbers."""
    channels = [*scene.server.channels.values(), scene.world.dm_channel(person.member.user)]
    visible = list(filter(person.sees, person.channel.messages))
    return {
        "now": scene.world.clock(),
        "people": [_person(scene, each) for each in scene.people.values()],
        "channels": [_channel(each, person) for each in channels],
        "names": scene.server.mention_names,
        "commands": list(leaves(person.picker)),
        "messages": [_message(scene, each, person) for each in visible[-SHOWN_MESSAGES:]],
        "pins": [_message(scene, each, person) for each in visible if each.pinned],
    }


def leaves(commands: Sequence[Json], path: str = "/") -> Iterator[Json]:
    """Every slash command that can be sent, by its whole name."""
    for command in commands:
        name, options = path + command["name"], command.get("options", [])
        if any(each["type"] < 3 for each in options):
            yield from leaves(options, f"{name} ")
        else:
            yield {"name": name, "description": command["description"], "options": options}


def _person(scene: Scene, person: Person) -> Json:
    return {
        "id": str(person.id),
        "name": person.member.name,
        "owner": person is scene.owner,
        "dmsOpen": person.member.user.dms_open,
    }


def _channel(channel: Channel, person: Person) -> Json:
    return {
        "id": str(channel.id) if channel.server else "dm",
        "name": channel.name if channel.server else "Direct messages",
        "topic": channel.topic if channel.server else f"From the bot to {person.member.name}.",
        "count": sum(map(person.sees, channel.messages)),
    }


def _message(scene: Scene, message: Message, person: Person) -> Json:
    def name_of(user_id: int) -> str:
        return scene.server.members[user_id].name

    used, answered = message.interaction, scene.world.messages.get(message.reply_to or 0)
    if used:
        context = f"{name_of(used.user.id)} {'chose' if used.clicked else 'used'} {used.name}"
    else:
        context = f"{name_of(answered.author.id)}: {answered.text[:80]}" if answered else ""
    files = {
        name: f"files/{message.id}/{quote(name)}?{len(data)}"
        for name, data in message.files.items()
    }
    return {
        "id": str(message.id),
        "author": name_of(message.author.id),
        "bot": message.author.is_bot,
        "own": message.author.id == person.id,
        "at": created_at(message.id),
        "context": context,
        "content": "*Thinking…*" if message.thinking else message.content,
        "embeds": message.embeds,
        "rows": [row["components"] for row in message.components],
        "files": files,
        "uploads": [each["filename"] for each in message.extra.get("attachments", ())],
        "reactions": message.reactions,
        "private": message.private,
        "pinned": message.pinned,
        "edited": message.edited_at is not None,
        "pingsYou": person.mention in message.pinged,
    }
