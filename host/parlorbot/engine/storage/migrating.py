"""Bringing the tables up to date."""

from dataclasses import replace
from pathlib import Path

import peewee
import structlog
from playhouse.migrations import Runner
from playhouse.schema_diff import diff_models

from parlorbot.api.errors import CannotRun
from parlorbot.api.game import Game
from parlorbot.config import Location
from parlorbot.engine.faults import is_storage_fault
from parlorbot.engine.plugins import Plugins, Problem, explain
from parlorbot.engine.storage.backups import back_up
from parlorbot.engine.storage.locks import one_at_a_time

HOST_MIGRATIONS = Path(__file__).parent / "migrations"

log = structlog.get_logger()


def runner(opened: peewee.Database, game: Game | None) -> Runner:
    """For a game's migrations, or with None the host's."""
    name, folder = (game.name, game.migrations) if game else ("host", HOST_MIGRATIONS)
    return Runner(opened, folder, table_name=f"{name}_migration")


def pending(opened: peewee.Database, location: Location, plugins: Plugins) -> list[str]:
    """The migrations that have yet to run. Raises `CannotRun` for a database that is too new."""
    waiting = []
    for game in (None, *(each for each in plugins.games if each.migrations)):
        owner, steps = game.title if game else "parlorbot", runner(opened, game).status()
        if unknown := [step.name for step in steps if step.path is None]:
            raise CannotRun(
                f"The database {location} was written by a newer version of {owner} (it has the "
                f"migration {unknown[-1]}). Upgrade {owner}, or restore an older backup."
            )
        waiting += [f"{owner} {step.name}" for step in steps if not step.applied]
    return waiting


def migrate(opened: peewee.Database, location: Location, plugins: Plugins) -> Plugins:
    with one_at_a_time(location):
        # Asked first: a database that is too new must be left exactly as it was.
        waiting = pending(opened, location, plugins)
        backup = None
        if isinstance(location, Path):
            _prove_writable(opened)
            if waiting and opened.get_tables():
                backup = back_up(location, note="before-migrating")
        _apply(opened, None)
        causes = {game: prepare(opened, game) for game in plugins.games}
        if backup and pending(opened, location, plugins) == waiting:
            backup.unlink()  # or a migration that keeps failing would fill the disk
        elif backup:
            log.info("backed up", to=str(backup))
    failed = [Problem(game.name, cause) for game, cause in causes.items() if cause]
    working = [game for game, cause in causes.items() if not cause]
    return replace(plugins, games=working, problems=plugins.problems + failed)


def prepare(opened: peewee.Database, game: Game, quietly: bool = False) -> str | None:
    """Run a game's migrations. Returns why it can't be played, if it can't."""
    try:
        if game.migrations:
            _apply(opened, game, quietly)
    except Exception as error:
        if is_storage_fault(error):
            raise
        return f"A migration failed. {explain(error)}"
    if all(_can_read(opened, model) for model in game.models):  # far quicker than a comparison
        return None
    diff = diff_models(opened, game.models)
    missing = [f"table {model._meta.table_name}" for model in diff.create_tables]
    missing += [f"column {each.model._meta.table_name}.{each.name}" for each in diff.add_columns]
    if missing:
        return f"No migration creates the {missing[0]}. Draft one: parlorbot migration {game.name}"
    return None


def _can_read(opened: peewee.Database, model: type[peewee.Model]) -> bool:
    try:
        list(model.select().limit(0).execute(opened))
    except peewee.DatabaseError as error:
        if is_storage_fault(error):
            raise
        return False
    return True


def _apply(opened: peewee.Database, game: Game | None, quietly: bool = False) -> None:
    if (applied := runner(opened, game).up()) and not quietly:
        log.info("migrated", game=game.name if game else "host", migrations=applied)


def _prove_writable(opened: peewee.Database) -> None:
    [version] = opened.execute_sql("PRAGMA user_version").fetchone()
    opened.execute_sql(f"PRAGMA user_version = {version}")
