"""This module copies an SQLite database into PostgreSQL, whole or not at all."""

import hashlib
from collections.abc import Iterator
from typing import Any

import peewee

from parlorbot import Model, ServerField
from parlorbot.admin import CannotRun, DatabaseTools

Table = type[Model]

_VALUES_IN_A_BATCH = 10_000


def copy_to_postgres(old: DatabaseTools, new: DatabaseTools) -> dict[str, int]:
    """Copy every table. Returns the number of rows in each, all read back and compared."""
    with old.open(exclusive=True) as source:
        problems = old.migrate(source)
        _refuse_unknown_tables(source, old)
        with new.open(exclusive=True) as target:
            for name, cause in (problems or new.migrate(target)).items():
                raise CannotRun(f"Nothing was copied. {name}: {cause}")
            if any(_holds_a_server(table, target) for table in new.models):
                raise CannotRun(
                    f"{new.location} is in use already. Copy into a new, empty database."
                )
            with target.atomic():
                for table in reversed(new.models):
                    table.delete().execute(target)  # rows that migrations put there
                return {it._meta.table_name: _copy(it, source, target) for it in new.models}


def _holds_a_server(table: Table, opened: peewee.Database) -> bool:
    is_by_server = any(isinstance(each, ServerField) for each in table._meta.sorted_fields)
    return is_by_server and bool(table.select().exists(opened))


def _refuse_unknown_tables(source: peewee.Database, old: DatabaseTools) -> None:
    known = {table._meta.table_name for table in old.models}
    known |= {f"{each.name}_migration" for each in old.schemas}
    if others := [n for n in source.get_tables() if n not in known and not n.startswith("sqlite_")]:
        raise CannotRun(
            f"Nothing was copied, since no working game owns these tables: {', '.join(others)}. "
            "Install or switch on their game, or drop them."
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
    """Get a count and a checksum that ignores order, in which the two databases differ."""
    rows = checksum = 0
    for row in _rows(table, opened):
        rows += 1
        checksum += int.from_bytes(hashlib.sha256(repr(row).encode()).digest())
    return rows, checksum
