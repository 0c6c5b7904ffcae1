"""The page has a person do these things. Each raises `NotPossible` with words for them."""

import asyncio
import base64
import re
from collections.abc import Awaitable, Callable
from typing import Any

from parlorbot_sandbox.discord.interaction_routes import ACKNOWLEDGE_SECONDS
from parlorbot_sandbox.discord.model import Interaction, Json, Message
from parlorbot_sandbox.discord.people import NotPossible, Person
from parlorbot_sandbox.playground.scene import Scene
from parlorbot_sandbox.playground.view import leaves

MAX_TEXT = 2000


async def say(scene: Scene, person: Person, body: Json) -> None:
    files = dict([_upload(body["file"])]) if body.get("file") else None
    person.say(_written(scene, body["text"], may_be_empty=bool(files)), files)


async def edit(scene: Scene, person: Person, body: Json) -> None:
    person.edit(_own_message(scene, person, body), _written(scene, body["text"]))


async def delete(scene: Scene, person: Person, body: Json) -> None:
    person.delete(_own_message(scene, person, body))


async def slash(scene: Scene, person: Person, body: Json) -> None:
    await _answered(person.slash(body["command"], **_options(scene, person, body)))


async def suggest(scene: Scene, person: Person, body: Json) -> dict[str, str]:
    options = _options(scene, person, body)
    options[body["focused"]] = options.pop(body["focused"], "")  # the one being typed goes last
    return (await _answered(person.start_typing(body["command"], **options))).choices


async def click(scene: Scene, person: Person, body: Json) -> None:
    message = scene.world.messages[int(body["message"])]
    await _answered(person.use(message, body["id"], *map(str, body.get("values", ()))))


async def allow_dms(scene: Scene, person: Person, body: Json) -> None:
    person.member.user.dms_open = bool(body["open"])
    scene.note_change()


ACTIONS: dict[str, Callable[[Scene, Person, Json], Awaitable[Any]]] = {
    each.__name__: each for each in (say, edit, delete, slash, suggest, click, allow_dms)
}


async def _answered(used: Interaction) -> Interaction:
    for _ in range(ACKNOWLEDGE_SECONDS * 100):
        if used.acknowledged_as:
            return used
        await asyncio.sleep(0.01)
    raise NotPossible("The bot did not answer. If it is offline, restart it.")


def _written(scene: Scene, text: str, may_be_empty: bool = False) -> str:
    """Discord's client turns @Ann and #general into mentions as they are sent."""
    if not (text.strip() or may_be_empty) or len(text) > MAX_TEXT:
        raise NotPossible(f"A message has 1 to {MAX_TEXT:,} characters.")
    mentions = {name.lower(): code for code, name in reversed(scene.server.mention_names.items())}
    del mentions["@@everyone"]
    return re.sub(r"(?<![\w<])[@#]\w+", lambda m: mentions.get(m[0].lower(), m[0]), text.strip())


def _own_message(scene: Scene, person: Person, body: Json) -> Message:
    message = scene.world.messages[int(body["message"])]
    if message.author.id != person.id or message.deleted:
        raise NotPossible("You can change only your own messages.")
    return message


def _upload(file: Json) -> tuple[str, bytes]:
    return str(file["name"]), base64.b64decode(file["data"])


def _options(scene: Scene, person: Person, body: Json) -> dict[str, Any]:
    readers: dict[int, Callable[[Any], Any]] = {
        3: lambda text: _written(scene, text, may_be_empty=True),
        4: int,
        5: lambda text: text == "true",
        6: lambda text: scene.people[int(text)],
        7: lambda text: scene.server.channels[int(text)],
        8: lambda text: scene.server.roles[int(text)],
        10: float,
        11: _upload,
    }
    command = next(
        (each for each in leaves(person.picker) if each["name"] == body["command"]), None
    )
    if command is None:
        raise NotPossible(f"{body['command']} is no longer in this server.")
    given = body["options"]
    return {
        o["name"]: readers[o["type"]](given[o["name"]])
        for o in command["options"]
        if o["name"] in given
    }
