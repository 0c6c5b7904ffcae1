"""A room's options become its channel's settings, which the host keeps."""

from peewee import Database
from playhouse.migrate import SchemaMigrator

from parlorbot import migrate_channel_setting


def up(migrator: SchemaMigrator, db: Database) -> None:
    for name in ("numwords", "maxguess", "vetodur", "skew", "playing_role"):
        chosen = f"SELECT server, channel, {name} FROM shibboleth_room WHERE {name} IS NOT NULL"
        for server, channel, value in db.execute_sql(chosen).fetchall():
            migrate_channel_setting(db, "shibboleth", server, channel, name, str(value))
