"""This module runs the bot, from logging in until a signal or a fault that retrying can't fix."""

import asyncio
import ctypes
import itertools
import signal
import sys
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from parlorbot.api import CannotRun
from parlorbot.discord.bot import Bot
from parlorbot.discord.delivery.transport import HttpTransport
from parlorbot.discord.login import explaining_login, log_in
from parlorbot.engine.clock import Clock
from parlorbot.engine.engine import Engine
from parlorbot.engine.faults import log, report
from parlorbot.engine.threads import EngineThread
from parlorbot.storage.model import database

Service = Callable[[Bot], Awaitable[None]]

POSTGRES_THREADS = 4
PATIENCE_SECONDS = 0.05
"""On SQLite, the event loop stands still this long at most for the engine to do its work."""

ERASURE_SECONDS = 10
"""A process looks this often for erasures that another was asked for, or that have failed."""

_TRIM_SECONDS = 15


async def serve(engine: Engine, token: str, services: Iterable[Service], clock: Clock) -> None:
    """Run the bot, with each service beside it. One that raises `CannotRun` stops it."""
    asyncio.get_running_loop().set_exception_handler(_report_loop_error)
    # SQLite takes one writer. PostgreSQL takes many, and each spends its time waiting for it.
    if isinstance(engine.host.config.database, Path):
        threads = [EngineThread(PATIENCE_SECONDS)]
    else:
        threads = [EngineThread() for _ in range(POSTGRES_THREADS)]
    bot = Bot(engine, threads, clock, HttpTransport(token))
    _set_on_signal(bot.stopping)
    every: list[Service] = [_watch, Bot.take_relayed_clicks, *services]
    tasks = [asyncio.create_task(_run_service(each, bot)) for each in every]
    tasks.append(asyncio.create_task(_connect(token, bot)))
    try:
        await bot.stopping.wait()
        for task in filter(asyncio.Task.done, tasks):
            task.result()
        log.info("stopping")
    finally:
        await bot.wind_down()
        await bot.close()
        for task in tasks:
            task.cancel()
        await asyncio.wait(
            [*tasks, *(each.finish(database.close) for each in threads)], timeout=0.5
        )


async def _run_service(service: Service, bot: Bot) -> None:
    try:
        await service(bot)
    except CannotRun:
        bot.stopping.set()
        raise
    except (Exception, SystemExit) as error:
        report(error, "service failed")


async def _watch(bot: Bot) -> None:
    for second in itertools.count(1):
        await asyncio.sleep(1)
        bot.engine.host.watchdog.inspect()
        if not second % ERASURE_SECONDS and bot.is_ready():
            bot.follow_erasures()
        if not second % _TRIM_SECONDS:
            _return_free_memory()


def _return_free_memory() -> None:
    """Make glibc give back what a burst has freed, such as the list of servers at the start."""
    with suppress(AttributeError, OSError, TypeError):  # no other C library has this
        ctypes.CDLL(None).malloc_trim(0)


def _report_loop_error(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Log an error without asyncio's own report, which would print chat."""
    # Windows' loop reports a connection that the other end was first to close.
    if (error := context.get("exception")) and not isinstance(error, ConnectionResetError):
        report(error, "background work failed")


def _set_on_signal(stop: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()

    def ask_to_stop(number: int, _frame: object = None) -> None:
        loop.call_soon_threadsafe(stop.set)
        signal.signal(number, signal.SIG_DFL)  # a second one ends the process at once

    if sys.platform == "win32":  # its loop takes no signals, and its services stop by Ctrl-Break
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, ask_to_stop)
    else:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, ask_to_stop, number)


async def _connect(token: str, bot: Bot) -> None:
    try:
        with explaining_login():
            await log_in(bot, token)
            await bot.connect()
    finally:
        bot.stopping.set()
