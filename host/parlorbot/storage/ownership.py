"""Whose data a row is, read from what the models declare, and what follows from that."""

import operator
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any, TypeVar

from peewee import ForeignKeyField

from parlorbot.storage.model import MemberField, Model, ServerField
from parlorbot.storage.peewee_internals import parents_first
from parlorbot.storage.tables import MessageRow

Table = type[Model]
F = TypeVar("F")


def columns(table: Table, kind: type[F]) -> list[F]:
    return [field for field in table._meta.sorted_fields if isinstance(field, kind)]


def in_server(table: Table, server_id: int, visited: Sequence[Table] = ()) -> Any:
    """The condition for a row to be that server's, or None if the table doesn't say."""
    for column in columns(table, ServerField):
        return column == server_id
    for key in columns(table, ForeignKeyField):
        parent = key.rel_model
        if not key.null and parent not in (table, *visited):
            condition = in_server(parent, server_id, (table, *visited))
            if condition is not None:
                return key.in_(parent.select(key.rel_field).where(condition))
    return None


def erase_member(tables: Iterable[Table], server_id: int, member_id: int) -> None:
    """A table that doesn't say which server a row belongs to is cleared for every server."""
    for table in reversed(parents_first(tables)):
        here = in_server(table, server_id)
        for column in columns(table, MemberField):
            theirs = column == member_id if here is None else (column == member_id) & here
            if column.null:
                table.update({column: None}).where(theirs).execute()
            else:
                _delete(table, theirs)
    named = MessageRow.key.contains(str(member_id))
    MessageRow.delete().where((MessageRow.server == server_id) & named).execute()


def erase_server(tables: Iterable[Table], server_id: int) -> None:
    for table in reversed(parents_first(tables)):
        if (here := in_server(table, server_id)) is not None:
            _delete(table, here)


def servers_knowing(tables: Iterable[Table], member_id: int) -> set[int]:
    found: set[int] = set()
    for table in tables:
        for column in columns(table, ServerField):
            if (theirs := _naming(table, member_id)) is not None:
                found.update(table.select(column).where(theirs).distinct().scalars())
    return found


def rows_of(table: Table, member_id: int) -> list[dict[str, Any]]:
    """The member's own rows, without others' ids. Even the number of other rows can be a secret."""
    people = columns(table, MemberField)
    owner = next((each for each in people if not each.null), None)
    if owner is None:
        return []
    rows: Any = table.select().where(owner == member_id).dicts()
    others = {each.name for each in people}
    return [
        {name: value for name, value in row.items() if name not in others or value == member_id}
        for row in rows
    ]


def _naming(table: Table, member_id: int) -> Any:
    conditions = [column == member_id for column in columns(table, MemberField)]
    return reduce(operator.or_, conditions) if conditions else None


def _delete(table: Table, condition: Any) -> None:
    """Rows that would block the deletion go with it, whatever their foreign key says."""
    for key, child in table._meta.backrefs.items():
        if child is not table and not key.on_delete:
            orphaned = key.in_(table.select(key.rel_field).where(condition))
            if key.null:
                child.update({key: None}).where(orphaned).execute()
            else:
                _delete(child, orphaned)
    table.delete().where(condition).execute()
