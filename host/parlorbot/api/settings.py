"""A game's settings are what each server may choose about it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from parlorbot.api.entities import Server
from parlorbot.api.hints import ChannelId, RoleId
from parlorbot.api.phrases import tr

T = TypeVar("T")


def setting(
    default: T,
    help: str,
    *,
    check: Callable[[Any, Server], None] | None = None,
    operator: bool = False,
    secret: bool = False,
    per_channel: bool = True,
) -> T:
    """Declare a field of a `Settings` class. Its type hint says which values it takes.

    Args:
        check: `check(value, server)` may raise `Refused` to turn down what a server chooses.
        operator: only whoever runs the bot sees and sets it. That is always so for a `Path`, which
            starts from the settings file.
        secret: it is the operator's, and is never shown or logged, as suits a key for a service.
        per_channel: a channel may have its own value. Say False if only the server's makes sense.
    """
    about = {"help": help, "check": check, "operator": operator or secret, "secret": secret}
    return field(default=default, repr=not secret, metadata=about | {"per_channel": per_channel})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Every game has these settings. Subclass it, as a frozen dataclass, to add more."""

    manager_role: RoleId | None = setting(None, tr("A role whose members manage this game."))
    log_channel: ChannelId | None = setting(None, tr("Where the game logs notable events."))
    allowed_channels: tuple[ChannelId, ...] = setting((), tr("Where the game may be played."))
