"""This is the only module that uses peewee's undocumented names. A contract test checks each.

`Model._meta` is documented, despite its underscore, and is used anywhere.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from peewee import sort_models  # type: ignore[attr-defined]

T = TypeVar("T")


def parents_first(tables: Iterable[T]) -> list[T]:
    return list(sort_models(list(tables)))


def loaded_row(table: type[T], values: dict[str, Any]) -> T:
    """Make the row that a query would have given, without running `__init__`."""
    row = object.__new__(table)
    vars(row).update(__data__=values, _dirty=set(), __rel__={})
    return row


def row_state(row: Any) -> tuple[dict[str, Any], set[str], Iterable[str]]:
    """Get a row's live values, its unsaved columns, and the keys that were given as rows."""
    return row.__data__, row._dirty, row.__rel__


def driver_error(error: Any) -> Any:
    """Get the database driver's own error from within peewee's."""
    return driver_error(error.orig) if hasattr(error, "orig") else error
