"""Type hints that say more about a command's parameter or a setting."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NewType

Rest = NewType("Rest", str)
"""The rest of the line, spaces and all. Only a command's last parameter can be one."""

ChannelId = NewType("ChannelId", int)
"""A setting that names a channel."""

RoleId = NewType("RoleId", int)
"""A setting that names a role."""


@dataclass(frozen=True)
class Range:
    """Inclusive bounds of a number, or of a text's length: `Annotated[int, Range(1, 10)]`."""

    low: float
    high: float


@dataclass(frozen=True)
class Suggest:
    """Autocomplete for a text parameter: `Annotated[str, Suggest(words)]`.

    `words(ctx, typed)` gets the options typed so far, by name. It returns the values to offer,
    or a mapping from value to label, and the host narrows them to what the player is typing.
    """

    source: Callable[[Any, Mapping[str, str]], Iterable[str]]
