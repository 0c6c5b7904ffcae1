"""Reporting a bug so that a player's complaint can be matched to the log."""

import re
import secrets
import sqlite3
from typing import Any

import peewee
import structlog

from parlorbot.api.text import Markdown, md

STORAGE_APOLOGY = md(
    "Sorry, I couldn't save that. Your game is safe: please try again in a moment."
)
# SQLite has one class of error for these and for mistakes in a query.
_SQLITE_FAULTS = re.compile("locked|disk|readonly|unable to open|no transaction|no such savepoint")

log = structlog.get_logger()


def is_storage_fault(error: BaseException) -> bool:
    """Whether the database is at fault, not the code: a full disk, a lock, a lost connection."""
    cause: Any = error
    while hasattr(cause, "orig"):
        cause = cause.orig
    if isinstance(cause, sqlite3.Error):
        return bool(_SQLITE_FAULTS.search(str(cause)))
    if isinstance(error, peewee.InternalError):  # PostgreSQL, in the middle of a failover
        return "read-only" in str(error)
    return isinstance(error, peewee.OperationalError | peewee.InterfaceError)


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
