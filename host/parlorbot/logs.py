"""Logging that never holds the token, a secret or chat."""

import logging
import sys
import traceback

import peewee
import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from parlorbot.api import GameError
from parlorbot.engine.watchdog import Hung

# These describe the code or the machine. Any other error may quote what a player wrote.
_ERRORS_WITHOUT_DATA = (
    AttributeError,
    GameError,
    Hung,
    ImportError,
    IndexError,
    NameError,
    OSError,
    TypeError,
    ZeroDivisionError,
    peewee.OperationalError,
)


def configure_logging(level: str, token: str = "", show_errors: bool = False) -> None:
    """Log to standard error: readably on a terminal, and as JSON lines anywhere else.

    `show_errors` keeps every error's own text, for where no real player can be quoted in it.
    """

    def hide_token(_logger: WrappedLogger, _method: str, event: EventDict) -> EventDict:
        return {
            key: value.replace(token, "[token]") if token and isinstance(value, str) else value
            for key, value in event.items()
        }

    renderer: Processor = (
        structlog.dev.ConsoleRenderer()
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer(ensure_ascii=False)
    )
    processors: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info if show_errors else _describe_exception,
        hide_token,
    ]
    structlog.configure(
        processors=[*processors, renderer],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=processors,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, renderer],
        )
    )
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
    """A traceback with every frame, and with the error's text only where it can hold no chat."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    text = str(error)
    if not isinstance(error, _ERRORS_WITHOUT_DATA) and text not in frames:
        text = "(text left out, as it may quote a player)"
    cause = f"{safe_traceback(error.__cause__)}\nwhich led to:\n" if error.__cause__ else ""
    return f"{cause}Traceback (most recent call last):\n{frames}{type(error).__name__}: {text}"
