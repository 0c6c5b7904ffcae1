"""This module catches a game that keeps its state in variables, which a restart would empty."""

import inspect
import sys
from collections import deque
from collections.abc import Mapping
from dataclasses import is_dataclass
from types import FunctionType
from typing import Any, cast

from parlorbot import Handlers, Model
from parlorbot.admin import GameSpec
from parlorbot_sandbox.parlor import Parlor

_DEEPEST = 6


class ModuleVariables:
    """This watches the globals of a game's package, its classes and its handlers' closures."""

    def __init__(self, game: GameSpec) -> None:
        named = [*game.commands, *game.buttons.values(), *game.timers.values()]
        listeners = [each for group in game.listeners.values() for each in group]
        handlers = [*(cast(Any, each).handler for each in named), *listeners]
        self._handlers = [each for each in handlers if _package(each.__module__) != "parlorbot"]
        self._modules = {each.__module__ for each in self._handlers}
        self._packages = {_package(each) for each in self._modules}
        self._seen = self._read()

    def check(self, parlor: Parlor, may_fill_caches: bool) -> None:
        """Fail if any has changed. One that was empty may fill once, with nobody's id in it."""
        before, self._seen = self._seen, self._read()
        ids = [parlor.server.id, *parlor.server.channels, *parlor.server.members]
        for name, value in self._seen.items():
            old = before.get(name)
            is_cache = may_fill_caches and not old and not any(str(it) in str(value) for it in ids)
            assert value == old or is_cache, (
                f"{name} changed during play, and a restart would lose that. "
                "Keep state in a table, and a cache in functools.cache."
            )

    def _read(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for name, module in list(sys.modules.items()):
            is_test = name.rpartition(".")[2].startswith(("test_", "conftest"))
            if name in self._modules or (_package(name) in self._packages and not is_test):
                found |= {
                    f"{name}.{key}": it for key, it in vars(module).items() if key[:2] != "__"
                }
        for each in self._handlers:
            found[f"the object that has {each.__name__}"] = getattr(each, "__self__", None)
            if isinstance(each, FunctionType):
                cells = inspect.getclosurevars(each).nonlocals
                found |= {f"{key}, which {each.__name__} uses,": it for key, it in cells.items()}
        return {name: self._contents(value, _DEEPEST) for name, value in found.items()}

    def _contents(self, value: Any, depth: int) -> Any:
        """Copy what a value holds. Code, tables and other libraries' objects count as None."""
        if isinstance(value, str | bytes | int | float) or value is None or not depth:
            return repr(value) if value and depth else None
        if isinstance(value, Mapping):
            return [(repr(key), self._contents(it, depth - 1)) for key, it in value.items()]
        if isinstance(value, list | tuple | set | frozenset | deque):
            return [self._contents(each, depth - 1) for each in value]
        cls = value if isinstance(value, type) else type(value)
        if _package(cls.__module__) not in self._packages or issubclass(cls, Model | Handlers):
            return repr(value) if is_dataclass(value) and cls is not value else None
        own = {key: it for key, it in getattr(value, "__dict__", {}).items() if key[:2] != "__"}
        return [pair for pair in self._contents(own, depth) if pair[1]]


def _package(module: str) -> str:
    return module.partition(".")[0]
