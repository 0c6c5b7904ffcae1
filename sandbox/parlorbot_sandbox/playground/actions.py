"""The page has a person do these things. Each raises `NotPossible` with words for them."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from parlorbot_sandbox.discord.interaction_routes import ACKNOWLEDGE_SECONDS
from parlorbot_sandbox.discord.model import Interaction, Json, Message
from parlorbot_sandbox.discord.people import NotPossible, Person
from parlorbot_sandbox.playground.commands import read_options, read_upload, written


async def say(person: Person, body: Json) -> None:
    files = dict([read_upload(body["file"])]) if body.get("file") else None
    person.say(written(person, body["text"], may_be_empty=bool(files)), files)


async def edit(person: Person, body: Json) -> None:
    person.edit(_own_message(person, body), written(person, body["text"]))


async def delete(person: Person, body: Json) -> None:
    person.delete(_own_message(person, body))


async def slash(person: Person, body: Json) -> Json | None:
    options = read_options(person, body["command"], body["options"])
    return _form(await _answered(person.slash(body["command"], **options)))


async def suggest(person: Person, body: Json) -> dict[str, str]:
    options = read_options(person, body["command"], body["options"])
    options[body["focused"]] = options.pop(body["focused"], "")  # the one being typed goes last
    return (await _answered(person.start_typing(body["command"], **options))).choices


async def click(person: Person, body: Json) -> Json | None:
    message = person.world.messages[int(body["message"])]
    used = person.use(message, body["id"], *map(str, body.get("values", ())))
    return _form(await _answered(used))


async def submit(person: Person, body: Json) -> None:
    await _answered(person.submit(person.world.interactions[body["form"]], *body["values"]))


async def allow_dms(person: Person, body: Json) -> None:
    person.member.user.dms_open = bool(body["open"])
    person.world.after_action()


ACTIONS: dict[str, Callable[[Person, Json], Awaitable[Any]]] = {
    each.__name__: each for each in (say, edit, delete, slash, suggest, click, submit, allow_dms)
}
POSSIBLE_IN_DMS = ("click", "submit", "allow_dms")


async def _answered(used: Interaction) -> Interaction:
    for _ in range(ACKNOWLEDGE_SECONDS * 100):
        if used.acknowledged_as:
            return used
        await asyncio.sleep(0.01)
    raise NotPossible("The bot did not answer. If it is offline, restart it.")


def _form(used: Interaction) -> Json | None:
    form = used.form
    return {"form": used.token, "title": form.title, "fields": form.fields} if form else None


def _own_message(person: Person, body: Json) -> Message:
    message = person.world.messages[int(body["message"])]
    if message.author.id != person.id or message.deleted:
        raise NotPossible("You can change only your own messages.")
    return message
