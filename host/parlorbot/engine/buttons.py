"""Custom ids. One says all that a click needs, so buttons outlive a restart."""

import functools
import inspect
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Any, get_args

from parlorbot.api.errors import GameError
from parlorbot.api.parts import Argument

MAX_CUSTOM_ID = 100


@dataclass(frozen=True)
class ButtonId:
    game: str
    generation: int
    handler: str
    position: int
    """Discord refuses a message in which two ids are the same."""
    args: tuple[Argument, ...]

    def encode(self) -> str:
        args = json.dumps(self.args, ensure_ascii=False, separators=(",", ":"))[1:-1]
        text = f"{self.game}:{self.generation}:{self.handler}:{self.position}:{args}"
        if len(text) > MAX_CUSTOM_ID:
            raise GameError(
                f"The arguments of the button for {self.handler} are too long for Discord's "
                f"{MAX_CUSTOM_ID}-character id. Store them in a row, and pass the row's id."
            )
        return text

    @classmethod
    def decode(cls, text: str) -> "ButtonId | None":
        try:
            game, generation, handler, position, args = text.split(":", 4)
            return cls(game, int(generation), handler, int(position), (*json.loads(f"[{args}]"),))
        except ValueError:
            return None


def accepts(handler: Callable[..., None], args: Sequence[object]) -> bool:
    """Whether `handler(ctx, *args)` is a valid call. A button may be older than its handler."""
    signature = _signature(handler)
    try:
        given = signature.bind("ctx", *args).arguments
    except TypeError:
        return False
    return all(
        _suits(value, signature.parameters[name].annotation) for name, value in given.items()
    )


@functools.cache
def _signature(handler: Callable[..., None]) -> inspect.Signature:
    return inspect.signature(handler)


def _suits(value: object, hint: Any) -> bool:
    """Only the plainest hints are checked."""
    options = get_args(hint) if isinstance(hint, UnionType) else (hint,)
    plain = all(each in (int, str, bool, NoneType) for each in options)
    return not plain or isinstance(value, (*options, tuple))  # a tuple is *args


def check_arguments(handler: Callable[..., None], args: Sequence[object], *more: object) -> None:
    """Fail now, in the handler at fault, rather than when the click or the timer comes."""
    if not all(each is None or type(each) in (int, float, str, bool) for each in args):
        raise GameError(
            f"{handler.__name__} can be given only int, float, str, bool or None. Pass an id."
        )
    if not accepts(handler, (*args, *more)):
        given = ", ".join(type(each).__name__ for each in (*args, *more))
        wanted = ", ".join(map(str, list(_signature(handler).parameters.values())[1:]))
        raise GameError(f"After ctx, {handler.__name__} takes ({wanted}), but would get ({given}).")
