"""This service backs up an SQLite database every `backup_hours`, and keeps `backups_kept`.

The files' names are its only memory, so a restart neither skips a backup nor repeats one.
"""

import asyncio
import glob
import shutil
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import structlog
from filelock import FileLock, Timeout

from parlorbot.admin import CannotRun, DatabaseTools, Program, RunningBot

_NOT_FOR_POSTGRES = (
    "Scheduled backups are for SQLite only. For PostgreSQL, have cron or your provider run "
    "pg_dump, and remove backup_hours and backups_kept."
)
_LOOK_SECONDS = 60
_RETRY_MINUTES = 15
_SPARE_BYTES = 20_000_000
"""A backup leaves this much of the disk free, so that the games can go on writing."""
_STAMP = "%Y%m%d-%H%M%S"

log = structlog.get_logger()


async def back_up_on_schedule(
    bot: RunningBot,
    clock: Callable[[], float] = time.time,
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
) -> None:
    config = bot.config
    if not config.backup_hours:
        return
    if not isinstance(config.database, Path):
        log.warning("no scheduled backups", cause=_NOT_FOR_POSTGRES)
        return
    schedule = Schedule(config.database, config.backup_hours, config.backups_kept)
    while True:
        try:
            await asyncio.to_thread(schedule.catch_up, clock())
        except (CannotRun, OSError) as problem:  # which must not stop the bot
            log.error("backup failed", cause=str(problem), minutes_to_next_try=_RETRY_MINUTES)
            await sleep(_RETRY_MINUTES * 60)
        else:
            await sleep(_LOOK_SECONDS)


def describe_schedule(program: Program) -> tuple[str, bool]:
    """Say how the scheduled backups stand, and whether that is fine."""
    database, hours = program.config.database, program.config.backup_hours
    if not isinstance(database, Path):
        return (_NOT_FOR_POSTGRES, False) if hours else ("left to you: use pg_dump", True)
    if not hours:
        return "none are scheduled; backup_hours = 24 makes one a day", True
    made = Schedule(database, hours, kept := program.config.backups_kept).made()
    latest = f"the latest is {max(made)}" if made else "the bot has yet to make one"
    return f"every {hours} h, keeping {kept}; {latest}", True


class Schedule:
    """This gives a database one backup in each period of `hours`, counted from midnight UTC."""

    def __init__(self, database: Path, hours: int, kept: int) -> None:
        self._database, self._seconds, self._kept = database, hours * 3600, kept
        self._folder = database.parent / "backups"
        self._name = database.name.removesuffix(".db")
        self._pattern = f"{glob.escape(self._name)}-{'[0-9]' * 8}-{'[0-9]' * 6}-scheduled.db"

    def made(self) -> dict[Path, float]:
        """List the finished scheduled backups with their times, oldest first."""
        found = {}
        for path in sorted(self._folder.glob(self._pattern)):
            with suppress(ValueError):
                stamp = path.name.removeprefix(f"{self._name}-").removesuffix("-scheduled.db")
                found[path] = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC).timestamp()
        return found

    def catch_up(self, now: float) -> None:
        """Make this period's backup, unless it is there or another process is making it."""
        if not self._is_due(now):
            return
        self._folder.mkdir(exist_ok=True)
        with suppress(Timeout), FileLock(self._folder / f".{self._name}.lock", blocking=False):
            if self._is_due(now):
                self._prune(newest=self._back_up(now))

    def _is_due(self, now: float) -> bool:
        # Not "since the latest": one made while the clock was ahead would put off all others.
        return all(at // self._seconds != now // self._seconds for at in self.made().values())

    def _back_up(self, now: float) -> Path:
        for left_by_a_crash in self._folder.glob(f"{self._pattern}.unfinished*"):
            left_by_a_crash.unlink()
        parts = [self._database, Path(f"{self._database}-wal")]
        needed = sum(it.stat().st_size for it in parts if it.exists()) + _SPARE_BYTES
        if (free := shutil.disk_usage(self._folder).free) < needed:
            raise CannotRun(
                f"The disk of {self._folder} is too full: a backup needs {needed / 1e6:,.0f} MB, "
                f"and {free / 1e6:,.0f} MB are free. Free some space, or delete old backups."
            )
        name = f"{self._name}-{time.strftime(_STAMP, time.gmtime(now))}-scheduled.db"
        backup = DatabaseTools(self._database, []).back_up(self._folder / name)
        log.info("backed up", to=str(backup))
        return backup

    def _prune(self, newest: Path) -> None:
        others = [path for path in reversed(self.made()) if path != newest]
        for path in others[self._kept - 1 :]:
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                log.warning("old backup not deleted", file=str(path), cause=error.strerror)
