"""This module takes a game's tables back to an earlier migration, for the `old_tables` fixture."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, Protocol

import peewee

from parlorbot import Game
from parlorbot.game import load_game
from parlorbot.storage.connection import connect
from parlorbot_sandbox.parlor import Parlor


class Insert(Protocol):
    """This adds a row to a table, and returns its `id` if it has one."""

    def __call__(self, table: str, /, **values: object) -> Any: ...


@contextmanager
def rewound(parlor: Parlor, game: Game, migration: str) -> Iterator[Insert]:
    """Stop the bot, and build the game's tables afresh, up to and including that migration."""
    assert game in parlor.games, f"Open the parlor with {game.name} in it."
    assert game.migrations, f"{game.name} has no migrations."
    with parlor.stopped(), closing(connect(parlor.config.database)) as opened:
        runner = load_game(game).schema.runner(opened)
        names = [each.name for each in runner.migrations()]
        assert migration in names, f"{game.name} has no migration {migration!r}, only {names}."
        is_postgres = isinstance(opened, peewee.PostgresqlDatabase)
        with runner.migrator.migration_context():
            for table in _tables(opened, game):  # the history is one of them
                runner.migrator.migrate(runner.migrator.drop_table(table, cascade=is_postgres))
        runner.up(migration)

        def insert(table: str, /, **values: object) -> Any:
            known = _tables(opened, game)
            assert table in known, f"After {migration} there is no {table}, only {known}."
            columns = [each.name for each in opened.get_columns(table)]
            for name in values:
                assert name in columns, f"After {migration}, {table} has no {name}, only {columns}."
            target = peewee.Table(table, columns, "id" if "id" in columns else None).bind(opened)
            made = target.insert(**values).execute()
            return made if "id" in columns else None

        yield insert


def _tables(opened: peewee.Database, game: Game) -> list[str]:
    return [name for name in opened.get_tables() if name.startswith(f"{game.name}_")]
