"""This module builds the SQL of a table's simplest queries once, and reuses it.

peewee takes ten times as long to build such a statement as the database takes to run it.
"""

import functools
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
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


class Lookup(str):
    """This SQL finds a row of one table. `round_trips` may run it early."""

    table: type


class SureWrite(str):
    """This SQL changes one row, and nobody needs its result. `round_trips` may run it late."""

    table: type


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
        self._built: dict[tuple[str, object, bool], _Statement] = {}
        self._is_plain = _is_plain(table)
        keys = table._meta.get_primary_keys() if self._is_plain else ()
        self.keys = tuple(key.name for key in keys)
        self._is_remote = isinstance(db, peewee.PostgresqlDatabase)
        self._is_hosts = self._is_remote and table._meta.table_name.startswith("host_")
        self._notes_rows = self._is_remote and not (self._is_hosts or _has_rules(table))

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
            if self._notes_rows and values.keys() == set(self.keys):
                self._db.connection().note_row(self._key_of(values), False)
            return None
        data = dict(zip(self._fields, found[0], strict=True))
        for field in self._converted:
            data[field.name] = field.python_value(data[field.name])
        if self._notes_rows:
            self._db.connection().note_row(self._key_of(data), True)
        return loaded_row(self._table, data)

    def insert(self, values: Mapping[str, Any]) -> None:
        self._run("insert", frozenset(values), values, self._is_sure(values, if_there=False))
        if self._notes_rows:
            self._db.connection().note_row(self._key_of(values), True)

    def update(self, changed: Iterable[str], values: Mapping[str, Any]) -> int:
        """Update the row whose key is among `values`. Returns how many rows that was."""
        is_sure = self._is_sure(values, if_there=True)
        return int(self._run("update", frozenset(changed), values, is_sure).rowcount)

    def upsert(self, values: Mapping[str, Any]) -> None:
        self._run("upsert", frozenset(values), values, self._is_hosts)

    def delete(self, key: Sequence[Any]) -> None:
        self._run("delete", (), dict(zip(self.keys, key, strict=True)), self._is_hosts)

    def _is_sure(self, values: Mapping[str, Any], if_there: bool) -> bool:
        """True if a write can wait: the host never reads its result, or a lookup has shown it."""
        return self._is_hosts or (
            self._notes_rows and self._db.connection().has_row(self._key_of(values)) is if_there
        )

    def _key_of(self, values: Mapping[str, Any]) -> Hashable:
        return self._table, *(self._fields[name].db_value(values[name]) for name in self.keys)

    def _run(
        self, verb: str, names: Iterable[str], values: Mapping[str, Any], is_sure: bool = False
    ) -> Any:
        statement = self._built.get((verb, names, is_sure))
        if statement is None:
            statement = self._built[verb, names, is_sure] = self._build(verb, set(names), is_sure)
        parameters = [
            value if type(value := values[name]) is native else convert(value)
            for name, native, convert in statement.blanks
        ]
        return self._db.execute_sql(statement.sql, parameters)

    def _build(self, verb: str, names: set[str], is_sure: bool) -> _Statement:
        table, blank = self._table, peewee.SQL(self._db.param)
        fields = [field for name, field in self._fields.items() if name in names]
        keys = [self._fields[name] for name in self.keys]
        blanks, by_key = dict.fromkeys(fields, blank), [each == blank for each in keys]
        query: Any
        if verb == "select":
            query = table.select().where(*(each == blank for each in fields)).limit(peewee.SQL("1"))
        elif verb == "insert":
            query = table.insert(blanks)
        elif verb == "upsert":
            others = [each for each in fields if each.name not in self.keys]
            query = table.insert(blanks).on_conflict(conflict_target=keys, preserve=others)
        else:
            query = table.update(blanks) if verb == "update" else table.delete()
            query, fields = query.where(*by_key), fields + keys
        sql, others = query.sql()
        assert not others, "a column with a default was left out"
        if self._is_remote and (verb == "select" or is_sure):
            sql = (SureWrite if is_sure else Lookup)(sql)
            sql.table = table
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


def _has_rules(table: type[peewee.Model]) -> bool:
    """True if more than its key can make the table refuse a row, as a unique column does."""
    meta = table._meta
    indexes = (not isinstance(each, tuple | list) or each[1] for each in meta.indexes)
    columns = (each.unique or each.constraints for each in meta.sorted_fields)
    return bool(meta.constraints) or any(indexes) or any(columns)
