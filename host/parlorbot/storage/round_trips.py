"""This module saves round trips to PostgreSQL, which take longer than the queries themselves.

BEGIN, and writes whose results nobody needs, are held back for the next lookup or the commit. A
transaction's first lookup brings along those that usually follow it. No row outlives a transaction.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import peewee
import psycopg

from parlorbot.storage.sql_cache import Lookup, SureWrite

MOST_READ_AHEAD = 12
_REMEMBERED_HABITS = 500

Query = tuple[Any, tuple[Any, ...]]
"""A query is SQL with its parameters."""


class _Result(NamedTuple):
    """This stands in for the driver's cursor, with as much of it as the SQL cache uses."""

    rows: Sequence[Any] = ()
    status: str | None = None
    rowcount: int = 1

    def fetchall(self) -> Sequence[Any]:
        return self.rows


class Connection:
    """This wraps the driver's connection, and opens it again if it has dropped while idle."""

    def __init__(self, connect: Callable[[], psycopg.Connection[Any]]) -> None:
        self._connect, self._driver = connect, connect()
        self.total_changes = 0
        """This counts the rows changed, as on SQLite's connection."""
        self._changes_before = 0
        self._habit = lru_cache(_REMEMBERED_HABITS)(lambda first_lookup: _Habit())
        self._reset()

    def _reset(self) -> None:
        self._is_open = self._has_begun = False  # as peewee sees the transaction, and the server
        self._held: list[Query] = []
        self._lookups: list[Query] = []
        self._read_ahead: dict[Query, _Result] = {}
        self._is_there: dict[Hashable, bool] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._driver, name)

    def cursor(self) -> "_Cursor":
        return _Cursor(self.run)

    def note_row(self, key: Hashable, is_there: bool) -> None:
        if self._is_open:
            self._is_there[key] = is_there

    def has_row(self, key: Hashable) -> bool | None:
        """Say whether a row is there, or None unless this transaction has seen that."""
        return self._is_there.get(key)

    def run(self, sql: str, values: Sequence[Any]) -> Any:
        """Run a statement, now or later. Returns the driver's cursor, or a stand-in."""
        query = sql, tuple(values)
        if not self._is_open:
            return self._begin(query) if sql.startswith("BEGIN") else self._run_alone(query)
        if isinstance(sql, Lookup):
            return self._look_up(query)
        if isinstance(sql, SureWrite):
            return self._hold(query)
        if sql == "COMMIT":
            return self._commit()
        return self._roll_back() if sql == "ROLLBACK" else self._run_alone(query)

    def _begin(self, query: Query) -> None:
        self._is_open, self._held, self._changes_before = True, [query], self.total_changes

    def _look_up(self, query: Query) -> _Result:
        ahead = [] if self._lookups else self._habit(query).usual
        if len(self._lookups) <= MOST_READ_AHEAD:
            self._lookups.append(query)
        if query in self._read_ahead:
            return self._read_ahead.pop(query)
        result, *others = self._run_after_held(query, *ahead)
        self._read_ahead.update(zip(ahead, others, strict=True))
        return result

    def _hold(self, query: Query) -> _Result:
        self._held.append(query)
        self.total_changes += 1
        for stale in [each for each in self._read_ahead if each[0].table is query[0].table]:
            del self._read_ahead[stale]
        return _Result()

    def _run_alone(self, query: Query) -> psycopg.Cursor[Any]:
        sql, is_read = query[0], query[0].startswith("SELECT")
        self._read_ahead.clear()  # it may change any table, or wait for someone who does
        if not is_read:
            self._is_there.clear()
        if sql.startswith("ROLLBACK TO"):  # what is held came after the savepoint
            self._held.clear()
        if self._held:
            self._run_after_held()
        cursor = self._send(psycopg.Cursor, *query)
        self.total_changes += 0 if is_read else max(cursor.rowcount, 0)
        return cursor

    def _commit(self) -> None:
        """If this raises, peewee rolls back next."""
        if not self._has_begun and self._held[1:]:
            self._run_after_held()  # first, since a commit can't safely be tried again
        if self._has_begun:
            [result] = self._run_after_held(("COMMIT", ()))
            if result.status != "COMMIT" and self.total_changes != self._changes_before:
                raise peewee.InternalError("A query failed, and that undid the changes before it.")
        if self._lookups:
            self._habit(self._lookups[0]).learn(self._lookups[1:])
        self._reset()

    def _roll_back(self) -> None:
        has_begun = self._has_begun
        self._reset()
        if has_begun:
            self._driver.execute("ROLLBACK")

    def _run_after_held(self, *queries: Query) -> list[_Result]:
        """Send what is held and these as one script. The driver's pipeline costs twice the CPU."""
        every, self._held = [*self._held, *queries], []
        script, values = ";".join(sql for sql, _ in every), [it for _, some in every for it in some]
        cursor, results = self._send(psycopg.ClientCursor, script, values), []
        for sql, _ in every:
            rows = cursor.fetchall() if isinstance(sql, Lookup) else ()
            results.append(_Result(rows, cursor.statusmessage))
            cursor.nextset()
        return results[len(every) - len(queries) :]

    def _send(
        self, kind: type[psycopg.Cursor[Any]], sql: Any, values: Sequence[Any]
    ) -> psycopg.Cursor[Any]:
        can_lose_nothing, self._has_begun = not self._has_begun, self._is_open
        try:
            return kind(self._driver).execute(sql, values)
        except psycopg.Error:
            if not (can_lose_nothing and self._driver.closed):
                raise
        self._driver = self._connect()
        return kind(self._driver).execute(sql, values)


class _Cursor:
    """This is the cursor that peewee runs a statement on. It then acts as that one's result."""

    def __init__(self, run: Callable[[str, Sequence[Any]], Any]) -> None:
        self._run = run
        self._result: Any = None

    def execute(self, sql: str, values: Sequence[Any] = ()) -> None:
        self._result = self._run(sql, values)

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
