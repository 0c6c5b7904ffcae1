"""One function's signature and docstring, read as a command."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from parlorbot.api.annotations import hints_of, parameter_kind
from parlorbot.api.errors import GameError
from parlorbot.api.kinds import ChoiceKind, FileKind, Kind, TextKind

Replies = Literal["public", "quiet", "private"]
Bare = Literal["anywhere", "held", "never"]
Words = tuple[str, ...]

MAX_OPTIONS = 25
MAX_DESCRIPTION = 100
_NAME = re.compile(r"[a-z0-9_-]{1,32}")
_ARGUMENT_HELP = re.compile(r"^\s+(\w+): +(.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind
    help: str
    required: bool


@dataclass(frozen=True, eq=False)
class Command:
    handler: Callable[..., None]
    name: Words
    """What follows the game's name: one word, or a group and a word."""
    aliases: tuple[Words, ...]
    slash: Words
    summary: str
    parameters: tuple[Parameter, ...]
    managers: bool
    replies: Replies
    bare: Bare
    default: bool

    @property
    def text_names(self) -> tuple[Words, ...]:
        return (self.name, *self.aliases)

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
    first_line = (inspect.getdoc(handler) or "").partition("\n")[0]
    return read_description(first_line, f"The first line of {handler.__name__}'s docstring")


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
        parameters.append(Parameter(each.name, kind, help, each.default is each.empty))
    if len(parameters) > MAX_OPTIONS:
        raise GameError(f"{handler.__name__} has over {MAX_OPTIONS} parameters.")
    typed = [each for each in parameters if not isinstance(each.kind, FileKind)]
    if any(isinstance(p.kind, TextKind) and p.kind.takes_rest for p in typed[:-1]):
        raise GameError(f"Only the last parameter of {handler.__name__} can be Rest.")
    return tuple(parameters)


def check_handler(handler: Callable[..., Any], *arguments: str) -> None:
    """Refuse a function that the engine could not call with `arguments` in one transaction."""
    if inspect.iscoroutinefunction(handler) or inspect.isasyncgenfunction(handler):
        raise GameError(
            f"{handler.__name__} is `async def`; make it a plain `def`. A handler runs inside one "
            "database transaction, and awaiting there would mix it with another. To wait, use "
            "ctx.after; to reach Discord directly, use ctx.with_client."
        )
    if inspect.isgeneratorfunction(handler):
        raise GameError(f"{handler.__name__} yields, so calling it does nothing. Use ctx.reply.")
    try:
        inspect.signature(handler).bind_partial(*arguments)
    except TypeError:
        raise GameError(f"{handler.__name__} must take ({', '.join(arguments)}).") from None
