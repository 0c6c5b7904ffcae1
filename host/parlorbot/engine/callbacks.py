"""Buttons and timers call back later, by a handler's name. This module checks those calls."""

import functools
import inspect
import json
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from types import NoneType, SimpleNamespace, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from parlorbot.api import Argument, GameError
from parlorbot.api.phrases import Phrase
from parlorbot.engine.spec import NamedHandler

MAX_CUSTOM_ID = 100
_ADDRESS = re.compile(r"^(?:(.{11})@)?(?:(.{11})#)?(?:(.{11})\.)?(\w+)$")


class CustomId(NamedTuple):
    """A control's custom id says all that a click needs, so that buttons outlive a restart."""

    game: str
    generation: int
    handler: str
    position: int  # Discord refuses a message in which two ids are the same
    args: tuple[Argument, ...]
    server: int = 0  # only in a DM
    channel: int = 0  # only in a DM, and if it has no place
    place: int = 0  # its shared match or thread

    def encode(self) -> str:
        args = json.dumps(self.args, ensure_ascii=False, separators=(",", ":"))[1:-1]
        marked = {"@": self.server, "#": self.channel, ".": self.place}
        address = "".join(_pack(number) + mark for mark, number in marked.items() if number)
        text = f"{address}{self.game}:{self.generation}:{self.handler}:{self.position}:{args}"
        if len(text) > MAX_CUSTOM_ID:
            raise GameError(
                f"The arguments of the button for {self.handler} are too long for Discord's "
                f"{MAX_CUSTOM_ID}-character id. Store them in a row, and pass the row's id."
            )
        return text

    @classmethod
    def decode(cls, text: str) -> "CustomId | None":
        try:
            head, generation, handler, position, args = text.split(":", 4)
            [(*address, game)] = _ADDRESS.findall(head)
            call = handler, int(position), (*json.loads(f"[{args}]"),)
            return cls(game, int(generation), *call, *map(_unpack, address))
        except ValueError:
            return None


def _pack(number: int) -> str:
    """Write an id in 11 characters rather than 19, to leave room for the arguments."""
    return urlsafe_b64encode(number.to_bytes(8, signed=True)).decode().rstrip("=")


def _unpack(text: str) -> int:
    return int.from_bytes(urlsafe_b64decode(f"{text}="), signed=True)


def find_handler(declared: Mapping[str, NamedHandler], given: Any, what: str) -> NamedHandler:
    """Find a button's or a timer's handler, given the function or its name."""
    name = given if isinstance(given, str) else getattr(given, "__name__", None)
    if not name:
        raise GameError(
            "Pass the handler itself, and then its arguments: `ring, 1`, not `ring(ctx, 1)`."
        )
    found = declared.get(name)
    if found is None or found.schedule or found.takes_result != (what == "result"):
        raise GameError(f"Put @game.{what} above {name}, and include its Handlers in the Game.")
    # Another decorator may have wrapped it since. Any other function only shares its name.
    is_same = given is name or given is found.handler
    if not is_same and inspect.unwrap(given) != inspect.unwrap(found.handler):
        raise GameError(f"Another function called {name} has @game.{what}. Rename one of them.")
    return found


def check_arguments(
    found: NamedHandler, args: Sequence[object], *more: object, fields: Collection[str] = ()
) -> None:
    """Fail now, in the handler at fault, rather than when the click or the timer comes."""
    name, passed = found.name, (*args, *more)
    if not all(each is None or type(each) in (int, float, str, bool, Phrase) for each in args):
        raise GameError(f"{name} can be given only int, float, str, bool or None. Pass an id.")
    if not accepts(found.handler, passed, fields):
        given = ", ".join([*(type(each).__name__ for each in passed), *fields])
        wanted = ", ".join(map(str, list(_signature(found.handler).parameters.values())[1:]))
        raise GameError(f"After ctx, {name} takes ({wanted}), but would get ({given}).")


def accepts(
    handler: Callable[..., None], args: Sequence[object], fields: Collection[str] = ()
) -> bool:
    """True if `handler(ctx, *args)` is a valid call. A button may be older than its handler."""
    signature = _signature(handler)
    try:
        signature.bind("ctx", *args, **dict.fromkeys(fields))
        _, *given = signature.bind_partial("ctx", *args).arguments.items()
    except TypeError:
        return False
    return all(_suits(value, signature.parameters[name].annotation) for name, value in given)


@functools.cache
def _signature(handler: Callable[..., None]) -> inspect.Signature:
    """Get the signature, with each hint that is written as a string resolved where it can be."""
    signature = inspect.signature(handler)
    names = getattr(inspect.unwrap(handler), "__globals__", {})
    parameters = dict(signature.parameters)
    for name, each in parameters.items():
        with suppress(Exception):  # as for a type that is imported under TYPE_CHECKING
            hints = get_type_hints(SimpleNamespace(__annotations__={name: each.annotation}), names)
            parameters[name] = each.replace(annotation=hints[name])
    return signature.replace(parameters=list(parameters.values()))


def _suits(value: object, hint: Any) -> bool:
    """Check a value against its hint, if that is one of the plainest."""
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    plain = all(each in (int, str, bool, NoneType) for each in options)
    return not plain or isinstance(value, (*options, tuple))  # a tuple is *args


def wanted_by(handler: Callable[..., None], optional: dict[str, object]) -> dict[str, object]:
    """Keep the optional values for which a listener has a parameter after its first two."""
    names = list(inspect.signature(handler).parameters)[2:] if optional else ()
    return {name: value for name, value in optional.items() if name in names}


def call_handler(handler: Callable[..., object], /, *args: object, **values: object) -> None:
    if isinstance(handler(*args, **values), str):
        raise GameError(f"{handler.__name__} returned text, which nobody sees. Use ctx.reply.")
