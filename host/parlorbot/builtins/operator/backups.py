"""These are the commands `parlorbot backup`, `restore` and `copy`."""

import os
from contextlib import suppress
from pathlib import Path

from parlorbot.admin import CannotRun, Program
from parlorbot.builtins.operator.copying import copy_to_postgres


def backup(program: Program, path: str | None) -> None:
    _require_existing(_sqlite_file(program, "Back it up with pg_dump."))
    if path and path.endswith(("/", os.sep)):
        with suppress(OSError):  # backing up explains it
            Path(path).mkdir(parents=True)
    print(f"Backed up to {program.database().back_up(Path(path) if path else None)}")


def restore(program: Program, path: Path) -> None:
    database = _sqlite_file(program, "Restore it with pg_restore.")
    if not path.is_file():
        raise CannotRun(f"There is no file {path}. Look in {database.parent / 'backups'}.")
    aside = program.database().restore(path)
    print(f"Restored {database} from {path}.")
    if aside:
        print(f"The database that was there is now {aside}.")


def copy(program: Program, url: str) -> None:
    _require_existing(database := _sqlite_file(program, "Point it at the SQLite file to copy."))
    rows = copy_to_postgres(program.database(), program.database(url))
    print(f"Copied {sum(rows.values()):,} rows in {len(rows)} tables, and every one matches.")
    print(f"Now set the database setting to that URL, and start the bot. {database} can go then.")


def _sqlite_file(program: Program, otherwise: str) -> Path:
    if not isinstance(database := program.config.database, Path):
        raise CannotRun(f"The database setting names PostgreSQL, at {database}. {otherwise}")
    return database


def _require_existing(database: Path) -> None:
    if not database.is_file():
        raise CannotRun(f"There is no database at {database}. Give the bot's own --settings.")
