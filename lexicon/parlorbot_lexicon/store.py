"""This module queries the read-only data file."""

import functools
import re
import sqlite3
import threading
import zlib
from pathlib import Path
from typing import Any

PATH = Path(__file__).parent / "data" / "words.sqlite"

_lock = threading.Lock()


def letters_key(word: str) -> int:
    """The same for all anagrams, and seldom for others. SQLite stores it in three bytes."""
    return zlib.crc32("".join(sorted(word)).encode()) >> 9


def query(sql: str, *values: object) -> list[Any]:
    with _lock:
        return _connection().execute(sql, values).fetchall()


@functools.cache
def _connection() -> sqlite3.Connection:
    # "immutable" needs no locks or journal, so it works from a read-only install.
    address = f"{PATH.as_uri()}?mode=ro&immutable=1"
    address = re.sub(r"^file://(?!/)", "file:////", address)  # SQLite's form of a Windows share
    connection = sqlite3.connect(address, uri=True, check_same_thread=False)
    connection.execute("PRAGMA cache_size = -256")  # in kB: the system caches the file anyway
    return connection
