"""Matches and threads, time zones, split messages, commands' ids, and clicks in DMs."""

import time

from peewee import BigIntegerField, BooleanField, Database, DoubleField, Model, TextField
from playhouse.migrate import SchemaMigrator, migrate


def up(migrator: SchemaMigrator, db: Database) -> None:
    class Place(Model):
        id = BigIntegerField(primary_key=True)
        server = BigIntegerField()
        game = TextField()
        channel = BigIntegerField()
        parent = BigIntegerField(null=True)
        match = BigIntegerField()
        name = TextField()
        is_private = BooleanField()
        thread = BigIntegerField(null=True)
        is_open = BooleanField()

        class Meta:
            database = db
            table_name = "host_place"

    class Relay(Model):
        id = BigIntegerField(primary_key=True)
        server = BigIntegerField()
        member = BigIntegerField()
        payload = TextField()

        class Meta:
            database = db
            table_name = "host_relay"

    db.create_tables([Place, Relay])
    migrate(
        migrator.add_column("host_server", "timezone", TextField(null=True)),
        migrator.add_column("host_message", "others", TextField(null=True)),
        migrator.add_column("host_message", "used_at", DoubleField(null=True)),
        migrator.add_column("host_outbox", "others", TextField(null=True)),
        migrator.add_column("host_commands", "ids", TextField(null=True)),
    )
    db.execute_sql(f"UPDATE host_message SET used_at = {time.time()}")
    db.execute_sql("UPDATE host_commands SET digest = 'unknown'")  # writing them gives their ids
