"""The database: connecting, migrating, sharing it between processes, and copying it."""

from contextlib import closing

from parlorbot.api.model import database
from parlorbot.config import Location
from parlorbot.engine.plugins import Plugins
from parlorbot.engine.storage.connection import connect, explaining_faults
from parlorbot.engine.storage.migrating import migrate


def open_database(location: Location, plugins: Plugins) -> Plugins:
    """Migrate the database and bind the models to it. Returns `plugins` less any that failed."""
    with explaining_faults(location), closing(connect(location)) as opened:
        database.initialize(opened)
        return migrate(opened, location, plugins)
