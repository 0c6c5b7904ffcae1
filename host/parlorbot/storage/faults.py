"""These functions tell the database's own trouble from a bug in the code that uses it."""

import sqlite3

import peewee

from parlorbot.storage.peewee_internals import driver_error

_SQLITE_TROUBLE = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_NOMEM, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR),
    *(sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_NOTADB),
}
# Connection, deadlock, resources, shutdown, system, a lock, and read-only after a failover.
_POSTGRES_TROUBLE = ("08", "40", "53", "57P", "58", "55P03", "25006")


def is_storage_fault(error: BaseException) -> bool:
    """True if the database is at fault, as with a full disk, a lock or a lost connection."""
    cause = driver_error(error)
    if isinstance(cause, sqlite3.Error):
        is_trouble = getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_TROUBLE
        # After one of those, the rollback fails too.
        return is_trouble or bool(cause.__context__ and is_storage_fault(cause.__context__))
    if state := getattr(cause, "sqlstate", None):
        return str(state).startswith(_POSTGRES_TROUBLE)
    return cause is not error and isinstance(error, peewee.OperationalError | peewee.InterfaceError)


def first_cause(fault: BaseException) -> str:
    """Describe the fault itself, not the rollback that often fails after it."""
    while fault.__context__ and is_storage_fault(fault.__context__):
        fault = fault.__context__
    return str(fault).partition("\n")[0]
