"""Opening the database and bringing its tables up to date."""

import sqlite3
from pathlib import Path

import peewee
import structlog
from playhouse.migrations import Runner

from parlorbot.api.errors import CannotRun
from parlorbot.api.game import Game
from parlorbot.api.model import database
from parlorbot.engine.plugins import Plugins, Problem, explain

HOST_MIGRATIONS = Path(__file__).parent / "migrations"

# With WAL, "normal" loses nothing when the process dies, and spares a disk sync on every move.
_PRAGMAS = {"journal_mode": "wal", "synchronous": "normal", "foreign_keys": 1}

log = structlog.get_logger()


def open_database(path: Path, plugins: Plugins) -> Plugins:
    """Open and migrate the database. Returns `plugins` less any game whose migration failed."""
    opened = peewee.SqliteDatabase(str(path), pragmas=_PRAGMAS, lock_type="IMMEDIATE")
    database.initialize(opened)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _prove_writable(opened)
        return _migrate(opened, path, plugins)
    except (OSError, sqlite3.Error, peewee.DatabaseError) as error:
        raise CannotRun(_cannot_use(path, error)) from None
    finally:
        opened.close()


def _prove_writable(opened: peewee.SqliteDatabase) -> None:
    version = opened.pragma("user_version")
    opened.pragma("user_version", version)


def _migrate(opened: peewee.Database, path: Path, plugins: Plugins) -> Plugins:
    host = Runner(opened, HOST_MIGRATIONS, table_name="host_migration")
    runners: dict[Game, Runner] = {
        game: Runner(opened, game.migrations, table_name=f"{game.name}_migration")
        for game in plugins.games
        if game.migrations
    }
    # Check them all first: a database that is too new must be left exactly as it was.
    for owner, runner in [("parlorbot", host), *((g.title, r) for g, r in runners.items())]:
        if unknown := [step.name for step in runner.status() if step.path is None]:
            raise CannotRun(
                f"The database {path} was written by a newer version of {owner} (it has the "
                f"migration {unknown[-1]}). Upgrade {owner}, or restore an older backup."
            )
    _apply("host", host)

    working = Plugins(problems=list(plugins.problems))
    for game in plugins.games:
        try:
            if game in runners:
                _apply(game.name, runners[game])
        except Exception as error:
            working.problems.append(Problem(game.name, f"A migration failed. {explain(error)}"))
        else:
            if missing := [m._meta.table_name for m in game.models if not m.table_exists()]:
                cause = f"No migration creates the table {missing[0]}. Add one that does."
                working.problems.append(Problem(game.name, cause))
            else:
                working.games.append(game)
    return working


def _apply(owner: str, runner: Runner) -> None:
    if applied := runner.up():
        log.info("migrated", game=owner, migrations=applied)


def _cannot_use(path: Path, error: Exception) -> str:
    cause = error.strerror if isinstance(error, OSError) else str(error)
    if "not a database" in str(cause) or "malformed" in str(cause):
        fix = "Restore it from a backup, or point the database setting at another file."
    elif "locked" in str(cause):
        fix = "Close the other program that is using it."
    else:
        fix = (
            "Let this user write to the file and its folder, free some disk space, "
            "or point the database setting at another file."
        )
    return f"The database {path} can't be written ({cause}). {fix}"
