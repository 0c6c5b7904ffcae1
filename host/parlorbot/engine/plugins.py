"""Finding the installed games, each on its own, so that a broken one stops no other."""

import traceback
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.metadata import EntryPoint, entry_points
from typing import get_args, get_origin

import pluggy

from parlorbot.api.annotations import hints_of
from parlorbot.api.context import Context
from parlorbot.api.errors import GameError
from parlorbot.api.game import Game
from parlorbot.api.hooks import PROJECT, Hooks
from parlorbot.api.model import Model

RESERVED_NAMES = frozenset({"games", "help", "host", "privacy"})


@dataclass(frozen=True)
class Problem:
    """Why a game is not running."""

    name: str
    cause: str


@dataclass
class Plugins:
    games: list[Game] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    packages: dict[str, str] = field(default_factory=dict)
    """Where each game or problem comes from, by name: "parlorbot 1.0"."""


def discover(points: Iterable[EntryPoint] | None = None) -> Plugins:
    if points is None:
        points = entry_points(group=PROJECT)
    found = Plugins()
    sources: dict[Game, EntryPoint] = {}
    # The bundle and a game's own wheel may both name one module. That is one plugin, not a clash.
    for point in {each.value: each for each in points}.values():
        package = f"{point.dist.name} {point.dist.version}" if point.dist else point.value
        try:
            game = _load(point)
        except (Exception, SystemExit) as error:
            found.problems.append(Problem(point.name, explain(error)))
            found.packages[point.name] = package
        else:
            sources[game], found.packages[game.name] = point, package

    claimants: dict[str, list[Game]] = defaultdict(list)
    for game in sources:
        for name in _top_level_names(game):
            claimants[name].append(game)
    for game in sorted(sources, key=lambda each: each.name):
        if cause := _clash(game, claimants, sources):
            found.problems.append(Problem(game.name, cause))
        else:
            found.games.append(game)
    return found


def explain(error: BaseException) -> str:
    """One line for the operator, with the place for the game's author."""
    if isinstance(error, GameError | pluggy.PluginValidationError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    in_a_file = not place.filename.startswith("<")
    where = f" ({place.filename}, line {place.lineno})" if in_a_file else ""
    return f"{type(error).__name__}: {error}{where}"


def _load(point: EntryPoint) -> Game:
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(Hooks)
    manager.register(point.load(), point.name)
    manager.check_pending()
    games = manager.hook.register_game()
    if len(games) != 1 or not isinstance(games[0], Game):
        raise GameError(
            f"{point.value} needs a function register_game, marked @hookimpl, that returns a Game."
        )
    _check_whole(games[0])
    return games[0]


def _check_whole(game: Game) -> None:
    """What can be told only once the whole plugin has been read."""
    listed = {each._meta.table_name for each in game.models}
    for model in _subclasses(Model):
        if (
            model._meta.table_name.startswith(f"{game.name}_")
            and model._meta.table_name not in listed
        ):
            raise GameError(f"Add {model.__name__} to the Game's `models`.")
    for command in game._declared.commands:
        context = next(iter(hints_of(command.handler).values()), None)
        for wanted in get_args(context) if get_origin(context) is Context else ():
            if isinstance(wanted, type) and not issubclass(game.settings, wanted):
                raise GameError(f"Give the Game its settings: `settings={wanted.__name__}`.")


def _subclasses(model: type[Model]) -> Iterator[type[Model]]:
    for each in model.__subclasses__():
        yield each
        yield from _subclasses(each)


def _top_level_names(game: Game) -> list[str]:
    return sorted({game.name, *(command.slash[0] for command in game._declared.commands)})


def _clash(
    game: Game, claimants: dict[str, list[Game]], sources: dict[Game, EntryPoint]
) -> str | None:
    for name in _top_level_names(game):
        if name in RESERVED_NAMES:
            return f'The name "{name}" belongs to parlorbot itself. Choose another.'
        if len(claimants[name]) > 1:
            # Letting either win would depend on load order, and could hand it the other's data.
            modules = " and ".join(sorted(sources[each].value for each in claimants[name]))
            return f'{modules} both claim the name "{name}", so neither runs. Uninstall one.'
    return None
