"""The language that a round was dealt in, and that a waiting upload is read in."""

from peewee import Database, TextField
from playhouse.migrate import SchemaMigrator, migrate


def up(migrator: SchemaMigrator, db: Database) -> None:
    tables = ("shibboleth_round", "shibboleth_upload")
    migrate(*(migrator.add_column(it, "language", TextField(default="en")) for it in tables))
