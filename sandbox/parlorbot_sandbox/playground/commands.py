"""This module lists a person's slash commands, and reads what the page gives for their options."""

import base64
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from parlorbot_sandbox.discord.model import Json
from parlorbot_sandbox.discord.people import NotPossible, Person

MEMBER = 6
MAX_TEXT = 2000


def leaves(commands: Sequence[Json], path: str = "/") -> Iterator[Json]:
    """Give every slash command that can be sent, by its whole name."""
    for command in commands:
        name, options = path + command["name"], command.get("options", [])
        if any(each["type"] < 3 for each in options):
            yield from leaves(options, f"{name} ")
        else:
            yield {"name": name, "description": command["description"], "options": options}


def find_command(person: Person, name: str) -> Json | None:
    return next((each for each in leaves(person.picker) if each["name"] == name), None)


def offered_commands(person: Person, games: Sequence[Json]) -> list[Json]:
    """Give the commands with the channel's game first, and mark those that they may not use."""
    room = (person.channel.parent or person.channel).name
    owners = {name: game for game in games for name in game["commands"]}
    for_managers = {name for game in games for name in game["for_managers"]}
    # Any role might be a game's `manager_role`. Nobody here has one until a game gives it.
    may_manage = person.member.roles or person.server.allows(
        person.member.user, None, "MANAGE_GUILD"
    )

    def described(command: Json) -> Json:
        game = owners.get(command["name"], {})
        return command | {
            "rank": 0 if game.get("name") == room else 1 if game.get("always_on") else 2,
            "hidden": command["name"] in for_managers and not may_manage,
        }

    openers = {game["opener"]["slash"] for game in games if game["opener"]}
    commands = map(described, leaves(person.picker))
    return sorted(commands, key=lambda it: (it["rank"], it["rank"] or it["name"] not in openers))


def read_options(person: Person, name: str, given: Mapping[str, Any]) -> dict[str, Any]:
    server = person.server
    readers: dict[int, Callable[[Any], Any]] = {
        3: lambda text: written(person, text, may_be_empty=True),
        4: int,
        5: lambda text: text == "true",
        MEMBER: lambda text: server.members[int(text)],
        7: lambda text: server.channels[int(text)],
        8: lambda text: server.roles[int(text)],
        10: float,
        11: read_upload,
    }
    if (command := find_command(person, name)) is None:
        raise NotPossible(f"{name} is no longer in this server.")
    return {
        option["name"]: readers[option["type"]](given[option["name"]])
        for option in command["options"]
        if option["name"] in given
    }


def written(person: Person, text: str, may_be_empty: bool = False) -> str:
    """Turn @Ann and #general into mentions, as Discord's client does when they are sent."""
    if not (text.strip() or may_be_empty) or len(text) > MAX_TEXT:
        raise NotPossible(f"A message has 1 to {MAX_TEXT:,} characters.")
    mentions = {name.lower(): code for code, name in reversed(person.server.mention_names.items())}
    del mentions["@@everyone"]
    return re.sub(r"(?<![\w<])[@#]\w+", lambda m: mentions.get(m[0].lower(), m[0]), text.strip())


def read_upload(file: Json) -> tuple[str, bytes]:
    return str(file["name"]), base64.b64decode(file["data"])
