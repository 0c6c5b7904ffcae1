"""The service that backs up on a schedule, with a clock that only its own waits move."""

import asyncio
import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from structlog.testing import capture_logs

from parlorbot.builtins.operator.schedule import Schedule, back_up_on_schedule
from parlorbot.config import Config, load_config
from parlorbot.logs import configure_logging
from parlorbot.storage import backups
from parlorbot.storage.connection import PostgresUrl

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC).timestamp()
HOUR, DAY = 3600, 86_400


class Stopped(Exception):
    pass


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "bot[1].db"
    with closing(sqlite3.connect(path, isolation_level=None)) as running:
        running.executescript("PRAGMA journal_mode = wal; CREATE TABLE words AS SELECT 'apple'")
        yield path


def run(database, start, seconds=0, hours=24, kept=3, meanwhile=lambda: None):
    """Run the service for a while, and give its log."""
    now = start

    async def sleep(wait):
        nonlocal now
        meanwhile()
        if (now := now + wait) > start + seconds:
            raise Stopped

    bot = SimpleNamespace(config=Config(database, backup_hours=hours, backups_kept=kept))
    configure_logging("info")
    with capture_logs() as logs, suppress(Stopped):
        asyncio.run(back_up_on_schedule(bot, lambda: now, sleep))
    return logs


def files(database):
    found = sorted(each.name for each in database.parent.glob("backups/[!.]*"))
    return [it.removeprefix("bot[1]-2030").removesuffix("-scheduled.db") for it in found]


def test_there_are_none_until_either_setting_asks(database, monkeypatch):
    monkeypatch.chdir(database.parent)
    assert run(database, NOON, hours=load_config(None, {}).backup_hours) == []
    assert not (database.parent / "backups").exists()
    kept = {"PARLORBOT_BACKUPS_KEPT": "3"}
    assert load_config(None, kept).backup_hours == 24
    assert load_config(None, kept | {"PARLORBOT_BACKUP_HOURS": "0"}).backup_hours == 0


def test_one_is_made_each_period_and_the_newest_are_kept(database):
    assert len(run(database, NOON + 600, 8 * HOUR, hours=2)) == 5
    assert files(database) == ["0101-160000", "0101-180000", "0101-200000"]
    with closing(sqlite3.connect(max(database.parent.glob("backups/*.db")))) as backup:
        assert backup.execute("SELECT * FROM words").fetchall() == [("apple",)]


def test_restarts_neither_skip_nor_repeat(database):
    for start in (0, 60, HOUR, DAY - HOUR, DAY, 5 * DAY):
        run(database, NOON + start, 120)
    assert files(database) == ["0101-120000", "0102-110000", "0106-120000"]


def test_a_clock_that_was_ahead_neither_stops_them_nor_costs_the_new_one(database):
    run(database, NOON + 40 * DAY, kept=1)
    run(database, NOON, kept=1)
    assert files(database) == ["0101-120000"]


def test_only_its_own_files_are_pruned(database):
    run(database, NOON, kept=1)
    names = ["bot[1]-20200101-000000.db", "bot[1]-20200101-000000-before-migrating.db"]
    names += ["bot[1]-2-20200101-000000-scheduled.db", "bot[1]-20200101-000000-scheduled-keep.db"]
    names += ["bot[1]-20200101-000000.db.unfinished", "bot[1]-99999999-000000-scheduled.db"]
    others = [database.parent / "backups" / name for name in names]
    for each in others:
        each.touch()
    run(database, NOON + DAY, kept=1)
    for each in others:
        each.unlink()
    assert files(database) == ["0102-120000"]


def test_what_a_crash_left_is_not_counted_and_is_cleared(database):
    (folder := database.parent / "backups").mkdir()
    for ending in ("", "-journal"):
        (folder / f"bot[1]-20300101-110000-scheduled.db.unfinished{ending}").write_text("half")
    run(database, NOON)
    assert files(database) == ["0101-120000"]


def test_a_disk_that_fills_up_is_logged_and_tried_again_and_costs_no_backup(database, monkeypatch):
    def fill_up(source, target):
        target.write_text("half")
        raise sqlite3.OperationalError("database or disk is full")

    def free_some_space():
        seen.append(files(database))
        monkeypatch.undo()

    run(database, NOON, kept=1)
    monkeypatch.setattr(backups, "copy_sqlite", fill_up)
    seen = []
    failed, _ = run(database, NOON + DAY, 900, kept=1, meanwhile=free_some_space)
    assert (failed["event"], failed["log_level"]) == ("backup failed", "error")
    assert "disk is full" in failed["cause"]
    assert seen == [["0101-120000"], ["0102-121500"]]


def test_the_last_of_the_disk_is_left_to_the_games(database, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    [failed] = run(database, NOON)
    assert "needs 20 MB, and 5 MB are free" in failed["cause"]
    assert files(database) == []


def test_a_damaged_database_displaces_no_good_backup(database):
    run(database, NOON, kept=1)
    (damaged := database.with_name("bot[1]")).write_text("noise" * 1000)
    [failed] = run(damaged, NOON + DAY, kept=1)
    assert "Keep the backups that you have" in failed["cause"]
    assert files(database) == ["0101-120000"]


def test_while_one_is_made_the_loop_is_free_and_another_process_makes_none(database, monkeypatch):
    copy, threads = backups.copy_sqlite, []

    def copy_in_company(source, target):
        threads.append(threading.current_thread())
        Schedule(database, 24, 3).catch_up(NOON + 1)
        copy(source, target)

    monkeypatch.setattr(backups, "copy_sqlite", copy_in_company)
    run(database, NOON)
    assert [each is threading.main_thread() for each in threads] == [False]
    assert files(database) == ["0101-120000"]


def test_on_postgresql_it_says_what_to_use():
    [said] = run(PostgresUrl("postgresql://u@h/db"), NOON, DAY)
    assert "pg_dump" in said["cause"]
