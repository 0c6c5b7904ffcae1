"""A game's settings are what each server may choose about it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from parlorbot.api.entities import Server
from parlorbot.api.hints import ChannelId, RoleId

T = TypeVar("T")


def setting(default: T, help: str, *, check: Callable[[Any, Server], None] | None = None) -> T:
    """Declare a field of a `Settings` class. Its type hint says which values it takes.

    `check(value, server)` may raise `Refused` to turn down a value that a server chooses.

    A `Path` is the operator's alone: it starts from the settings file, and servers don't see it.
    """
    return field(default=default, metadata={"help": help, "check": check})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Every game has these settings. Subclass it, as a frozen dataclass, to add more."""

    manager_role: RoleId | None = setting(None, "A role whose members manage this game.")
    log_channel: ChannelId | None = setting(None, "Where the game logs notable events.")
    allowed_channels: tuple[ChannelId, ...] = setting((), "Where the game may be played.")
