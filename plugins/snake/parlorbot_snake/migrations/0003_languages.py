"""A chain and a player's longest word each have a language."""

from peewee import Database, TextField
from playhouse.migrate import SchemaMigrator, migrate


def up(migrator: SchemaMigrator, db: Database) -> None:
    migrate(
        migrator.add_column("snake_chain", "language", TextField(default="en")),
        migrator.add_column("snake_player", "longest_language", TextField(default="en")),
    )
