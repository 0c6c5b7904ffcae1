"""These locks keep two processes from serving one shard, or migrating at once.

The system or the database server holds the locks, so a process that dies leaves none behind.
"""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Self

import peewee
from filelock import BaseFileLock, FileLock, Timeout

from parlorbot.api import CannotRun
from parlorbot.storage.connection import Location, PostgresUrl, connect, explaining_faults

MOST_SHARDS = 100_000
_OURS = 0x7061726C  # "parl", to keep clear of other programs' advisory locks


class Shard(NamedTuple):
    """A shard is one of the `total` parts into which Discord divides a bot's servers."""

    total: int
    number: int

    def overlaps(self, other: "Shard") -> bool:
        return self.total != other.total or self.number == other.number


EVERY_SHARD = Shard(0, 0)


class ShardLock:
    """This holds some shards for its `with` block. It raises `CannotRun` if it can't have them."""

    def __init__(
        self, location: Location, shards: Sequence[Shard] = (EVERY_SHARD,), advice: str = ""
    ) -> None:
        self._advice = advice
        self._location = location
        self._shards = shards
        self._locks: _FileLocks | _AdvisoryLocks | None = None
        self._name = f"parlorbot {secrets.token_hex(8)}"

    def __enter__(self) -> Self:
        with explaining_faults(self._location):
            self._acquire()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._locks:
            self._locks.close()

    def renew(self) -> None:
        """Take PostgreSQL's locks again after losing the connection, since they go with it."""
        if isinstance(self._locks, _AdvisoryLocks) and not self._locks.are_held():
            with suppress(peewee.OperationalError, peewee.InterfaceError):  # it is still away
                self._locks.close()
                self._acquire()

    def _acquire(self) -> None:
        where = self._location
        with one_at_a_time(where):
            locks = self._locks = (
                _FileLocks(where) if isinstance(where, Path) else _AdvisoryLocks(where, self._name)
            )
            if any(ours.overlaps(theirs) for theirs in locks.taken() for ours in self._shards):
                locks.close()
                raise CannotRun(
                    f"Another parlorbot is already running on the database {where}. Stop it first."
                    + self._advice
                )
            for shard in self._shards:
                locks.take(shard)


@contextmanager
def one_at_a_time(location: Location) -> Iterator[None]:
    """Wait for any other process that is starting on this database."""
    if isinstance(location, Path):
        with FileLock(_folder(location) / "starting"):
            yield
    else:
        with closing(connect(location)) as gate:
            gate.execute_sql("SET lock_timeout = 0")
            gate.execute_sql("SELECT pg_advisory_lock(%s, 0)", [_OURS - 1])
            yield


def _folder(database: Path) -> Path:
    folder = Path(f"{database.resolve()}.locks")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


class _FileLocks:
    """These locks are files beside an SQLite database."""

    def __init__(self, database: Path) -> None:
        self._folder = _folder(database)
        self._held: list[BaseFileLock] = []

    def taken(self) -> list[Shard]:
        found = []
        for path in self._folder.glob("shard-*-*"):
            try:
                with FileLock(path, blocking=False):
                    pass
            except Timeout:
                found.append(Shard(*map(int, path.name.split("-")[1:])))
        return found

    def take(self, shard: Shard) -> None:
        self._held.append(FileLock(self._folder / f"shard-{shard.total}-{shard.number}"))
        self._held[-1].acquire()

    def close(self) -> None:
        for lock in self._held:
            lock.release()


class _AdvisoryLocks:
    """These locks are held by the PostgreSQL server."""

    def __init__(self, url: PostgresUrl, name: str) -> None:
        self._db = connect(url, shared=True)
        # The server may not have noticed yet that this process's last connection is dead.
        self._db.execute_sql(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = %s",
            [name],
        )
        self._db.execute_sql("SELECT set_config('application_name', %s, false)", [name])
        # So that the server soon frees the shards of a machine that has lost power.
        self._db.execute_sql("SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 5")
        self._name = name
        self._held: list[Shard] = []

    def taken(self) -> list[Shard]:
        return self._locks_where("application_name IS DISTINCT FROM %s", self._name)

    def take(self, shard: Shard) -> None:
        self._db.execute_sql("SELECT pg_advisory_lock(%s, %s)", [_OURS + shard.total, shard.number])
        self._held.append(shard)

    def are_held(self) -> bool:
        try:
            ours = self._locks_where("pid = pg_backend_pid()")
        except (peewee.OperationalError, peewee.InterfaceError):
            return False
        return bool(self._held) and set(self._held) == set(ours)

    def close(self) -> None:
        self._db.close()

    def _locks_where(self, condition: str, *values: str) -> list[Shard]:
        rows = self._db.execute_sql(
            "SELECT classid::bigint - %s, objid::bigint FROM pg_locks JOIN pg_stat_activity USING "
            "(pid) WHERE locktype = 'advisory' AND objsubid = 2 AND datname = current_database() "
            f"AND {condition}",
            [_OURS, *values],
        )
        return [Shard(*row) for row in rows if 0 <= row[0] <= MOST_SHARDS]
