"""These functions bring the host's and the games' tables up to date."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import peewee
import structlog
from playhouse.migrations import Runner
from playhouse.schema_diff import diff_models

from parlorbot.api import CannotRun, describe_error
from parlorbot.storage.backups import back_up
from parlorbot.storage.connection import Location
from parlorbot.storage.faults import is_storage_fault
from parlorbot.storage.indexes import add_indexes, drop_indexes
from parlorbot.storage.locks import one_at_a_time
from parlorbot.storage.model import Model
from parlorbot.storage.tables import TABLES

HOST_MIGRATIONS = Path(__file__).parent / "migrations"

log = structlog.get_logger()


class Schema(NamedTuple):
    """A schema is one owner's tables, with the migrations that build them."""

    name: str
    title: str
    models: Sequence[type[Model]]
    migrations: Path | None

    def runner(self, opened: peewee.Database) -> Runner:
        return Runner(opened, self.migrations, table_name=f"{self.name}_migration")


HOST_SCHEMA = Schema("host", "parlorbot", TABLES, HOST_MIGRATIONS)


def pending(opened: peewee.Database, location: Location, games: Sequence[Schema]) -> list[str]:
    """List the migrations that have yet to run. Raises `CannotRun` if the database is too new."""
    waiting = []
    for owner in (HOST_SCHEMA, *(each for each in games if each.migrations)):
        title, steps = owner.title, owner.runner(opened).status()
        if unknown := [step.name for step in steps if step.path is None]:
            raise CannotRun(
                f"The database {location} was written by a newer version of {title} (it has the "
                f"migration {unknown[-1]}). Upgrade {title}, or restore an older backup."
            )
        waiting += [f"{title} {step.name}" for step in steps if not step.applied]
    return waiting


def migrate(opened: peewee.Database, location: Location, games: Sequence[Schema]) -> dict[str, str]:
    """Run every migration. Returns why each game that can't be played can't, by its name."""
    with one_at_a_time(location):
        # Asked first: a database that is too new must be left exactly as it was.
        waiting, backup = pending(opened, location, games), None
        if isinstance(location, Path):
            [version] = opened.execute_sql("PRAGMA user_version").fetchone()
            opened.execute_sql(f"PRAGMA user_version = {version}")  # fails now if it is read-only
            if waiting and opened.get_tables():
                backup = back_up(location, note="before-migrating")
        _apply(opened, HOST_SCHEMA)
        causes = {game.name: cause for game in games if (cause := prepare(opened, game))}
        working = (HOST_SCHEMA, *(each for each in games if each.name not in causes))
        add_indexes(opened, (model for each in working for model in each.models))
        if backup and pending(opened, location, games) == waiting:
            backup.unlink()  # or a migration that keeps failing would fill the disk
        elif backup:
            log.info("backed up", to=str(backup))
    return causes


def prepare(opened: peewee.Database, game: Schema, quietly: bool = False) -> str | None:
    """Run a game's migrations. Returns why it can't be played, if it can't."""
    try:
        _apply(opened, game, quietly)
    except Exception as error:
        if is_storage_fault(error):
            raise
        return f"A migration failed. {describe_error(error)}"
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


def _apply(opened: peewee.Database, owner: Schema, quietly: bool = False) -> None:
    if owner.migrations and not all(step.applied for step in owner.runner(opened).status()):
        drop_indexes(opened, owner.name)
        applied = owner.runner(opened).up()
        if not quietly:
            log.info("migrated", game=owner.name, migrations=applied)
