"""Settings that one channel has in place of its server's."""

from peewee import BigIntegerField, CompositeKey, Database, Model, TextField
from playhouse.migrate import SchemaMigrator


def up(migrator: SchemaMigrator, db: Database) -> None:
    class Override(Model):
        server = BigIntegerField()
        game = TextField()
        channel = BigIntegerField()
        name = TextField()
        value = TextField()
        parent = BigIntegerField(null=True)

        class Meta:
            database = db
            table_name = "host_override"
            primary_key = CompositeKey("server", "game", "channel", "name")

    db.create_tables([Override])
