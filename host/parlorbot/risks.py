"""This module finds what the operator should hear of, though the bot can run in spite of it."""

import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from parlorbot.engine.config import Config

# The fix for https://sqlite.org/wal.html#walresetbug, and the two older series that were given it.
_FIXED = (3, 51, 3)
_BACKPORTS = [(3, 44, 6), (3, 50, 7)]


def database_risks(config: Config) -> Iterator[str]:
    if not isinstance(database := config.database, Path):
        return
    if os.name != "nt" and PureWindowsPath(database.name).is_absolute():
        yield (
            f"{database.name} is a Windows path, so on this system it is just a file's name. "
            "Set database to a path such as data/parlorbot.db, and move that file there."
        )
    has_company = 0 < len(config.shard_ids) < (config.shard_count or 0)
    if has_company and _has_wal_reset_bug(version := sqlite3.sqlite_version_info):
        yield (
            f"SQLite {'.'.join(map(str, version))} has a rare fault, the WAL-reset bug, that can "
            f"corrupt {database} if the other shards' processes write to it too. Remove shard_ids "
            "and run one process, move to PostgreSQL with `parlorbot copy`, or use a Python that "
            "has SQLite 3.51.3 or later."
        )


def _has_wal_reset_bug(version: tuple[int, int, int]) -> bool:
    return version < next((it for it in _BACKPORTS if it[:2] == version[:2]), _FIXED)
