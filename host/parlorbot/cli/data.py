"""`parlorbot backup`, `restore` and `copy`."""

import os
from contextlib import suppress
from pathlib import Path

from parlorbot.api.errors import CannotRun
from parlorbot.api.kinds import BadValue
from parlorbot.config import PostgresUrl, load_config, load_environment, read_location
from parlorbot.engine.plugins import discover
from parlorbot.engine.storage import backups
from parlorbot.engine.storage.connection import explaining_faults
from parlorbot.engine.storage.copying import copy_to_postgres
from parlorbot.logs import configure_logging


def backup(settings: Path | None, path: str | None) -> None:
    database = _existing(_sqlite_file(settings, "Back it up with pg_dump."))
    if path and path.endswith(("/", os.sep)):
        with suppress(OSError):  # backing up explains it
            Path(path).mkdir(parents=True)
    print(f"Backed up to {backups.back_up(database, Path(path) if path else None)}")


def restore(settings: Path | None, path: Path) -> None:
    database = _sqlite_file(settings, "Restore it with pg_restore.")
    if not path.is_file():
        raise CannotRun(f"There is no file {path}. Look in {database.parent / 'backups'}.")
    with explaining_faults(database):
        aside = backups.restore(database, path)
    print(f"Restored {database} from {path}.")
    if aside:
        print(f"The database that was there is now {aside}.")


def copy(settings: Path | None, url: str) -> None:
    database = _existing(_sqlite_file(settings, "Point it at the SQLite file to copy."))
    try:
        target = read_location(url)
    except BadValue:
        target = None
    if not isinstance(target, PostgresUrl):
        raise CannotRun("Give the new database as a URL: postgresql://user@host/name.")
    configure_logging("warning")
    rows = copy_to_postgres(database, target, discover())
    print(f"Copied {sum(rows.values()):,} rows in {len(rows)} tables, and every one matches.")
    print(f"Now set the database setting to that URL, and start the bot. {database} can go then.")


def _sqlite_file(settings: Path | None, otherwise: str) -> Path:
    database = load_config(settings, load_environment(settings, os.environ)).database
    if not isinstance(database, Path):
        raise CannotRun(f"The database setting names PostgreSQL, at {database}. {otherwise}")
    return database


def _existing(database: Path) -> Path:
    if not database.is_file():
        raise CannotRun(f"There is no database at {database}. Give the bot's own --settings.")
    return database
