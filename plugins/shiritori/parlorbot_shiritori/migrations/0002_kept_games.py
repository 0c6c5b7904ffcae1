"""A channel keeps its ended games, a game has a trail, and an appeal knows where it was made."""

from peewee import BigIntegerField, BooleanField, Database, TextField
from playhouse.migrate import SchemaMigrator, migrate


def up(migrator: SchemaMigrator, db: Database) -> None:
    migrate(
        migrator.drop_index("shiritori_match", "shiritori_match_channel"),
        migrator.add_column("shiritori_match", "is_current", BooleanField(default=True)),
        migrator.add_column("shiritori_match", "was_restored", BooleanField(default=False)),
        migrator.add_column("shiritori_match", "any_letter", BooleanField(default=False)),
        migrator.add_column("shiritori_match", "trail", TextField(null=True)),
        migrator.add_index("shiritori_match", ("channel", "is_current")),
        migrator.add_column("shiritori_appeal", "channel", BigIntegerField(null=True)),
    )
