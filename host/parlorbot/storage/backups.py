"""This module backs up an SQLite database, even while the bot runs."""

import sqlite3
import time
from contextlib import closing
from itertools import count
from pathlib import Path

from parlorbot.api import CannotRun


def back_up(database: Path, target: Path | None = None, note: str = "") -> Path:
    """Write a checked copy to a new file: `target`, or a dated one in that folder."""
    if target is None or target.is_dir():
        target = backup_path(database, note, target)
    if target.exists():
        raise CannotRun(f"{target} exists already. Choose another name, or give only a folder.")
    unfinished = target.with_name(f"{target.name}.unfinished")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        copy_sqlite(database, unfinished)
        return unfinished.replace(target)
    except (OSError, sqlite3.Error) as error:
        if unfinished.is_file():
            unfinished.unlink()
        cause = getattr(error, "strerror", error)
        fix = "Check that the folder can be written to, and that its disk has room."
        if type(error) is sqlite3.DatabaseError:  # its subclasses are for all but damage
            fix = "Keep the backups that you have, and run `parlorbot doctor`."
        raise CannotRun(f"{database} can't be backed up to {target} ({cause}). {fix}") from None


def copy_sqlite(source: Path, target: Path) -> None:
    """Copy a database into one private file. Raises `sqlite3.Error` if it is damaged."""
    target.unlink(missing_ok=True)
    target.touch(mode=0o600)
    original = sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)
    with closing(original), closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = delete")  # one file, with nothing beside it
        if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")


def backup_path(database: Path, note: str = "", folder: Path | None = None) -> Path:
    """Choose a dated name that no backup has yet."""
    now = time.strftime("%Y%m%d-%H%M%S", time.gmtime())
    folder = folder or database.parent / "backups"
    name = "-".join(filter(None, [database.stem, now, note]))
    candidates = (folder / f"{name}{f'-{n}' if n > 1 else ''}.db" for n in count(1))
    return next(each for each in candidates if not each.exists())
