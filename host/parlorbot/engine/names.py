"""Which command a typed line means. The answer never depends on the order games were loaded in."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import get_args

from parlorbot.api.command import Bare, Command
from parlorbot.api.entities import Channel
from parlorbot.api.errors import Refused, nearest
from parlorbot.api.game import Game
from parlorbot.api.text import listing, md
from parlorbot.engine import arguments
from parlorbot.engine.host import Host
from parlorbot.engine.state import ServerState

_WORD = re.compile(r"\S+")
_LONGEST_NAME = 4  # a game's name, then an alias of three words


@dataclass(frozen=True)
class Called:
    game: Game
    command: Command
    name: str
    """As the player typed it, without the prefix."""
    arguments: str


def command_line(text: str, prefix: str, bot_id: int) -> str | None:
    """What follows the prefix or a mention of the bot, or None if `text` is no command."""
    text = text.lstrip()
    if text[: len(prefix)].casefold() == prefix.casefold():
        line = text[len(prefix) :]
    elif text.startswith((f"<@{bot_id}>", f"<@!{bot_id}>")):
        line = text.partition(">")[2].lstrip().removeprefix(prefix)
    else:
        return None
    return line if line[:1].isalnum() else None


def resolve(line: str, channel: Channel, host: Host, state: ServerState) -> Called | None:
    """Find the command. An unknown name is None, since other bots may share the prefix."""
    words = _first_words(line)
    first = words[0][0].casefold()

    if own := _matches(host.builtins.values(), words, 0, "anywhere"):
        return own[0]
    if state.runs(first):
        return _qualified(host.everything[first], words, state.prefix)
    holder = [game for game in state.games if game.name == state.holder(channel.id)]
    found = _matches(state.games, words, 0, "anywhere", "aliases")
    if held := _matches(holder, words, 0, "anywhere", "aliases", "held"):
        # Another game's "w store" is more likely meant than the holder's "w" with a stray word.
        outdone = found and len(found[0].name) > len(held[0].name)
        if not outdone or arguments.fits(held[0].command, held[0].arguments):
            return held[0]

    found = [each for each in found if state.allows(each.game, channel)] or found
    if len(found) > 1:
        names = sorted(f"{state.prefix}{each.game.name} {each.name}" for each in found)
        choices = listing((md("{:code}", name) for name in names), "or")
        raise Refused(md("More than one game has that command. Try {}.", choices))
    return found[0] if found else None


def resolve_unprefixed(text: str, holder: Game) -> Called | None:
    if not any(command.unprefixed for command in holder._declared.commands):
        return None
    found = _matches([holder], _first_words(text), 0, *get_args(Bare))
    return found[0] if found and found[0].command.unprefixed else None


def _first_words(line: str) -> list[re.Match[str]]:
    return list(islice(_WORD.finditer(line), _LONGEST_NAME))


def _qualified(game: Game, words: Sequence[re.Match[str]], prefix: str) -> Called:
    if found := _matches([game], words, 1, *get_args(Bare)):
        return found[0]
    commands = game._declared.commands
    default = next((command for command in commands if command.default), None)
    if default and (len(words) == 1 or default.parameters):
        return _called(game, default, words, 1)
    typed = " ".join(word[0] for word in words[1:2])
    # A guess that is merely close, such as "reset" for "set", could do harm if followed.
    alike = [" ".join(each.name) for each in commands if each.name[0][0] == typed[:1].casefold()]
    longer = (name for name in alike if name.startswith(typed.casefold()))
    if guess := next(longer, None) or nearest(typed, alike, cutoff=0.65):
        raise Refused(md("Did you mean {:code}?", f"{prefix}{game.name} {guess}"))
    raise Refused(md("See {:code} for its commands.", f"{prefix}help {game.name}"))


def _matches(
    games: Iterable[Game], words: Sequence[re.Match[str]], skip: int, *bare: str
) -> list[Called]:
    """The commands whose name starts at word `skip`. Longer names beat shorter ones."""
    typed = tuple(word[0].casefold() for word in words[skip:])
    fits = [
        (len(name), game, command)
        for game in games
        for command in game._declared.commands
        if command.bare in bare
        for name in (command.text_names if "never" in bare else command.bare_names)
        if typed[: len(name)] == name
    ]
    longest = max((length for length, _, _ in fits), default=0)
    return [
        _called(game, command, words, skip + length)
        for length, game, command in fits
        if length == longest
    ]


def _called(game: Game, command: Command, words: Sequence[re.Match[str]], count: int) -> Called:
    last = words[count - 1]
    name = " ".join(word[0].casefold() for word in words[:count])
    return Called(game, command, name, last.string[last.end() :].strip())
