"""The site's tables."""

from peewee import BigIntegerField, CompositeKey, Database, Model, TextField
from playhouse.migrate import SchemaMigrator


def up(migrator: SchemaMigrator, db: Database) -> None:
    class PublicServer(Model):
        server = BigIntegerField(primary_key=True)

        class Meta:
            table_name = "site_public_server"

    class Hidden(Model):
        server = BigIntegerField()
        fingerprint = TextField()

        class Meta:
            table_name = "site_hidden"
            primary_key = CompositeKey("server", "fingerprint")

    tables = [PublicServer, Hidden]
    db.bind(tables)
    db.create_tables(tables)
