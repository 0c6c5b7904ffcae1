"""These functions read from the models whose data a row is, and erase it."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from peewee import ForeignKeyField

from parlorbot.storage.model import MemberField, Model, ServerField
from parlorbot.storage.peewee_internals import parents_first
from parlorbot.storage.tables import ErasureRow, MemberRow, MessageRow

Table = type[Model]
F = TypeVar("F")


def columns(table: Table, kind: type[F]) -> list[F]:
    return [field for field in table._meta.sorted_fields if isinstance(field, kind)]


def in_server(table: Table, server_id: int, visited: Sequence[Table] = ()) -> Any:
    """Get the condition for a row to be that server's, or None if the table doesn't say."""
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
    """Erase a member in one server, and everywhere from tables that name no server."""
    is_back = _has_started_afresh(server_id, member_id)
    for table in reversed(parents_first(tables)):
        here = in_server(table, server_id)
        for column in () if here is None and is_back else columns(table, MemberField):
            theirs = column == member_id if here is None else (column == member_id) & here
            if column.null:
                table.update({column: None}).where(theirs).execute()
            else:
                _delete(table, theirs)
    named = MessageRow.key.contains(str(member_id))
    MessageRow.delete().where((MessageRow.server == server_id) & named).execute()


def _has_started_afresh(server_id: int, member_id: int) -> bool:
    """True if this server is late, and the member has since played in one that has erased them."""
    waiting = ErasureRow.select(ErasureRow.server).where(ErasureRow.member == member_id)
    elsewhere = (MemberRow.server != server_id) & MemberRow.server.not_in(waiting)
    return MemberRow.get_or_none((MemberRow.member == member_id) & elsewhere) is not None


def erase_server(tables: Iterable[Table], server_id: int) -> None:
    for table in reversed(parents_first(tables)):
        if (here := in_server(table, server_id)) is not None:
            _delete(table, here)


def _delete(table: Table, condition: Any) -> None:
    """Delete rows along with any that would block that, whatever their foreign key says."""
    for key, child in table._meta.backrefs.items():
        if child is not table and not key.on_delete:
            orphaned = key.in_(table.select(key.rel_field).where(condition))
            if key.null:
                child.update({key: None}).where(orphaned).execute()
            else:
                _delete(child, orphaned)
    table.delete().where(condition).execute()
