"""The outbox, and each held channel's last move."""

from peewee import BigIntegerField, CompositeKey, Database, DoubleField, Model, TextField
from playhouse.migrate import SchemaMigrator, migrate


def up(migrator: SchemaMigrator, db: Database) -> None:
    class Outbox(Model):
        server = BigIntegerField()
        id = BigIntegerField()
        channel = BigIntegerField()
        game = TextField()
        key = TextField(null=True)
        effect = TextField()
        committed_at = DoubleField()
        newer_than = BigIntegerField()
        gist = BigIntegerField()
        message = BigIntegerField(null=True)

        class Meta:
            database = db
            table_name = "host_outbox"
            primary_key = CompositeKey("server", "id")

    db.create_tables([Outbox])
    migrate(migrator.add_column("host_claim", "last_move_id", BigIntegerField(null=True)))
    db.execute_sql("UPDATE host_claim SET last_move_id = heard")  # the best guess there is
