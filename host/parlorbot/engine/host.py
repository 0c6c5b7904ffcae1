"""What stays the same for a whole run: the operator's settings and the installed games."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from parlorbot.api.command import Command, Words
from parlorbot.api.context import Context
from parlorbot.api.errors import CannotRun
from parlorbot.api.game import Game
from parlorbot.api.kinds import BadValue
from parlorbot.api.settings import Settings
from parlorbot.config import Config, unknown
from parlorbot.engine.members import MemberBook
from parlorbot.engine.plugins import Plugins, Problem, explain
from parlorbot.engine.tables import TABLES
from parlorbot.engine.throttle import Throttle
from parlorbot.engine.watchdog import Watchdog

HOST = Game("host", title="parlorbot", description="The sender of what no game says.")


class Host:
    def __init__(
        self,
        config: Config,
        plugins: Plugins,
        builtins: Sequence[Game],
        welcome: Callable[[Context], None],
        random: Random,
    ) -> None:
        self.config = config
        self.games = {game.name: game for game in plugins.games}
        self.builtins = {game.name: game for game in builtins}
        self.everything = self.builtins | self.games
        self.models = [*(model for game in plugins.games for model in game.models), *TABLES]
        self.problems = plugins.problems
        self.welcome = welcome
        self.random = random
        self.members = MemberBook()
        self.throttle = Throttle(config.throttle)
        self.watchdog = Watchdog()
        self.counts: Counter[tuple[str, str]] = Counter()
        """For the metrics: what has happened, and of which kind."""
        self.bot_id = 0  # known once logged in
        self.slash_commands: dict[Words, tuple[Game, Command]] = {
            command.slash: (game, command)
            for game in self.everything.values()
            for command in game._declared.commands
        }
        self.default_settings = {
            name: _defaults(game, config) for name, game in self.everything.items()
        }

    def title(self, game_name: str) -> str:
        """Also for a game that has records here and is no longer installed."""
        return self.games[game_name].title if game_name in self.games else game_name


def check_settings(config: Config, plugins: Plugins) -> None:
    """Raises `CannotRun` for what is wrong with the settings that concern games."""
    known = [game.name for game in plugins.games] + [each.name for each in plugins.problems]
    for name in (*config.default_games, *config.games):
        if name not in known:
            where = "default_games" if name in config.default_games else f"[games.{name}]"
            raise CannotRun(f"In {where}, {unknown('installed game', name, known)}")
    for game in plugins.games:
        _defaults(game, config)


def check_files(config: Config, plugins: Plugins) -> list[Problem]:
    """What the games find wrong with the operator's files."""
    found = []
    for game in plugins.games:
        if handler := game._declared.listeners.get("on_load"):
            try:
                causes = list(handler(_defaults(game, config)) or ())
            except Exception as error:
                causes = [explain(error)]
            found += [Problem(game.name, str(cause)) for cause in causes]
    return found


def _defaults(game: Game, config: Config) -> Settings:
    declared = game._declared.all_settings
    values: dict[str, Any] = {}
    for name, text in config.games.get(game.name, {}).items():
        if name not in declared:
            raise CannotRun(f"In [games.{game.name}], {unknown('setting', name, declared)}")
        kind = declared[name].kind
        try:
            values[name] = kind.parse(text, None)
        except BadValue:
            raise CannotRun(
                f'In [games.{game.name}], {name} must be {kind.expected}, not "{text}".'
            ) from None
    chosen = replace(game.settings(), **values)
    values = {
        name: config.folder / path for name, path in vars(chosen).items() if isinstance(path, Path)
    }
    return replace(chosen, **values)
