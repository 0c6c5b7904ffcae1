"""Copying an SQLite database into PostgreSQL, whole or not at all."""

import hashlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import peewee

from parlorbot.api.errors import CannotRun
from parlorbot.config import PostgresUrl
from parlorbot.engine.ownership import Table, parents_first
from parlorbot.engine.plugins import Plugins
from parlorbot.engine.storage.connection import connect, explaining_faults
from parlorbot.engine.storage.locks import ShardLock
from parlorbot.engine.storage.migrating import migrate
from parlorbot.engine.tables import TABLES, ServerRow

_VALUES_IN_A_BATCH = 10_000


def copy_to_postgres(path: Path, url: PostgresUrl, plugins: Plugins) -> dict[str, int]:
    """Returns the number of rows in each table, all read back and compared."""
    tables = parents_first([*TABLES, *(model for game in plugins.games for model in game.models)])
    with (
        ShardLock(path),
        ShardLock(url),
        closing(connect(path)) as source,
        closing(connect(url)) as target,
    ):
        with explaining_faults(path):
            problems = migrate(source, path, plugins).problems
            _refuse_strangers(source, tables, plugins)
        with explaining_faults(url):
            if problems := problems or migrate(target, url, plugins).problems:
                raise CannotRun(f"Nothing was copied. {problems[0].name}: {problems[0].cause}")
            if ServerRow.select().exists(target):
                raise CannotRun(f"{url} is in use already. Copy into a new, empty database.")
            with target.atomic():
                for table in reversed(tables):
                    table.delete().execute(target)  # rows that migrations put there
                return {table._meta.table_name: _copy(table, source, target) for table in tables}


def _refuse_strangers(source: peewee.Database, tables: list[Table], plugins: Plugins) -> None:
    known = {table._meta.table_name for table in tables}
    known |= {f"{name}_migration" for name in ("host", *(game.name for game in plugins.games))}
    if others := [n for n in source.get_tables() if n not in known and not n.startswith("sqlite_")]:
        raise CannotRun(
            f"Nothing was copied, since no working game owns these tables: {', '.join(others)}. "
            "Install their game, or drop them."
        )


def _copy(table: Table, source: peewee.Database, target: peewee.Database) -> int:
    name, fields = table._meta.table_name, table._meta.sorted_fields
    for batch in peewee.chunked(_rows(table, source), _VALUES_IN_A_BATCH // len(fields)):
        table.insert_many(batch, fields).execute(target)
    if table._meta.auto_increment:
        [key] = table._meta.get_primary_keys()
        sequence = peewee.fn.pg_get_serial_sequence(f'"{name}"', key.column_name)
        following = peewee.fn.COALESCE(peewee.fn.MAX(key), 0) + 1
        table.select(peewee.fn.setval(sequence, following, False)).scalar(target)
    original = _summary(table, source)
    if _summary(table, target) != original:
        raise CannotRun(
            f"Nothing was copied, since PostgreSQL would change some values in {name}. "
            "Tell the author of its game."
        )
    return original[0]


def _rows(table: Table, opened: peewee.Database) -> Iterator[Any]:
    query = table.select().order_by(*table._meta.get_primary_keys()).tuples()
    for row in query.iterator(opened):
        yield tuple(bytes(each) if isinstance(each, memoryview) else each for each in row)


def _summary(table: Table, opened: peewee.Database) -> tuple[int, int]:
    """A count and a checksum that ignores order, in which the two databases differ."""
    rows = checksum = 0
    for row in _rows(table, opened):
        rows += 1
        checksum += int.from_bytes(hashlib.sha256(repr(row).encode()).digest())
    return rows, checksum
