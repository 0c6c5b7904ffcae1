"""This module sets up logging that never holds the token, a secret or chat."""

import logging
import sys
import traceback
from collections.abc import Iterable
from itertools import product

import peewee
import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from parlorbot.api import GameError
from parlorbot.engine.watchdog import Hung

# These describe the code or the machine. Any other error may quote what a player wrote.
_ERRORS_WITHOUT_DATA = (
    *(AttributeError, ImportError, IndexError, NameError, OSError, TypeError, ZeroDivisionError),
    *(GameError, Hung, peewee.OperationalError),
)


def configure_logging(
    level: str, token: str = "", show_errors: bool = False, secrets: Iterable[str] = ()
) -> None:
    """Log to standard error: readably on a terminal, and as JSON lines anywhere else.

    `show_errors` keeps every error's own text, for where no real player can be quoted in it.
    """
    hidden = {token: "[token]"} | dict.fromkeys(secrets, "[secret]")

    def hide_secrets(_logger: WrappedLogger, _method: str, event: EventDict) -> EventDict:
        for key, secret in product(event, filter(None, hidden)):
            if secret in (text := str(event[key])):
                event[key] = text.replace(secret, hidden[secret])
        return event

    as_json = structlog.processors.JSONRenderer(ensure_ascii=False)
    renderer: Processor = structlog.dev.ConsoleRenderer() if sys.stderr.isatty() else as_json
    processors: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info if show_errors else _describe_exception,
        hide_secrets,
    ]
    structlog.configure(
        processors=[*processors, renderer],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )
    handler = logging.StreamHandler(sys.stderr)
    formatter = structlog.stdlib.ProcessorFormatter
    last = [formatter.remove_processors_meta, renderer]
    handler.setFormatter(formatter(foreign_pre_chain=processors, processors=last))
    # Below WARNING, disnake logs request bodies and peewee logs the values in queries.
    libraries_level = max(logging.WARNING, logging.getLevelNamesMapping()[level.upper()])
    logging.basicConfig(handlers=[handler], level=libraries_level, force=True)


def _describe_exception(_logger: WrappedLogger, _method: str, event: EventDict) -> EventDict:
    info = event.pop("exc_info", None)
    error = info[1] if isinstance(info, tuple) else info
    if isinstance(error, BaseException):
        event["exception"] = safe_traceback(error)
    return event


def safe_traceback(error: BaseException) -> str:
    """Write a traceback with every frame, and with the error's text only if it can hold no chat."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    text = str(error)
    if not isinstance(error, _ERRORS_WITHOUT_DATA) and text not in frames:
        text = "(text left out, as it may quote a player)"
    cause = f"{safe_traceback(error.__cause__)}\nwhich led to:\n" if error.__cause__ else ""
    return f"{cause}Traceback (most recent call last):\n{frames}{type(error).__name__}: {text}"
