"""Putting the host together from the operator's settings and the installed games."""

from random import Random

import structlog

from parlorbot import admin
from parlorbot.config import Config
from parlorbot.engine.engine import Engine
from parlorbot.engine.host import Host
from parlorbot.engine.plugins import Plugins
from parlorbot.engine.storage import open_database

log = structlog.get_logger()


def build_engine(config: Config, plugins: Plugins, random: Random | None = None) -> Engine:
    """Raises `CannotRun`. A game that can't be used is logged and left out."""

    def host_for(usable: Plugins) -> Host:
        return Host(config, usable, admin.BUILTINS, admin.welcome, random or Random())

    host_for(plugins)  # finds mistakes in the settings before any file is created
    working = open_database(config.database, plugins)
    for problem in working.problems:
        log.error("game not loaded", game=problem.name, cause=problem.cause)
    host = host_for(working)
    for problem in host.check_files():
        log.warning("file not loaded", game=problem.name, cause=problem.cause)
    return Engine(host)
