"""These type hints say more about a command's parameter or a setting."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NewType

Rest = NewType("Rest", str)
"""This takes the rest of the line, spaces and all. Optional parameters after it are slash-only."""

ChannelId = NewType("ChannelId", int)
"""A setting of this type names a channel."""

RoleId = NewType("RoleId", int)
"""A setting of this type names a role."""


@dataclass(frozen=True)
class Range:
    """A range bounds a number or a text's length, inclusively: `Annotated[int, Range(1, 10)]`."""

    low: float
    high: float


@dataclass(frozen=True)
class Suggest:
    """This gives a text parameter autocomplete: `Annotated[str, Suggest(words)]`.

    `words(ctx, typed)` gets the options typed so far, by name. It returns the values to offer,
    or a mapping from value to label, and the host narrows them to what the player is typing.
    """

    source: Callable[[Any, Mapping[str, str]], Iterable[str]]


@dataclass(frozen=True)
class Languages:
    """This makes a setting the language of play: `Annotated[str, Languages(offered)]`.

    `offered()` maps each language's code to its own name, and the setting holds the code. Where a
    server has chosen one, the bot writes its public messages in it, as far as it is translated.
    """

    source: Callable[[], Mapping[str, str]]
