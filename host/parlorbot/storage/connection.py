"""This module connects to SQLite or PostgreSQL, and says plainly why that failed."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import peewee

from parlorbot.api import CannotRun

LOCK_WAIT_SECONDS = 2
"""An event waits this long for another program's lock, and the events behind it wait too."""

_PRAGMAS = {
    "page_size": 1024,  # a move changes a few bytes in each of six pages, which are written whole
    # With WAL, "normal" loses nothing when the process dies, and spares a disk sync on every move.
    "journal_mode": "wal",
    "synchronous": "normal",
    "wal_autocheckpoint": 8000,
    "foreign_keys": 1,
    "cache_size": -512,  # in kB: the system caches the file anyway
    "secure_delete": 1,  # what is erased must not linger in the file's free space
}
# Without these, a server that vanishes from the network would be waited for for many minutes.
_PATIENCE: dict[str, Any] = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "tcp_user_timeout": 20_000,
}
_FIXES = {
    "not a database|malformed": "Restore it from a backup, or point the database setting at "
    "another file.",
    "locked|lock timeout": "Close the other program that is using it.",
    "password|role .* does not exist": "Check the user and password in the database setting.",
    "database .* does not exist": "Create it with createdb, or correct the database setting.",
    "permission denied for": "Make this user the owner of the database.",
}


@dataclass(frozen=True)
class PostgresUrl:
    """This is a PostgreSQL database's address, which shows itself without its password."""

    url: str = field(repr=False)

    def __str__(self) -> str:
        return "postgresql://" + self.url.partition("://")[2].rpartition("@")[2].partition("?")[0]

    def hide_password(self, text: str) -> str:
        found = re.findall(r"://[^:]*:(.+)@|password=([^&]+)", self.url)
        for piece in re.split(r"[@/]", "@".join(a or b for a, b in found)):
            text = text.replace(piece, "***") if piece else text
        return text


Location = Path | PostgresUrl


class _Postgres(peewee.PostgresqlDatabase):
    """This is peewee's PostgreSQL database, with a lock timeout and our own kind of connection."""

    def _connect(self) -> Any:
        from parlorbot.storage.round_trips import Connection  # it needs the optional driver

        return Connection(self._connect_driver)

    def _connect_driver(self) -> Any:
        opened = super()._connect()  # type: ignore[misc]
        opened.execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
        return opened


def connect(location: Location, shared: bool = False) -> peewee.Database:
    """Open a database. Each thread gets its own connection, unless PostgreSQL's is `shared`."""
    if isinstance(location, Path):
        location.parent.mkdir(parents=True, exist_ok=True)
        if not location.exists():
            location.touch(mode=0o600)  # it holds people's data
        return peewee.SqliteDatabase(
            str(location), pragmas=_PRAGMAS, lock_type="IMMEDIATE", timeout=LOCK_WAIT_SECONDS
        )
    if not find_spec("psycopg"):
        raise CannotRun(
            "PostgreSQL needs a driver. Install parlorbot with its extra: in a clone, "
            "`python bot.py install postgres`. On a panel, add psycopg[binary] to requirements.txt."
        )
    return _Postgres(location.url, thread_safe=not shared, prefer_psycopg3=True, **_PATIENCE)


def rows_changed(opened: peewee.Database) -> int:
    """Count the rows that this thread has changed, to tell whether a handler changed any."""
    return int(opened.connection().total_changes)


def empty_wal(opened: peewee.Database) -> bool:
    """Empty SQLite's write-ahead log, where erased rows linger. False if it is being read."""
    if not isinstance(opened, peewee.SqliteDatabase):
        return True
    opened.timeout = 0  # waiting for a backup to end would hold up every game
    try:
        return not opened.execute_sql("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        opened.timeout = LOCK_WAIT_SECONDS


@contextmanager
def explaining_faults(location: Location) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, peewee.DatabaseError, peewee.InterfaceError) as error:
        cause = str(error.strerror if isinstance(error, OSError) else error).partition("\n")[0]
        if isinstance(location, PostgresUrl):
            cause, verb = location.hide_password(cause), "used"
            fix = "Check that the server is running, and the database setting."
        else:
            verb = "written"
            fix = (
                "Let this user write to the file and its folder, free some disk space, "
                "or point the database setting at another file."
            )
        fix = next((each for sign, each in _FIXES.items() if re.search(sign, cause)), fix)
        raise CannotRun(f"The database {location} can't be {verb} ({cause}). {fix}") from None
