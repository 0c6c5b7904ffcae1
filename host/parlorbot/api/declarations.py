"""What a game's decorators collect. The engine reads this; games have no need to."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from parlorbot.api.command import Command, Replies
from parlorbot.api.settings import Setting

Listener = Literal[
    "on_message",
    "on_edit",
    "on_delete",
    "on_stop",
    "on_resume",
    "on_forget",
    "on_failure",
    "on_load",
    "topic",
]


@dataclass(frozen=True)
class ButtonHandler:
    handler: Callable[..., None]
    managers: bool
    replies: Replies


@dataclass(frozen=True)
class TimerHandler:
    handler: Callable[..., None]
    raced: bool


@dataclass
class Declarations:
    all_settings: dict[str, Setting]
    commands: list[Command] = field(default_factory=list)
    buttons: dict[str, ButtonHandler] = field(default_factory=dict)
    timers: dict[str, TimerHandler] = field(default_factory=dict)
    listeners: dict[Listener, Callable[..., Any]] = field(default_factory=dict)
    catches_up: bool = False

    @property
    def settings(self) -> dict[str, Setting]:
        """Those that a server may choose."""
        return {name: each for name, each in self.all_settings.items() if not each.is_operators}
