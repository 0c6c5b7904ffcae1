"""This module reads a function's signature and docstring as a command."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from parlorbot.api import GameError
from parlorbot.api.phrases import Phrase, phrase
from parlorbot.commands.annotations import hints_of, parameter_kind
from parlorbot.commands.kinds import ChoiceKind, FileKind, Kind

Replies = Literal["public", "quiet", "private"]
Bare = Literal["anywhere", "aliases", "held", "never"]
Words = tuple[str, ...]

MAX_OPTIONS = 25
MAX_DESCRIPTION = 100
MAX_COMMAND_SIZE = 8000
_NAME = re.compile(r"[a-z0-9_-]{1,32}")
_ARGUMENT_HELP = re.compile(r"^\s+(\w+): +(.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Parameter:
    """A parameter is one thing that a command takes."""

    name: str
    kind: Kind
    help: str
    required: bool


@dataclass(frozen=True, eq=False)
class Command:
    """A command is one function, offered as a slash command and as a text command."""

    handler: Callable[..., None]
    game: str
    name: Words
    """This follows the game's name: one word, or a group and a word."""
    aliases: tuple[Words, ...]
    own_slash: Words
    """This is its whole slash name, if that doesn't follow from its game's."""
    summary: str
    parameters: tuple[Parameter, ...]
    managers: bool
    replies: Replies
    bare: Bare
    default: bool
    unprefixed: Callable[[Any], bool] | None
    catch_up: bool = False
    typed: bool = True

    @property
    def slash(self) -> Words:
        return self.own_slash or (self.game, *self.name)

    @property
    def size(self) -> int:
        """This counts the characters towards Discord's limit for a whole slash command."""
        texts = [*self.slash[1:], self.summary]
        for each in self.parameters:
            choices = each.kind.choices if isinstance(each.kind, ChoiceKind) else ()
            texts += [each.name, each.help, *choices, *choices]  # as name, and again as value
        return sum(map(len, texts))

    @property
    def text_names(self) -> tuple[Words, ...]:
        return (self.name, *self.aliases)

    @property
    def bare_names(self) -> tuple[Words, ...]:
        """These names may work without the game's name."""
        return {"never": (), "aliases": self.aliases}.get(self.bare, self.text_names)

    @property
    def slash_name(self) -> str:
        return "/" + " ".join(self.slash)

    def usage(self, called: str) -> str:
        shown = (f"<{p.name}>" if p.required else f"[{p.name}]" for p in self.parameters)
        return " ".join([called, *shown])


def read_name(text: str, most_words: int) -> Words:
    words = tuple(text.split())
    if not 0 < len(words) <= most_words or not all(map(_NAME.fullmatch, words)):
        limit = "one word" if most_words == 1 else f"up to {most_words} words"
        raise GameError(
            f"{text!r} can't be a name. Use {limit} of 1 to 32 lower-case letters, digits, _ or -."
        )
    return words


def read_description(text: str, where: str) -> str:
    if not 0 < len(text) <= MAX_DESCRIPTION:
        raise GameError(f"{where} must have 1 to {MAX_DESCRIPTION} characters, for Discord.")
    return text


def read_summary(handler: Callable[..., None]) -> str:
    if isinstance(handler.__doc__, Phrase):  # a command that is made in a loop can have one
        return read_description(handler.__doc__, f"{handler.__name__}'s __doc__")
    first_line = (inspect.getdoc(handler) or "").partition("\n")[0]
    where = f"The first line of {handler.__name__}'s docstring"
    return phrase(handler.__module__, read_description(first_line, where))


