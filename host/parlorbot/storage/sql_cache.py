"""This module builds the SQL of a table's simplest queries once, and reuses it.

peewee takes ten times as long to build such a statement as the database takes to run it.
"""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

import peewee
from peewee import BooleanField, CharField, FloatField, ForeignKeyField, IntegerField, TextField

from parlorbot.api import GameError
from parlorbot.storage.peewee_internals import loaded_row

M = TypeVar("M", bound=peewee.Model)

_PLAIN_FIELDS = (IntegerField, FloatField, BooleanField, TextField, CharField, ForeignKeyField)
# What the drivers give and take for these just as peewee would.
_NATIVE_TYPES: dict[type, type] = {peewee.DoubleField: float, TextField: str}
_NATIVE_TYPES |= dict.fromkeys([peewee.AutoField, peewee.BigIntegerField, IntegerField], int)
_PLAIN_VALUES = frozenset({int, float, bool, str, type(None)})


class IdField(peewee.BigIntegerField):
    """This column holds one of Discord's ids, and refuses the thing itself."""

    def db_value(self, value: Any) -> Any:
        if hasattr(value, "id"):
            raise GameError(f"{self.name} holds an id, so give it the `.id`, not the whole thing.")
        return super().db_value(value)


class _Statement(NamedTuple):
    """A statement is SQL with blanks to fill from a row's values."""

    sql: str
    blanks: list[tuple[str, type | None, Callable[[Any], Any]]]
    """Each has the column that fills it, its native type, and how to convert any other."""


class Statements(Generic[M]):
    """These are one table's cached statements on one database."""

    def __init__(self, table: type[M], db: peewee.Database) -> None:
        self._table = table
        self._db = db
        self._fields = {field.name: field for field in table._meta.sorted_fields}
        self._converted = [f for f in self._fields.values() if not _native_type(f)]
        self._built: dict[tuple[str, object], _Statement] = {}
        self._is_plain = _is_plain(table)
        keys = table._meta.get_primary_keys() if self._is_plain else ()
        self.keys = tuple(key.name for key in keys)

    def can_write(self, values: Mapping[str, Any]) -> bool:
        """True if these statements mean just what peewee's own would."""
        return self._is_plain and _PLAIN_VALUES.issuperset(map(type, values.values()))

    def can_find(self, values: Mapping[str, Any]) -> bool:
        are_columns = bool(values) and values.keys() <= self._fields.keys()
        return are_columns and self.can_write(values) and None not in values.values()

    def find(self, values: Mapping[str, Any]) -> M | None:
        """Find the first row that has these values, or None."""
        found = self._run("select", tuple(values), values).fetchall()
        if not found:
            return None
        data = dict(zip(self._fields, found[0], strict=True))
        for field in self._converted:
            data[field.name] = field.python_value(data[field.name])
        return loaded_row(self._table, data)

    def insert(self, values: Mapping[str, Any]) -> None:
        self._run("insert", frozenset(values), values)

    def update(self, changed: Iterable[str], values: Mapping[str, Any]) -> int:
        """Update the row whose key is among `values`. Returns how many rows that was."""
        return int(self._run("update", frozenset(changed), values).rowcount)

    def _run(self, verb: str, names: Iterable[str], values: Mapping[str, Any]) -> Any:
        statement = self._built.get((verb, names))
        if statement is None:
            statement = self._built[verb, names] = self._build(verb, set(names))
        parameters = [
            value if type(value := values[name]) is native else convert(value)
            for name, native, convert in statement.blanks
        ]
        return self._db.execute_sql(statement.sql, parameters)

    def _build(self, verb: str, names: set[str]) -> _Statement:
        table, blank = self._table, peewee.SQL(self._db.param)
        fields = [field for name, field in self._fields.items() if name in names]
        if verb == "select":
            sql = table.select().where(*(each == blank for each in fields)).sql()[0] + " LIMIT 1"
        elif verb == "insert":
            sql = table.insert(dict.fromkeys(fields, blank)).sql()[0]
        else:
            keys = [self._fields[name] for name in self.keys]
            query = table.update(dict.fromkeys(fields, blank))
            sql, fields = query.where(*(each == blank for each in keys)).sql()[0], fields + keys
        return _Statement(sql, [(each.name, _native_type(each), each.db_value) for each in fields])


def statements_for(table: type[M]) -> Statements[M]:
    db = table._meta.database
    return _statements(table, getattr(db, "obj", db))


_statements: Callable[..., Statements[Any]] = functools.lru_cache(maxsize=512)(Statements)


def _native_type(field: Any) -> type | None:
    if isinstance(field, ForeignKeyField):
        return _native_type(field.rel_field)
    return int if isinstance(field, IdField) else _NATIVE_TYPES.get(type(field))


def _is_plain(table: type[peewee.Model]) -> bool:
    """False if the model or a field changes how peewee works, and so needs peewee's own way."""
    ours = table.__mro__[: table.__mro__.index(peewee.Model)]
    overrides = any({"__init__", "select", "insert", "update"} & vars(base).keys() for base in ours)
    plain_fields = all(
        isinstance(each, _PLAIN_FIELDS) and type(each).to_value is peewee.Field.to_value
        for each in table._meta.sorted_fields
    )
    return plain_fields and not overrides and table._meta.primary_key is not False
