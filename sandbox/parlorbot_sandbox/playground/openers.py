"""This module starts play in a game's channel, whatever kind of command its opener is."""

import re
from collections.abc import Iterable
from contextlib import suppress

from parlorbot.admin import GameSpec
from parlorbot_sandbox.discord.model import Json
from parlorbot_sandbox.discord.people import NotPossible, Person
from parlorbot_sandbox.playground.commands import MEMBER, find_command, read_options


def describe_opener(game: GameSpec) -> Json | None:
    """Say how the playground should start a game, or with None that the player should."""
    if not game.opener:
        return None
    words = tuple(game.opener.split())
    fitting = [
        (name, command)
        for command in game.commands
        for name in command.text_names
        if tuple(map(str.lower, words[: len(name)])) == name
    ]
    defaults = [((), command) for command in game.commands if command.default]
    if not (fitting or defaults):
        return None
    name, command = max(fitting or defaults, key=lambda it: len(it[0]))
    # An opener could stand in the way of what the game tells a newcomer to try before it.
    others = (each.slash_name for each in game.commands if each is not command)
    before, found, _ = game.how_to_start.partition(command.slash_name)
    if found and any(re.search(rf"{each}(?![-\w])", before) for each in others):
        return None
    return {
        "name": words[: len(name)],
        "arguments": words[len(name) :],
        "slash": command.slash_name,
        "typed": command.typed,
    }


def open_game(owner: Person, people: Iterable[Person], game: Json, prefix: str) -> None:
    """Have the owner use a game's opener. If that shows others nothing, say how to start."""
    opener = game["opener"]
    if not (opener and opener["typed"]):
        owner.say(_with_mentions(game["how_to_start"], owner) or f"{prefix}help {game['name']}")
    if not opener:
        return
    command = find_command(owner, opener["slash"])
    options = command["options"] if command else []
    by_name = {each.member.name.lower(): each for each in people}
    takes_members = any(each["type"] == MEMBER for each in options)
    words = [
        by_name[name].mention if takes_members and name in by_name else word
        for word in opener["arguments"]
        for name in [word.lower().removeprefix("@")]
    ]
    if opener["typed"]:
        owner.say(" ".join([prefix + game["name"], *opener["name"], *words]))
        return
    texts = " ".join(words).split(maxsplit=len(options) - 1)
    given = {
        option["name"]: text.strip("<@>") if option["type"] == MEMBER else text
        for option, text in zip(options, texts, strict=False)
    }
    with suppress(NotPossible, LookupError, TypeError, ValueError):  # players know how to start
        owner.slash(opener["slash"], **read_options(owner, opener["slash"], given))


def _with_mentions(text: str, reader: Person) -> str:
    """Make each slash command that stands between backticks one that can be tapped."""
    ids = {each["name"]: each["id"] for each in reader.picker}

    def mention(found: re.Match[str]) -> str:
        is_command = find_command(reader, found[1])
        return f"<{found[1]}:{ids[found[2]]}>" if is_command else found[0]

    return re.sub(r"`(/([-\w]+)[-\w ]*)`", mention, text)
