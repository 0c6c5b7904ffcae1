"""Reporting a bug so that a player's complaint can be matched to the log."""

import secrets

import structlog

from parlorbot.api.text import Markdown, md

log = structlog.get_logger()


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
