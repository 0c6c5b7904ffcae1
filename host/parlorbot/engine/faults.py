"""Reporting a bug so that a player's complaint can be matched to the log."""

import re
import secrets
import sqlite3

import peewee
import structlog

from parlorbot.api.text import Markdown, md

log = structlog.get_logger()


def is_storage_fault(error: BaseException) -> bool:
    """Whether the database is at fault, not the code: a full disk, a lock, a lost connection."""
    kinds = (peewee.OperationalError, peewee.InterfaceError, sqlite3.OperationalError)
    mistake_in_sql = re.search("no such|syntax error|has no column|ambiguous", str(error))
    return isinstance(error, kinds) and not mistake_in_sql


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
