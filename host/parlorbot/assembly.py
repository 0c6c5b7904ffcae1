"""Putting the host together from the operator's settings and the installed games."""

from random import Random

import structlog

from parlorbot import admin
from parlorbot.api.model import database
from parlorbot.config import Config
from parlorbot.engine.engine import Engine
from parlorbot.engine.host import Host, check_files, check_settings
from parlorbot.engine.plugins import Plugins
from parlorbot.engine.storage import open_database

log = structlog.get_logger()


def build_engine(config: Config, plugins: Plugins, random: Random | None = None) -> Engine:
    """Raises `CannotRun`. A game that can't be used is logged and left out."""
    check_settings(config, plugins)
    working = open_database(config.database, plugins)
    for problem in working.problems:
        log.error("game not loaded", game=problem.name, cause=problem.cause)
    for problem in check_files(config, working):
        working.problems.append(problem)
        log.warning("file not loaded", game=problem.name, cause=problem.cause)
    engine = Engine(Host(config, working, admin.BUILTINS, admin.welcome, random or Random()))
    database.close()  # the engine's own threads connect for themselves
    return engine
