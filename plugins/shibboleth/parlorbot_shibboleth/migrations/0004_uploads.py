"""A table for an uploaded list whose column a manager may yet choose."""

from peewee import BigIntegerField, Database, Model, TextField
from playhouse.migrate import SchemaMigrator


def up(migrator: SchemaMigrator, db: Database) -> None:
    class Upload(Model):
        server = BigIntegerField(primary_key=True)
        channel = BigIntegerField()
        digest = TextField()
        text = TextField()

        class Meta:
            database = db
            table_name = "shibboleth_upload"

    db.create_tables([Upload])
