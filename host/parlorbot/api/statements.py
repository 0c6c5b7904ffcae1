"""SQL for the simplest queries, built once.

peewee takes ten times as long to build such a statement as the database takes to run it.
"""

import functools
from collections.abc import Iterable, Mapping
from typing import Any

import peewee

Table = type[peewee.Model]
Names = tuple[str, ...]

_PLAIN_FIELDS = (
    peewee.IntegerField,
    peewee.FloatField,
    peewee.BooleanField,
    peewee.TextField,
    peewee.CharField,
    peewee.ForeignKeyField,
)
_PLAIN_VALUES = frozenset({int, float, bool, str, type(None)})


def can_match(table: Table, values: Mapping[str, Any]) -> bool:
    """Whether `find` means just what peewee would, for these values."""
    return can_write(table, values) and bool(values) and None not in values.values()


def can_write(table: Table, values: Mapping[str, Any]) -> bool:
    plain = _PLAIN_VALUES.issuperset(map(type, values.values()))
    return plain and _is_plain(table) and values.keys() <= table._meta.fields.keys()


def find(table: Table, values: Mapping[str, Any]) -> Any:
    """The first row that has these values, or None."""
    db = _database(table)
    sql = _select(table, db, tuple(values))
    found = db.execute_sql(sql, _parameters(table, values, values)).fetchall()
    if not found:
        return None
    row = table(__no_default__=True)
    data = row.__data__ = dict(zip(table._meta.sorted_field_names, found[0], strict=True))
    for field in _converted(table):
        data[field.name] = field.python_value(data[field.name])
    return row


def insert(table: Table, values: Mapping[str, Any]) -> None:
    db = _database(table)
    sql, names = _insert(table, db, frozenset(values))
    db.execute_sql(sql, _parameters(table, names, values))


def update(table: Table, changed: Iterable[str], values: Mapping[str, Any]) -> int:
    """Of the row whose key is among `values`. Returns how many rows that was."""
    db = _database(table)
    sql, names = _update(table, db, frozenset(changed))
    return int(db.execute_sql(sql, _parameters(table, names, values)).rowcount)


@functools.cache
def key_names(table: Table) -> Names:
    return tuple(field.name for field in table._meta.get_primary_keys())


@functools.cache
def _is_plain(table: Table) -> bool:
    """A model that changes how peewee works gets peewee's own way."""
    methods = ("__init__", "select", "insert", "update")
    ours = table.__mro__[: table.__mro__.index(peewee.Model)]
    changed = any(name in vars(base) for base in ours for name in methods)
    fields = table._meta.sorted_fields
    plain = all(
        isinstance(each, _PLAIN_FIELDS) and type(each).to_value is peewee.Field.to_value
        for each in fields
    )
    return plain and not changed and bool(table._meta.primary_key)


@functools.cache
def _converted(table: Table) -> list[Any]:
    """The drivers give whole numbers and texts just as peewee would."""
    as_read = (peewee.AutoField, peewee.IntegerField, peewee.BigIntegerField, peewee.TextField)
    return [each for each in table._meta.sorted_fields if type(each) not in as_read]


def _database(table: Table) -> Any:
    return getattr(table._meta.database, "obj", table._meta.database)


def _parameters(table: Table, names: Iterable[str], values: Mapping[str, Any]) -> list[Any]:
    fields = table._meta.fields
    return [fields[name].db_value(values[name]) for name in names]


def _in_order(table: Table, names: frozenset[str]) -> Names:
    return tuple(name for name in table._meta.sorted_field_names if name in names)


def _blanks(table: Table, db: Any, names: Names) -> dict[Any, Any]:
    return {table._meta.fields[name]: peewee.SQL(db.param) for name in names}


def _matching(table: Table, db: Any, names: Names) -> list[Any]:
    return [field == blank for field, blank in _blanks(table, db, names).items()]


@functools.lru_cache(maxsize=1024)
def _select(table: Table, db: Any, names: Names) -> str:
    return f"{table.select().where(*_matching(table, db, names)).sql()[0]} LIMIT 1"


@functools.lru_cache(maxsize=1024)
def _insert(table: Table, db: Any, given: frozenset[str]) -> tuple[str, Names]:
    names = _in_order(table, given)
    return table.insert(_blanks(table, db, names)).sql()[0], names


@functools.lru_cache(maxsize=1024)
def _update(table: Table, db: Any, changed: frozenset[str]) -> tuple[str, Names]:
    names, keys = _in_order(table, changed), key_names(table)
    query = table.update(_blanks(table, db, names)).where(*_matching(table, db, keys))
    return query.sql()[0], (*names, *keys)
