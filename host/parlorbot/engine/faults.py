"""This module logs a bug with a reference, by which a player's complaint can be matched to it."""

import asyncio
import secrets

import structlog

from parlorbot.engine.watchdog import Hung

GAME_FAULTS = (Exception, SystemExit, GeneratorExit, asyncio.CancelledError, Hung)
"""A game's code may raise any of these, and none of it may end the engine's thread."""

log = structlog.get_logger()


def report(error: BaseException, what: str, **where: object) -> str:
    """Log the traceback, and return its reference."""
    reference = secrets.token_hex(3)
    log.error(what, reference=reference, exc_info=error, **where)
    return reference
