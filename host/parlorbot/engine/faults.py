"""Reporting a bug so that a player's complaint can be matched to the log."""

import asyncio
import secrets
import sqlite3
from typing import Any

import peewee
import structlog

from parlorbot.api.text import Markdown, md

STORAGE_APOLOGY = md(
    "Sorry, I couldn't save that. Your game is safe: please try again in a moment."
)
GAME_FAULTS = (Exception, SystemExit, GeneratorExit, asyncio.CancelledError)
"""Whatever a game's code may raise. None of it may end the engine's thread."""

_SQLITE_TROUBLE = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_NOMEM, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR),
    *(sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_NOTADB),
}
# Connection, deadlock, resources, shutdown, system, a lock, and read-only after a failover.
_POSTGRES_TROUBLE = ("08", "40", "53", "57P", "58", "55P03", "25006")

log = structlog.get_logger()


def is_storage_fault(error: BaseException) -> bool:
    """Whether the database is at fault, not the code: a full disk, a lock, a lost connection."""
    drivers: Any = error
    while hasattr(drivers, "orig"):
        drivers = drivers.orig
    if isinstance(drivers, sqlite3.Error):
        is_trouble = getattr(drivers, "sqlite_errorcode", 0) & 0xFF in _SQLITE_TROUBLE
        # After one of those, the rollback fails too.
        return is_trouble or bool(drivers.__context__ and is_storage_fault(drivers.__context__))
    if state := getattr(drivers, "sqlstate", None):
        return str(state).startswith(_POSTGRES_TROUBLE)
    return drivers is not error and isinstance(
        error, peewee.OperationalError | peewee.InterfaceError
    )


def first_cause(fault: BaseException) -> str:
    """After a storage fault the rollback often fails too, and that says nothing."""
    while fault.__context__ and is_storage_fault(fault.__context__):
        fault = fault.__context__
    return str(fault).partition("\n")[0]


def report(error: BaseException, what: str, **where: object) -> str:
    """Log the traceback, and return its reference."""
    reference = secrets.token_hex(3)
    log.error(what, reference=reference, exc_info=error, **where)
    return reference


def apology(reference: str) -> Markdown:
    return md(
        "Sorry, something went wrong on my side, so that didn't count. If it happens again, give "
        "whoever runs this bot the reference {:code}.",
        reference,
    )
