"""These functions find which command a typed line names."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from unicodedata import normalize

from parlorbot.api import Refused, md, nearest, tr
from parlorbot.commands.signatures import Command, Words

_WORD = re.compile(r"\S+")
_WITH_FLOURISH = re.compile(r"(\w{1,32})[^\w?]{1,40}")  # as in "Join! 👋", but no question
_LONGEST_NAME = 4  # a game's name, then an alias of three words

TypedWords = Sequence[re.Match[str]]


@dataclass(frozen=True)
class Call:
    """A call is a command as someone typed it: its name without the prefix, and the rest."""

    command: Command
    name: str
    arguments: str


def command_line(text: str, prefix: str, bot_id: int) -> str | None:
    """Get what follows the prefix or a mention of the bot, or None if `text` is no command."""
    text = text.lstrip()
    start = text[: len(prefix)].casefold()
    if prefix.casefold() in (start, normalize("NFKC", start)):  # a Japanese keyboard's is wide
        line = text[len(prefix) :]
    elif text.startswith((f"<@{bot_id}>", f"<@!{bot_id}>")):
        line = text.partition(">")[2].lstrip().removeprefix(prefix)
    else:
        return None
    return line if line[:1].isalnum() else None


def first_words(line: str) -> TypedWords:
    return list(islice(_WORD.finditer(line), _LONGEST_NAME))


def find_bare(commands: Iterable[Command], words: TypedWords, *, held: bool = False) -> list[Call]:
    """Find the commands that are named without their game's name, in a channel `held` or not."""
    usable = (each for each in commands if held or each.bare != "held")
    return _longest(((each, name) for each in usable for name in each.bare_names), words, 0)


def find_unprefixed(commands: Sequence[Command], text: str) -> Call | None:
    if not any(command.unprefixed for command in commands):
        return None
    found = _by_any_name(commands, first_words(text), 0)
    if not (found and found[0].command.parameters) and (name := _WITH_FLOURISH.fullmatch(text)):
        found = _by_any_name(commands, first_words(name[1]), 0)
    return found[0] if found and found[0].command.unprefixed else None


def find_qualified(commands: Sequence[Command], words: TypedWords, prefix: str) -> Call | None:
    """Find the command that follows its game's name. Raises `Refused` to suggest a near one."""
    if found := _by_any_name(commands, words, 1):
        return found[0]
    default = next((command for command in commands if command.default), None)
    if default and (len(words) == 1 or default.parameters):
        return _call(default, words, 1)
    typed = " ".join(word[0] for word in words[1:2]).casefold()
    # A guess that is merely close, such as "reset" for "set", could do harm if followed.
    alike = [" ".join(each.name) for each in commands if each.name[0][0] == typed[:1]]
    longer = (name for name in alike if name.startswith(typed))
    if guess := next(longer, None) or nearest(typed, alike, cutoff=0.65):
        meant = f"{prefix}{words[0][0].casefold()} {guess}"
        raise Refused(md(tr("Did you mean {command:code}?"), command=meant))
    return None


def _by_any_name(commands: Iterable[Command], words: TypedWords, skip: int) -> list[Call]:
    return _longest(((each, name) for each in commands for name in each.text_names), words, skip)


def _longest(names: Iterable[tuple[Command, Words]], words: TypedWords, skip: int) -> list[Call]:
    """Find the names that start at word `skip`. Longer ones beat shorter ones."""
    typed = tuple(word[0].casefold() for word in words[skip:])
    fits = [(len(name), command) for command, name in names if typed[: len(name)] == name]
    longest = max((length for length, _ in fits), default=0)
    return [_call(command, words, skip + length) for length, command in fits if length == longest]


def _call(command: Command, words: TypedWords, count: int) -> Call:
    last = words[count - 1]
    name = " ".join(word[0].casefold() for word in words[:count])
    return Call(command, name, last.string[last.end() :].strip())
