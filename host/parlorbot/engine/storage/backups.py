"""Backing up an SQLite database, even while the bot runs, and putting a backup back."""

import sqlite3
import time
from contextlib import closing
from itertools import count
from pathlib import Path

from parlorbot.api.errors import CannotRun
from parlorbot.engine.storage.locks import ShardLock


def back_up(database: Path, target: Path | None = None, note: str = "") -> Path:
    """Write a checked copy to a new file: `target`, or a dated one in that folder."""
    if target is None or target.is_dir():
        target = _dated(target or database.parent / "backups", database.stem, note)
    if target.exists():
        raise CannotRun(f"{target} exists already. Choose another name, or give only a folder.")
    unfinished = target.with_name(f"{target.name}.unfinished")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        unfinished.unlink(missing_ok=True)
        unfinished.touch(mode=0o600)
        with closing(_read_only(database)) as source, closing(sqlite3.connect(unfinished)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = delete")  # one file, with nothing beside it
            _check(copy)
        return unfinished.replace(target)
    except (OSError, sqlite3.Error) as error:
        if unfinished.is_file():
            unfinished.unlink()
        raise CannotRun(
            f"{database} can't be backed up to {target} ({getattr(error, 'strerror', error)}). "
            "Check that the folder can be written to, and that its disk has room."
        ) from None


def restore(database: Path, backup: Path) -> Path | None:
    """Replace the database. Returns where the one that was there has been put."""
    if database.exists() and backup.exists() and backup.samefile(database):
        raise CannotRun(f"{backup} is the database itself. Name a backup of it.")
    incoming = database.with_name(f"{database.name}.incoming")
    with ShardLock(database):
        try:
            incoming.unlink(missing_ok=True)
            incoming.touch(mode=0o600)
            with closing(_read_only(backup)) as source, closing(sqlite3.connect(incoming)) as copy:
                source.backup(copy)
                _check(copy)
                # Discord has today's slash commands, so the bot must write them afresh.
                copy.execute("UPDATE host_commands SET digest = 'unknown'")
                copy.commit()
        except sqlite3.Error as error:
            incoming.unlink(missing_ok=True)
            raise CannotRun(
                f"{backup} is not a sound backup of parlorbot ({error}). Nothing was changed."
            ) from None
        # Moved, not copied, since it may be too damaged to read. Its log belongs with it.
        aside = _dated(database.parent / "backups", database.stem, "before-restoring")
        aside.parent.mkdir(exist_ok=True)
        for ending in ("", "-wal", "-shm"):
            if (old := Path(f"{database}{ending}")).exists():
                old.replace(f"{aside}{ending}")
        incoming.replace(database)
    return aside if aside.exists() else None


def _dated(folder: Path, stem: str, note: str) -> Path:
    name = "-".join(filter(None, [stem, time.strftime("%Y%m%d-%H%M%S", time.gmtime()), note]))
    candidates = (folder / f"{name}{f'-{n}' if n > 1 else ''}.db" for n in count(1))
    return next(each for each in candidates if not each.exists())


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _check(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it is damaged")
