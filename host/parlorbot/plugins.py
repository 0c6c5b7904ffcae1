"""This module finds the plugins and loads each on its own, so that a broken one stops no other."""

from argparse import ArgumentParser
from collections.abc import Awaitable, Callable, Collection, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from itertools import chain
from typing import Any, NamedTuple

import pluggy

from parlorbot.api import GameError, describe_error
from parlorbot.engine.host import Hook
from parlorbot.engine.spec import RESERVED_NAMES, GameSpec
from parlorbot.game import Game, check_complete, load_game
from parlorbot.hooks import PROJECT, Cli, Hooks

_IN_THE_HOST = ["operator", "authoring", "metrics", "games", "help", "privacy"]
_IN_THE_HOST += ["referee", "scoreboards", "site", "selftest"]
BUILTINS = {"playground": "parlorbot_sandbox.plugin"}
BUILTINS |= {name: f"parlorbot.builtins.{name}" for name in _IN_THE_HOST}
_RESERVED_COMMANDS = frozenset(
    {"run", "demo", "setup", "doctor", "games", "new", "migration", "backup", "restore", "copy"}
)
_NO_GAME = "{} needs a function register_game, marked @hookimpl, that returns a Game."


class Problem(NamedTuple):
    """A problem says why a plugin, a game or one of its files was not loaded."""

    name: str
    cause: str


@dataclass
class Plugins:
    """This is all that the plugins offer."""

    games: list[Game] = field(default_factory=list)
    builtin_games: list[Game] = field(default_factory=list)
    commands: dict[str, ArgumentParser] = field(default_factory=dict)
    services: list[Callable[[Any], Awaitable[None]]] = field(default_factory=list)
    greeters: list[Hook] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    packages: dict[str, str] = field(default_factory=dict)
    """This says where each plugin and game comes from, by name: "parlorbot 1.0"."""
    names: list[str] = field(default_factory=list)
    """These are the plugins that were found, also those that are switched off."""

    def specs(self) -> list[GameSpec]:
        """Load the games. A builtin gives up any name that another plugin's game has."""
        theirs = [load_game(game) for game in self.games]
        taken = {name for game in theirs for name in _top_level_names(game)}
        ours = [load_game(game) for game in self.builtin_games if game.name not in taken]
        free = [[it for it in game.commands if it.slash[0] not in taken] for game in ours]
        return [replace(game, commands=it) for game, it in zip(ours, free, strict=True)] + theirs


class Source(NamedTuple):
    """A source is where a plugin is loaded from."""

    name: str
    module: str
    load: Callable[[], object]
    package: str = "parlorbot"


def builtin_sources() -> list[Source]:
    return [Source(name, it, partial(import_module, it)) for name, it in BUILTINS.items()]


def discover(points: Iterable[EntryPoint] | None = None, disabled: Collection[str] = ()) -> Plugins:
    """Load the builtins, and the installed plugins or else `points`."""
    sources = builtin_sources()
    # The bundle and a game's own wheel may both name one module. That is one plugin, not a clash.
    installed = entry_points(group=PROJECT) if points is None else points
    for it in {each.value: each for each in installed}.values():
        package = f"{it.dist.name} {it.dist.version}" if it.dist else it.value
        sources.append(Source(it.name, it.value, it.load, package))
    by_name = {key.lower(): it for it in sources for key in (it.name, it.module)}  # builtins yield
    off = [by_name.get(name) for name in disabled]
    return replace(load_plugins(it for it in sources if it not in off), names=list(by_name))


def load_plugins(sources: Iterable[Source]) -> Plugins:
    """Register each plugin with the one manager, and settle who gets each name."""
    found, manager = Plugins(), pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(Hooks)
    games: list[tuple[Source, Game]] = []
    commands: list[tuple[Source, str, ArgumentParser]] = []
    for source in sources:
        found.packages[source.name], cli = source.package, Cli()
        try:
            manager.register(plugin := source.load(), source.module)
            manager.check_pending()
            given = _hook_of(manager, plugin, "register_game")()
            if not manager.get_hookcallers(plugin):
                given = [None]
            own = [(source, game) for each in given for game in _as_games(each, source.module)]
            _hook_of(manager, plugin, "register_cli")(cli=cli)
            found.services += [*chain(*_hook_of(manager, plugin, "register_services")())]
        except (Exception, SystemExit) as error:
            if manager.has_plugin(source.module):
                manager.unregister(name=source.module)
            found.problems.append(Problem(source.name, describe_error(error)))
        else:
            games += own
            commands += [(source, *each) for each in cli.commands.items()]
    for each in manager.hook.server_joined.get_hookimpls():
        found.greeters.append(_hook_of(manager, each.plugin, "server_joined"))

    claims = [(name, it.module) for it, game in games for name in _top_level_names(load_game(game))]
    for source, game in sorted(games, key=lambda each: each[1].name):
        with _noting_problem(found, game.name, source):
            for name in sorted(_top_level_names(load_game(game))):
                _check_claim(name, source, claims, RESERVED_NAMES)
            is_builtin = source.module in BUILTINS.values()
            (found.builtin_games if is_builtin else found.games).append(game)
    claims = [(name, source.module) for source, name, _ in commands]
    for source, name, parser in commands:  # builtins come first, and so yield
        with _noting_problem(found, f"command {name}", source):
            _check_claim(name, source, claims, _RESERVED_COMMANDS)
            found.commands[name] = parser
    return found


def _hook_of(manager: pluggy.PluginManager, plugin: object, name: str) -> pluggy.HookCaller:
    """Get a hook that calls one plugin alone, so that its failure is its own."""
    return manager.subset_hook_caller(name, manager.get_plugins() - {plugin})


@contextmanager
def _noting_problem(found: Plugins, name: str, source: Source) -> Iterator[None]:
    found.packages[name] = source.package
    try:
        yield
    except GameError as error:
        found.problems.append(Problem(name, str(error)))


def _as_games(given: object, module: str) -> Sequence[Game]:
    games: Any = given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(each, Game) for each in games):
        raise GameError(_NO_GAME.format(module))
    for game in games:
        check_complete(game)
    return list(games)


def _top_level_names(game: GameSpec) -> set[str]:
    return {game.name, *(command.slash[0] for command in game.commands)}


def _check_claim(
    name: str, by: Source, claims: list[tuple[str, str]], reserved: Container[str]
) -> None:
    """Raise `GameError` unless the plugin may have the name, given all `(name, module)` claims."""
    modules = [module for claimed, module in claims if claimed == name]
    others = sorted(each for each in modules if each not in BUILTINS.values())
    if by.module not in others:
        return
    # Switching a builtin off frees its names for a replacement. The core's own are never free.
    if name in reserved and (name in ("host", "run") or len(others) < len(modules)):
        raise GameError(f'The name "{name}" belongs to parlorbot itself. Choose another.')
    if len(others) > 1:
        # Letting either win would depend on load order, and could hand it the other's data.
        both = " and ".join(others)
        raise GameError(f'{both} both claim the name "{name}", so neither runs. Uninstall one.')
