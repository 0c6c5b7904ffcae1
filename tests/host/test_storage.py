import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from parlorbot.admin import CannotRun
from parlorbot.app import open_database
from parlorbot.builtins.authoring.schema import differences
from parlorbot.game import load_game
from parlorbot.plugins import Plugins, discover
from parlorbot.storage.migrating import HOST_SCHEMA
from parlorbot.storage.model import database
from support.toys import Note, toy

SCHEMAS = [HOST_SCHEMA, *(load_game(game).schema for game in discover().games)]
ADD_COLUMN = """
from peewee import IntegerField

def up(migrator, db):
    migrator.migrate(migrator.add_column("toy_note", "likes", IntegerField(default=7)))
"""


@pytest.fixture
def path(tmp_path):
    yield tmp_path / "new" / "folder" / "bot.db"
    database.close()


@pytest.fixture
def migrations(tmp_path):
    return Path(shutil.copytree(toy().migrations, tmp_path / "migrations"))


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.mark.parametrize("game", SCHEMAS, ids=lambda each: each.name)
def test_migrated_tables_match_the_models(game):
    assert differences(game) == []


def test_a_later_migration_runs_once_and_keeps_the_data(path, migrations):
    open_database(path, Plugins([toy(migrations=migrations)]))
    Note.create(text="kept")
    database.close()
    (migrations / "0002_likes.py").write_text(ADD_COLUMN)
    for _ in range(2):
        assert open_database(path, Plugins([toy(migrations=migrations)])).problems == []
    assert sql(path, "SELECT text, likes FROM toy_note") == [("kept", 7)]


def test_a_failing_migration_is_undone_and_stops_only_its_game(path, migrations):
    (migrations / "0002_likes.py").write_text(ADD_COLUMN + "    1 / 0\n")
    working = open_database(path, Plugins([toy(migrations=migrations), toy("other")]))
    assert [game.name for game in working.games] == ["other"]
    assert "A migration failed. ZeroDivisionError" in working.problems[0].cause
    for _ in range(2):
        open_database(path, Plugins([toy(migrations=migrations)]))
    assert list(path.parent.glob("backups/*")) == []
    assert "likes" not in [column.name for column in database.get_columns("toy_note")]


def test_a_model_that_no_migration_creates_stops_only_its_game(path, migrations):
    (migrations / "0001_initial.py").unlink()
    [problem] = open_database(path, Plugins([toy(migrations=migrations)])).problems
    assert "No migration creates the table toy_note" in problem.cause


@pytest.mark.parametrize(("owner", "title"), [("host", "parlorbot"), ("toy", "Toy")])
def test_a_database_from_a_newer_version_is_refused_and_left_alone(path, migrations, owner, title):
    open_database(path, Plugins([toy(migrations=migrations)]))
    sql(path, f"INSERT INTO {owner}_migration (name, applied) VALUES ('0099_future', '2030-01-01')")
    (migrations / "0002_likes.py").write_text(ADD_COLUMN)
    with pytest.raises(CannotRun, match=f"newer version of {title} .* Upgrade {title}"):
        open_database(path, Plugins([toy(migrations=migrations)]))
    assert "likes" not in sql(path, "SELECT sql FROM sqlite_master WHERE name = 'toy_note'")[0][0]


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("My shopping list, which is long enough to be taken for a header." * 3)
    with pytest.raises(CannotRun, match="Restore it from a backup"):
        open_database(path, Plugins())
    assert path.read_text().startswith("My shopping list")


def test_a_place_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path, tmp_path / "file" / "bot.db"):
        with pytest.raises(CannotRun, match="point the database setting at another file"):
            open_database(path, Plugins())


def test_a_read_only_database_is_refused_at_the_start_not_at_the_first_move(path):
    open_database(path, Plugins())
    # A write version that SQLite doesn't know makes it read-only, even for root.
    data = bytearray(path.read_bytes())
    data[18] = 3
    path.write_bytes(data)
    with pytest.raises(CannotRun, match="readonly database"):
        open_database(path, Plugins())
