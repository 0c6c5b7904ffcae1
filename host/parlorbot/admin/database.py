"""This module lets a program command work on a whole database."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import cast

import peewee

from parlorbot.api import CannotRun
from parlorbot.storage import migrating
from parlorbot.storage.backups import back_up, backup_path, copy_sqlite
from parlorbot.storage.connection import Location, connect, explaining_faults
from parlorbot.storage.locks import ShardLock
from parlorbot.storage.migrating import HOST_SCHEMA, Schema
from parlorbot.storage.peewee_internals import parents_first


class DatabaseTools:
    """These tools work on one database, whose `location` is a `Path` if it is an SQLite file."""

    def __init__(self, location: Location, games: Sequence[Schema]) -> None:
        self.location, self._games = location, games
        self.explaining_faults = partial(explaining_faults, location)
        """In this `with` block, a fault of the database or its file becomes `CannotRun`."""
        self.schemas = (HOST_SCHEMA, *games)
        """These are the host's tables and then each game's, as `Schema`s."""
        self.models = parents_first(model for each in self.schemas for model in each.models)
        """These are all the tables, each before any that refers to it."""

    @contextmanager
    def open(self, exclusive: bool = False) -> Iterator[peewee.Database]:
        """Connect, and explain any fault as `CannotRun`. `exclusive` keeps the bot out."""
        lock = ShardLock(self.location) if exclusive else nullcontext()
        with explaining_faults(self.location), lock, closing(connect(self.location)) as opened:
            yield opened

    def pending(self, opened: peewee.Database) -> list[str]:
        """List the migrations that have yet to run."""
        return migrating.pending(opened, self.location, self._games)

    def migrate(self, opened: peewee.Database) -> dict[str, str]:
        """Run them. Returns why each game that can't be played can't, by its name."""
        return migrating.migrate(opened, self.location, self._games)

    def back_up(self, target: Path | None = None) -> Path:
        """Write a checked copy of an SQLite database to a new file, or into a folder."""
        return back_up(cast(Path, self.location), target)

    def restore(self, backup: Path) -> Path | None:
        """Replace an SQLite database. Returns where the one that was there has been put."""
        database = cast(Path, self.location)
        if database.exists() and backup.exists() and backup.samefile(database):
            raise CannotRun(f"{backup} is the database itself. Name a backup of it.")
        incoming = database.with_name(f"{database.name}.incoming")
        with self.explaining_faults(), ShardLock(database):
            try:
                copy_sqlite(backup, incoming)
                with closing(sqlite3.connect(incoming)) as copy, copy:
                    # Discord has today's slash commands, so the bot must write them afresh.
                    copy.execute("UPDATE host_commands SET digest = 'unknown'")
            except sqlite3.Error as error:
                incoming.unlink(missing_ok=True)
                raise CannotRun(
                    f"{backup} is not a sound backup of parlorbot ({error}). Nothing was changed."
                ) from None
            # Moved, not copied, since it may be too damaged to read. Its log belongs with it.
            aside = backup_path(database, "before-restoring")
            aside.parent.mkdir(exist_ok=True)
            for ending in ("", "-wal", "-shm"):
                if (old := Path(f"{database}{ending}")).exists():
                    old.replace(f"{aside}{ending}")
            incoming.replace(database)
        return aside if aside.exists() else None