def read_parameters(handler: Callable[..., None]) -> tuple[Parameter, ...]:
    hints = hints_of(handler)
    helps = dict(_ARGUMENT_HELP.findall(inspect.getdoc(handler) or ""))
    parameters = []
    for each in list(inspect.signature(handler).parameters.values())[1:]:
        where = f"The parameter {each.name} of {handler.__name__}"
        if each.kind is not each.POSITIONAL_OR_KEYWORD:
            raise GameError(f"{where} must be an ordinary one, with no * or / involved.")
        read_name(each.name, 1)
        kind = parameter_kind(hints.get(each.name), where)
        if isinstance(kind, ChoiceKind) and len(kind.choices) > MAX_OPTIONS:
            raise GameError(f"{where} has over {MAX_OPTIONS} choices. Use a str with Suggest.")
        help = read_description(helps.get(each.name, each.name), f"The help for {each.name}")
        help = phrase(handler.__module__, help) if each.name in helps else help
        parameters.append(Parameter(each.name, kind, help, each.default is each.empty))
    if len(parameters) > MAX_OPTIONS:
        raise GameError(f"{handler.__name__} has over {MAX_OPTIONS} parameters.")
    typed = [each for each in parameters if not isinstance(each.kind, FileKind)]
    if any(each.required for each in typed[len(typed_parameters(parameters)) :]):
        raise GameError(
            f"Only the last parameter of {handler.__name__} can be Rest, unless those after it "
            "are optional. Only the slash command has those."
        )
    return tuple(parameters)


def typed_parameters(parameters: Sequence[Parameter]) -> list[Parameter]:
    """List those that a typed line fills: no files, and none after a `Rest`."""
    typed = [each for each in parameters if not isinstance(each.kind, FileKind)]
    rests = (n for n, it in enumerate(typed) if it.kind.shape == "text" and it.kind.takes_rest)
    return typed[: next(rests, len(typed)) + 1]


def check_handler(handler: Callable[..., Any], *arguments: str, more: bool = True) -> None:
    """Refuse a function that the engine could not call with `arguments`, and maybe `more`."""
    if not callable(handler):
        raise GameError(f"Give a decorator's options by name, as in `name={handler!r}`.")
    if inspect.iscoroutinefunction(handler) or inspect.isasyncgenfunction(handler):
        raise GameError(
            f"{handler.__name__} is `async def`; make it a plain `def`. A handler runs inside one "
            "database transaction, and awaiting there would mix it with another. To wait, use "
            "ctx.after; to reach Discord directly, use ctx.with_client."
        )
    if inspect.isgeneratorfunction(handler):
        raise GameError(f"{handler.__name__} yields, so calling it does nothing. Use ctx.reply.")
    signature = inspect.signature(handler)
    try:
        (signature.bind_partial if more else signature.bind)(*arguments)
    except TypeError:
        raise GameError(f"{handler.__name__} must take ({', '.join(arguments)}).") from None


def check_fit(new: Command, commands: Sequence[Command]) -> None:
    """Refuse a command that would make a name ambiguous, or a slash command too big."""
    for old in commands:
        shared = min(len(old.slash), len(new.slash))
        if old.slash[:shared] == new.slash[:shared] or set(old.text_names) & set(new.text_names):
            raise GameError(
                f"{old.handler.__name__} and {new.handler.__name__} share a name. Rename one."
            )
        if old.default and new.default:
            raise GameError("A game can have only one default command.")
    for depth in range(1, len(new.slash)):
        parent = new.slash[:depth]
        siblings = {each.slash[depth] for each in (*commands, new) if each.slash[:depth] == parent}
        if len(siblings) > MAX_OPTIONS:
            raise GameError(
                f"/{' '.join(parent)} would have over {MAX_OPTIONS} subcommands. "
                'Put some in a group: `name="shop buy"`.'
            )
    family = [each for each in (*commands, new) if each.slash[0] == new.slash[0]]
    parents = {each.slash[:depth] for each in family for depth in range(1, len(each.slash))}
    size = len(new.slash[0]) + len(parents) * MAX_DESCRIPTION + sum(each.size for each in family)
    if size > MAX_COMMAND_SIZE:
        raise GameError(
            f"/{new.slash[0]} would hold over {MAX_COMMAND_SIZE} characters of names and help. "
            "Shorten them, or give some commands a `slash` name of their own."
        )
