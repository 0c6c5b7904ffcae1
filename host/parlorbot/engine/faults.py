"""Reporting a bug so that a player's complaint can be matched to the log."""

import asyncio
import secrets

import structlog

from parlorbot.api import Markdown, md
from parlorbot.engine.watchdog import Hung

STORAGE_APOLOGY = md(
    "Sorry, I couldn't save that. Your game is safe: please try again in a moment."
)
GAME_FAULTS = (Exception, SystemExit, GeneratorExit, asyncio.CancelledError, Hung)
"""A game's code may raise any of these, and none of it may end the engine's thread."""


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
