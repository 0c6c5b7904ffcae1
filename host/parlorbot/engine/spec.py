"""A spec is a loaded game: all that the engine knows of it, checked and frozen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from parlorbot.api import Permission, Settings
from parlorbot.commands.languages import LanguageKind
from parlorbot.commands.schedules import Schedule
from parlorbot.commands.settings import Setting
from parlorbot.commands.signatures import Command, Replies
from parlorbot.storage.migrating import Schema
from parlorbot.storage.model import Model

RESERVED_NAMES = frozenset({"games", "help", "host", "privacy"})
"""Version 1 kept these for itself. Any name that parlorbot has taken since yields to a plugin."""

Listener = Literal[
    "on_message", "on_edit", "on_delete", "on_webhook", "on_stop", "on_resume", "on_forget",
    "on_failure", "on_load", "on_enable", "on_settings", "gate", "topic", "echo",
]  # fmt: skip


@dataclass(frozen=True)
class NamedHandler:
    """This is a button's or a timer's handler. What is posted or stored knows it by name."""

    handler: Callable[..., None]
    name: str
    managers: bool = False
    replies: Replies = "public"
    raced: bool = False
    takes_result: bool = False
    schedule: Schedule | None = None


@dataclass(frozen=True, eq=False)
class GameSpec:
    """A game spec has what was given to `Game`, and what its decorators declared."""

    name: str
    title: str
    description: str = ""
    how_to_start: str = ""
    opener: str = ""
    rules: str = ""
    permissions: Mapping[Permission, str] = field(default_factory=dict)
    api_version: int = 1
    always_on: bool = False
    models: Sequence[type[Model]] = ()
    migrations: Path | None = None
    settings_class: type[Settings] = Settings
    all_settings: Mapping[str, Setting] = field(default_factory=dict)
    commands: Sequence[Command] = ()
    buttons: Mapping[str, NamedHandler] = field(default_factory=dict)
    timers: Mapping[str, NamedHandler] = field(default_factory=dict)
    """Each of these, like each button, is also listed under its former names."""
    listeners: Mapping[Listener, Sequence[Callable[..., Any]]] = field(default_factory=dict)
    catches_up: bool = False
    needs_text: bool = False
    offers: Sequence[object] = ()
    """These are the objects that it has given to `offer`, such as its boards."""
    package: str = "parlorbot"
    """This top-level package made it, and has its translations."""

    @property
    def settings(self) -> dict[str, Setting]:
        """These are the settings that a server may choose. The others are the operator's."""
        unfit = ("manager_role", "allowed_channels") if self.always_on else ()
        return {n: it for n, it in self.all_settings.items() if not (it.operator or n in unfit)}

    @cached_property
    def replays_moves(self) -> bool:
        """True if what was written while the bot was down may count, as chat or as a command."""
        return self.catches_up or any(each.catch_up for each in self.commands)

    @cached_property
    def reads_chat(self) -> bool:
        """True if it matters what members write in its channels, and not only that they do."""
        return self.needs_text or any(each.unprefixed for each in self.commands)

    @cached_property
    def language_setting(self) -> str | None:
        """This names the setting that says which language it is played in, if it has one."""
        kinds = ((n, getattr(it.kind, "inner", it.kind)) for n, it in self.settings.items())
        return next((name for name, kind in kinds if isinstance(kind, LanguageKind)), None)

    @cached_property
    def schedules(self) -> dict[str, Schedule]:
        return {name: it.schedule for name, it in self.timers.items() if it.schedule}

    @property
    def schema(self) -> Schema:
        return Schema(self.name, self.title, self.models, self.migrations)


HOST = GameSpec("host", "parlorbot")
"""This stands for the sender of what no game says."""
