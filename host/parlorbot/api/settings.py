"""What each server may choose about a game."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from parlorbot.api.annotations import hints_of, setting_kind
from parlorbot.api.entities import Server
from parlorbot.api.errors import GameError
from parlorbot.api.hints import ChannelId, RoleId
from parlorbot.api.kinds import BadValue, Kind, PathKind
from parlorbot.api.lookups import EmojiKind

T = TypeVar("T")
Check = Callable[[Any, Server], None]


def setting(default: T, help: str, *, check: Check | None = None) -> T:
    """Declare a field of a `Settings` class. Its type hint says which values it takes.

    `check(value, server)` may raise `Refused` to turn down a value that a server chooses.

    A `Path` is the operator's alone: it starts from the settings file, and servers don't see it.
    """
    return dataclasses.field(default=default, metadata={"help": help, "check": check})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The settings that every game has. Subclass it, as a frozen dataclass, to add more."""

    manager_role: RoleId | None = setting(None, "A role whose members manage this game.")
    log_channel: ChannelId | None = setting(None, "Where the game logs notable events.")
    allowed_channels: tuple[ChannelId, ...] = setting((), "Where the game may be played.")


@dataclass(frozen=True)
class Setting:
    name: str
    kind: Kind
    help: str
    check: Check | None

    @property
    def is_operators(self) -> bool:
        return isinstance(getattr(self.kind, "inner", self.kind), PathKind)


def describe_settings(cls: type[Settings]) -> dict[str, Setting]:
    """The fields of a settings class by name, the game's own first."""
    if not (isinstance(cls, type) and issubclass(cls, Settings)):
        raise GameError("A game's settings must be a subclass of parlorbot.Settings.")
    if "__dataclass_fields__" not in vars(cls):
        raise GameError(f"Put @dataclass(frozen=True) above {cls.__name__}.")
    hints = hints_of(cls)
    described = {}
    for field in sorted(dataclasses.fields(cls), key=lambda f: hasattr(Settings, f.name)):
        where = f"The setting {cls.__name__}.{field.name}"
        if "help" not in field.metadata:
            raise GameError(f'{where} needs a default and help: `= setting(default, "help")`.')
        kind = setting_kind(hints[field.name], where)
        if not _reads_back(kind, field.default):
            raise GameError(f"{where} must have a default that is {kind.expected}.")
        described[field.name] = Setting(field.name, kind, **field.metadata)
    return described


def _reads_back(kind: Kind, default: object) -> bool:
    if isinstance(kind, EmojiKind):  # not worth loading the emoji tables at every start
        return isinstance(default, str)
    try:
        return bool(kind.parse(kind.store(default), None) == default)
    except (BadValue, TypeError):
        return False
