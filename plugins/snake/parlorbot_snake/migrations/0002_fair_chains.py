"""A chain's trail and next letters, saves, and a server's own words with their appeals."""

from peewee import (
    BigIntegerField,
    BooleanField,
    CompositeKey,
    Database,
    DoubleField,
    IntegerField,
    Model,
    TextField,
)
from playhouse.migrate import SchemaMigrator, migrate


def up(migrator: SchemaMigrator, db: Database) -> None:
    class HouseWord(Model):
        server = BigIntegerField()
        word = TextField()
        allowed = BooleanField()

        class Meta:
            table_name = "snake_house_word"
            primary_key = CompositeKey("server", "word")

    class Appeal(Model):
        server = BigIntegerField()
        word = TextField()
        member = BigIntegerField()
        at = DoubleField()
        channel = BigIntegerField(null=True)

        class Meta:
            table_name = "snake_appeal"
            primary_key = CompositeKey("server", "word")

    tables = [HouseWord, Appeal]
    db.bind(tables)
    db.create_tables(tables)
    migrate(
        migrator.add_column("snake_chain", "trail", TextField(null=True)),
        migrator.add_column("snake_chain", "next_start", TextField(null=True)),
        migrator.add_column("snake_chain", "ended_at", DoubleField(null=True)),
        migrator.add_column("snake_chain", "was_restored", BooleanField(default=False)),
        migrator.add_column("snake_player", "saves", IntegerField(default=0)),
        migrator.add_column("snake_player", "streak", IntegerField(default=0)),
    )
    db.execute_sql("UPDATE snake_chain SET ended_at = changed_at WHERE NOT is_current")
