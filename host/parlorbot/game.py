"""An author describes a game with `Game`, and the host loads that as a `GameSpec`."""

import inspect
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args, get_origin

from parlorbot.api import Context, GameError, Permission, Settings
from parlorbot.commands.annotations import hints_of
from parlorbot.commands.settings import read_settings
from parlorbot.commands.signatures import read_description
from parlorbot.engine.catalogues import package_of
from parlorbot.engine.spec import GameSpec
from parlorbot.handlers import Handlers
from parlorbot.storage.model import Model

API_VERSION = 1


class Game(Handlers):
    """Describe a game, then give it handlers with the decorators that it has from `Handlers`.

    Args:
        name: its slash command, its key in settings and the prefix of its tables. It has 2 to
            20 lower-case letters or digits.
        title: what people call it.
        description: one line for lists.
        how_to_start: said to whoever enables it.
        opener: the command, with any arguments, that starts play in a channel. The playground
            and `check_game` use it.
        rules: shown by `/help`.
        settings: its `Settings` subclass.
        models: its tables.
        migrations: the folder of scripts that create and change those tables.
        permissions: what the bot needs beyond reading and writing, each with "to …".
        always_on: it is a tool that every server has, like `/help`, and no server switches it.
        api_version: the version of this API that the game was written for.
    """

    def __init__(
        self,
        name: str,
        *,
        title: str,
        description: str,
        how_to_start: str = "",
        opener: str = "",
        rules: str = "",
        settings: type[Settings] = Settings,
        models: Sequence[type[Model]] = (),
        migrations: Path | None = None,
        permissions: Mapping[Permission, str] | None = None,
        always_on: bool = False,
        api_version: int = 1,
    ) -> None:
        super().__init__()
        if api_version > API_VERSION:
            raise GameError(
                f"{name} needs version {api_version} of the game API, and this parlorbot has "
                f"version {API_VERSION}. Upgrade parlorbot."
            )
        if not re.fullmatch(r"[a-z][a-z0-9]{1,19}", name):
            rule = "Use 2 to 20 lower-case letters or digits, starting with a letter."
            raise GameError(f"{name!r} can't name a game. {rule}")
        _check_storage(name, models, migrations)
        self.name = self._name = name
        self.title = read_description(title, "A game's title")
        self.description = read_description(description, "A game's description")
        self.how_to_start, self.opener, self.rules = how_to_start, opener, rules
        self.settings, self._settings = settings, read_settings(settings)
        self.models, self.migrations = tuple(models), migrations
        self.permissions = dict(permissions or {})
        self.always_on, self.api_version = always_on, api_version
        frame: Any = inspect.currentframe()
        self._package = package_of(frame.f_back.f_globals.get("__name__", ""))


def load_game(game: Game) -> GameSpec:
    """Freeze what a game has declared."""
    described = {key: value for key, value in vars(game).items() if key in GameSpec.__annotations__}
    return GameSpec(
        **described,
        package=game._package,
        settings_class=game.settings,
        all_settings=game._settings,
        commands=tuple(game._commands),
        buttons=dict(game._buttons),
        timers=dict(game._timers),
        listeners=dict(game._listeners),
        catches_up=game._catches_up,
        needs_text=game._needs_text,
        offers=tuple(game._offers),
    )


def check_complete(game: Game) -> None:
    """Raise `GameError` for an omission, which shows only once the whole plugin has been read."""
    if "gate" in game._listeners and not game.always_on:
        raise GameError("Only a tool can have a gate. Give the Game `always_on=True`.")
    listed = {each._meta.table_name for each in game.models}
    handlers = [each.handler for each in game._commands]
    packages = {each.__module__.partition(".")[0] for each in (*game.models, *handlers)}
    for model in _leaf_models(Model):
        table, package = model._meta.table_name, model.__module__.partition(".")[0]
        is_ours = table.startswith(f"{game.name}_") and package in (packages or {package})
        if is_ours and table not in listed:
            raise GameError(f"Add {model.__name__} to the Game's `models`.")
    for handler in handlers:
        context = next(iter(hints_of(handler).values()), None)
        for wanted in get_args(context) if get_origin(context) is Context else ():
            if isinstance(wanted, type) and not issubclass(game.settings, wanted):
                raise GameError(f"Give the Game its settings: `settings={wanted.__name__}`.")


def _leaf_models(base: type[Model]) -> Iterator[type[Model]]:
    """Find the models that none inherits from. One that has subclasses may be only their base."""
    for each in base.__subclasses__():
        yield from _leaf_models(each) if each.__subclasses__() else [each]


def _check_storage(name: str, models: Sequence[type[Model]], migrations: Path | None) -> None:
    for model in models:
        if not model._meta.table_name.startswith(f"{name}_"):
            fix = f'`class Meta: table_name = "{name}_{model._meta.table_name}"`'
            raise GameError(f"Games share a database, so give {model.__name__} {fix}.")
    if (models or migrations) and not (migrations and Path(migrations).is_dir()):
        fix = '`migrations=Path(__file__).parent / "migrations"`'
        raise GameError(f"{name} needs a folder of migrations: {fix}.")
