"""This module compares a game's models with what its migrations build."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager

import peewee

from parlorbot.admin import Schema

# SQLite would store all of these as INTEGER or REAL, but PostgreSQL tells them apart.
_EXACT_TYPES = {"BIGINT": "BIGINT", "SMALLINT": "SMALLINT", "BOOL": "BOOLEAN", "DOUBLE": "DOUBLE"}


def differences(game: Schema) -> list[str]:
    """List where the migrations and the models disagree."""
    with migrated(game) as built, declared(game) as wanted:
        have, want = set(_facts(built)), set(_facts(wanted))
    return [f"Only the models have {fact}." for fact in sorted(want - have)] + [
        f"Only the migrations have {fact}." for fact in sorted(have - want)
    ]


@contextmanager
def migrated(game: Schema, exact_types: bool = False) -> Iterator[peewee.Database]:
    """Give a scratch database with the tables that the migrations build."""
    with _scratch(exact_types) as scratch:
        if game.migrations:
            game.runner(scratch).up()
        yield scratch


@contextmanager
def declared(game: Schema, exact_types: bool = False) -> Iterator[peewee.Database]:
    """Give a scratch database with the tables that the models describe."""
    with _scratch(exact_types) as scratch:
        with scratch.bind_ctx(list(game.models)):
            scratch.create_tables(list(game.models))
        yield scratch


def tables(opened: peewee.Database) -> set[str]:
    return {name for name in opened.get_tables() if not re.match(r"sqlite_|[^_]+_migration$", name)}


def _scratch(exact_types: bool) -> closing[peewee.SqliteDatabase]:
    types = _EXACT_TYPES if exact_types else {}
    return closing(peewee.SqliteDatabase(":memory:", field_types=types))


def _facts(opened: peewee.Database) -> Iterator[str]:
    for table in tables(opened):
        for column in opened.get_columns(table):
            traits = [column.data_type, *["null"] * column.null, *["key"] * column.primary_key]
            yield f"the column {table}.{column.name} ({', '.join(traits)})"
        for index in opened.get_indexes(table):
            kind = "unique index" if index.unique else "index"
            named = "" if index.name.startswith("sqlite_") else f" {index.name}"
            yield f"the {kind}{named} on {table} ({', '.join(map(str, index.columns))})"
        for key in opened.execute_sql(f'PRAGMA foreign_key_list("{table}")'):
            yield f"the foreign key {table}.{key[3]} to {key[2]}, on delete {key[6]}"
