"""This module puts the bot together from the operator's settings and the plugins, and runs it."""

import asyncio
import gc
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from random import Random

from parlorbot.api import CannotRun, describe_error, nearest, unknown_name
from parlorbot.discord.session import Service, serve
from parlorbot.engine import saying
from parlorbot.engine.clock import Clock
from parlorbot.engine.config import Config
from parlorbot.engine.engine import Engine
from parlorbot.engine.faults import log
from parlorbot.engine.host import Host
from parlorbot.engine.spec import GameSpec
from parlorbot.plugins import BUILTINS, Plugins, Problem
from parlorbot.storage.connection import Location, PostgresUrl, connect, explaining_faults
from parlorbot.storage.locks import EVERY_SHARD, Shard, ShardLock
from parlorbot.storage.migrating import migrate
from parlorbot.storage.model import database

_RENEW_SECONDS = 2
_OBJECTS_BETWEEN_COLLECTIONS = 5_000  # by default, a burst of moves is searched again and again


def check_settings(config: Config, plugins: Plugins) -> None:
    """Raise `CannotRun` for what is wrong with the settings that concern plugins."""
    for name in (each for each in config.disabled_plugins if each not in plugins.names):
        short = [it for it in plugins.names if not it.startswith(("parlorbot.", "parlorbot_"))]
        raise CannotRun(f"In disabled_plugins, {unknown_name('plugin', name, short)}")
    known = [game.name for game in plugins.specs()]
    missing = {*(each.name for each in plugins.problems), *config.disabled_plugins} - set(BUILTINS)
    for name in (*config.default_games, *config.games):
        # A plugin that is broken or switched off may have had games of any name.
        is_typo = not missing or (name not in missing and nearest(name, known, cutoff=0.75))
        if name not in known and is_typo:
            where = "default_games" if name in config.default_games else f"[games.{name}]"
            raise CannotRun(f"In {where}, {unknown_name('installed game', name, known)}")
    for game in plugins.specs():
        config.defaults_for(game)


def check_files(config: Config, games: Iterable[GameSpec]) -> Iterator[Problem]:
    """Ask the games what is wrong with the operator's files."""
    for game in games:
        for handler in game.listeners.get("on_load", ()):
            try:
                causes = list(handler(config.defaults_for(game)) or ())
            except Exception as error:
                causes = [describe_error(error)]
            yield from (Problem(game.name, str(cause)) for cause in causes)


def open_database(location: Location, plugins: Plugins) -> Plugins:
    """Migrate the database and bind the models to it. Returns `plugins` less any that failed."""
    with explaining_faults(location), closing(connect(location)) as opened:
        database.initialize(opened)
        failed = migrate(opened, location, [game.schema for game in plugins.specs()])
    return replace(
        plugins,
        games=[game for game in plugins.games if game.name not in failed],
        builtin_games=[game for game in plugins.builtin_games if game.name not in failed],
        problems=[*plugins.problems, *map(Problem._make, failed.items())],
    )


def build_engine(config: Config, plugins: Plugins, random: Random | None = None) -> Engine:
    """Make the engine, or raise `CannotRun`. What can't be used joins `plugins.problems`."""
    check_settings(config, plugins)
    working = open_database(config.database, plugins)
    specs = working.specs()
    for problem in working.problems:
        log.error("game not loaded", game=problem.name, cause=problem.cause)
    for problem in check_files(config, specs):
        working.problems.append(problem)
        log.warning("file not loaded", game=problem.name, cause=problem.cause)
    plugins.problems = working.problems
    say_name = ""
    if not config.message_content:
        specs.append(saying.tool(specs))
        say_name = specs[-1].name
    engine = Engine(Host(config, specs, plugins.greeters, random or Random(), say_name))
    database.close()  # the engine's own threads connect for themselves
    return engine


def run(
    config: Config,
    plugins: Plugins,
    token: str,
    services: Iterable[Service],
    clock: Clock,
) -> None:
    """Serve Discord until a signal or a service stops the bot."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    check_settings(config, plugins)  # before any file is created
    shards = [Shard(config.shard_count or 0, number) for number in config.shard_ids]
    advice = " To run several, give them one shard_count, and each its own shard_ids."
    with ShardLock(config.database, shards or [EVERY_SHARD], advice) as lock:

        async def keep_lock(bot: object) -> None:
            """Raise `CannotRun` if another process took the shards while PostgreSQL was away."""
            while isinstance(config.database, PostgresUrl):
                await asyncio.sleep(_RENEW_SECONDS)
                await asyncio.to_thread(lock.renew)

        engine = build_engine(config, plugins)
        gc.freeze()  # the code stays for good, so the collector need not look at it again
        asyncio.run(serve(engine, token, [keep_lock, *services], clock))
