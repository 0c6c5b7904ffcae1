"""This module saves round trips to PostgreSQL, which take longer than the queries themselves.

What need not be waited for travels with the next statement that must, and a transaction's first
lookup brings along those that have followed it before. No row is kept between transactions.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import peewee

MOST_READ_AHEAD = 12
_REMEMBERED_HABITS = 500

Query = tuple[str, tuple[Any, ...]]
"""A query is SQL with its parameters."""

_ONE_ROW = SimpleNamespace(rowcount=1)


class Lookup(str):
    """This SQL finds a row of one table, so it may be run early if that table stays unchanged."""

    table: type


class SureWrite(str):
    """This SQL changes one row of a table, and nobody needs to hear how that went."""

    table: type


class Connection:
    """This wraps the driver's connection, and opens it again if it has dropped while idle."""

    def __init__(self, connect: Callable[[], Any]) -> None:
        self._connect, self._driver = connect, connect()
        self.total_changes = 0
        """This counts the rows changed, as on SQLite's connection."""
        self._is_there: dict[Hashable, bool] = {}
        self._held: list[Query] = []
        self._read_ahead: dict[Query, Any] = {}
        self._lookups: list[Query] = []
        self._is_open = self._has_begun = False  # as peewee sees the transaction, and the server
        self._changed_before = 0
        self._habit = lru_cache(_REMEMBERED_HABITS)(lambda first_lookup: _Habit())

    def __getattr__(self, name: str) -> Any:
        return getattr(self._driver, name)

    def cursor(self) -> "_Cursor":
        return _Cursor(self)

    def run(self, sql: str, values: Sequence[Any]) -> Any:
        """Run a statement, now or later. Returns the driver's cursor, or a stand-in."""
        query = sql, tuple(values)
        if not self._is_open:
            return self._begin(query) if sql.startswith("BEGIN") else self._run_now(query)
        if isinstance(sql, Lookup):
            return self._look_up(query)
        if isinstance(sql, SureWrite):
            return self._hold(query, sql.table)
        if sql == "COMMIT":
            return self._commit()
        return self._roll_back() if sql == "ROLLBACK" else self._run_now(query)

    def note_row(self, key: Hashable, is_there: bool) -> None:
        if self._is_open:
            self._is_there[key] = is_there

    def has_row(self, key: Hashable) -> bool | None:
        """Say whether a row is there, or None unless this transaction has seen that."""
        return self._is_there.get(key)

    def _run_now(self, query: Query) -> Any:
        sql, is_read = query[0], query[0].startswith("SELECT")
        self._read_ahead.clear()  # it may change any table, or wait for someone who does
        if not is_read:
            self._is_there.clear()
        if sql.startswith("ROLLBACK TO"):  # what is held came after the savepoint
            self._held.clear()
        if self._held and ";" in sql.rstrip(";"):  # a pipeline takes no script
            self._send()
        [cursor] = self._send(query)
        self.total_changes += 0 if is_read else max(cursor.rowcount, 0)
        return cursor

    def _begin(self, query: Query) -> None:
        self._is_open, self._held, self._changed_before = True, [query], self.total_changes

    def _look_up(self, query: Query) -> Any:
        ahead = [] if self._lookups else self._habit(query).usual
        if len(self._lookups) <= MOST_READ_AHEAD:
            self._lookups.append(query)
        if query in self._read_ahead:
            return self._read_ahead.pop(query)
        cursor, *others = self._send(query, *ahead)
        self._read_ahead.update(zip(ahead, others, strict=True))
        return cursor

    def _hold(self, query: Query, table: type) -> Any:
        self._held.append(query)
        self.total_changes += 1
        ahead: Any = self._read_ahead.items()
        self._read_ahead = {each: found for each, found in ahead if each[0].table is not table}
        return _ONE_ROW

    def _commit(self) -> None:
        """If this raises, peewee rolls back next."""
        if not self._has_begun and self._held[1:]:
            self._send()  # first, since a commit can't safely be tried again
        if self._has_begun:
            [cursor] = self._send(("COMMIT", ()))
            if cursor.statusmessage != "COMMIT" and self.total_changes != self._changed_before:
                raise peewee.InternalError("A query failed, and that undid the changes before it.")
        if self._lookups:
            self._habit(self._lookups[0]).learn(self._lookups[1:])
        self._reset()

    def _roll_back(self) -> None:
        has_begun = self._has_begun
        self._reset()
        if has_begun:
            self._driver.execute("ROLLBACK")

    def _reset(self) -> None:
        self._is_open = self._has_begun = False
        self._held, self._lookups, self._read_ahead, self._is_there = [], [], {}, {}

    def _send(self, *queries: Query) -> list[Any]:
        """Send these after what is held, in one round trip, and give their cursors."""
        held, self._held = self._held, []
        can_lose_nothing, self._has_begun = not self._has_begun, self._is_open
        try:
            return self._execute([*held, *queries])[len(held) :]
        except Exception:
            if not (can_lose_nothing and self._driver.broken):
                raise
        self._driver = self._connect()
        return self._execute([*held, *queries])[len(held) :]

    def _execute(self, queries: Sequence[Query]) -> list[Any]:
        if len(queries) == 1:
            return [self._driver.execute(*queries[0])]
        with self._driver.pipeline():
            return [self._driver.execute(*each) for each in queries]


class _Cursor:
    """This is the cursor that peewee runs a statement on. It then acts as that one's result."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._result: Any = None

    def execute(self, sql: str, values: Sequence[Any] = ()) -> None:
        self._result = self._connection.run(sql, values)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._result, name)

    def __iter__(self) -> Any:
        return iter(self._result)


class _Habit:
    """A habit has the lookups that followed a certain first one, both of the last two times."""

    def __init__(self) -> None:
        self.usual: list[Query] = []
        self._last: list[int] = []

    def learn(self, lookups: Sequence[Query]) -> None:
        self.usual = [each for each in dict.fromkeys(lookups) if hash(each) in self._last]
        self._last = [*map(hash, lookups)]
