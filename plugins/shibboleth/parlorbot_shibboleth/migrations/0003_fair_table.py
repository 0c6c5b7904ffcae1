"""What keeps a table fair: who has gone, who has paused, and when rounds began and ended."""

from peewee import BooleanField, Database, DoubleField
from playhouse.migrate import SchemaMigrator, migrate


def up(migrator: SchemaMigrator, db: Database) -> None:
    flags = ("plays_on", "gone", "has_paused", "rushed")
    migrate(
        *(migrator.add_column("shibboleth_hand", it, BooleanField(default=False)) for it in flags),
        migrator.add_column("shibboleth_round", "dealt_at", DoubleField(null=True)),
        migrator.add_column("shibboleth_room", "break_until", DoubleField(null=True)),
        migrator.add_column("shibboleth_player", "slowed_until", DoubleField(null=True)),
    )
