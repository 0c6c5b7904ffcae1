"""This module reads a game's `Settings` class as a table of settings."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

from parlorbot.api import GameError, Server, Settings
from parlorbot.commands.annotations import hints_of, setting_kind
from parlorbot.commands.arguments import read_value
from parlorbot.commands.kinds import BadValue, Kind, Scope
from parlorbot.commands.languages import LanguageKind
from parlorbot.commands.lookups import EmojiKind


@dataclass(frozen=True)
class Setting:
    """A setting is one field of a game's `Settings` class, with the kind of value that it takes."""

    name: str
    kind: Kind
    """This has `expected`, its fixed `words`, what it `refers_to`, and `store(value)` for text."""
    help: str
    check: Callable[[Any, Server], None] | None
    operator: bool = False
    secret: bool = False
    per_channel: bool = True
    """True if a channel may have its own value."""

    def accept(self, text: str, scope: Scope) -> str:
        """Check what someone typed, and get the text to store. May refuse."""
        value = read_value(self.name, self.kind, text, scope)
        if self.check:
            self.check(value, scope.server)
        return self.kind.store(value)


def read_settings(cls: type[Settings]) -> dict[str, Setting]:
    """Read the fields of a settings class by name, the game's own first."""
    if not (isinstance(cls, type) and issubclass(cls, Settings)):
        raise GameError("A game's settings must be a subclass of parlorbot.Settings.")
    if "__dataclass_fields__" not in vars(cls):
        raise GameError(f"Put @dataclass(frozen=True) above {cls.__name__}.")
    hints, found = hints_of(cls), {}
    for each in sorted(fields(cls), key=lambda field: hasattr(Settings, field.name)):
        where = f"The setting {cls.__name__}.{each.name}"
        if "help" not in each.metadata:
            raise GameError(f'{where} needs a default and help: `= setting(default, "help")`.')
        kind = setting_kind(hints[each.name], where)
        if not _reads_back(kind, each.default):
            raise GameError(f"{where} must have a default that is {kind.expected}.")
        about = {**each.metadata, "operator": True} if kind.refers_to == "path" else each.metadata
        if about.get("operator") or each.name in ("manager_role", "allowed_channels"):
            about = {**about, "per_channel": False}
        found[each.name] = Setting(each.name, kind, **about)
    return found


def _reads_back(kind: Kind, default: object) -> bool:
    if isinstance(kind, EmojiKind | LanguageKind):  # not worth loading their tables at every start
        return isinstance(default, str)
    try:
        return bool(kind.parse(kind.store(default), None) == default)
    except (BadValue, TypeError):
        return False
