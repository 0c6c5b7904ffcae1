"""The referee's tables."""

from peewee import BigIntegerField, CompositeKey, Database, Model, TextField
from playhouse.migrate import SchemaMigrator


def up(migrator: SchemaMigrator, db: Database) -> None:
    class Banned(Model):
        server = BigIntegerField()
        fingerprint = TextField()
        terms = TextField()
        forgiven = TextField()

        class Meta:
            table_name = "referee_banned"
            primary_key = CompositeKey("server", "fingerprint")

    class BanNote(Model):
        server = BigIntegerField()
        fingerprint = TextField()
        game = TextField()
        member = BigIntegerField()
        moderator = BigIntegerField(null=True)
        reason = TextField()

        class Meta:
            table_name = "referee_ban_note"
            primary_key = CompositeKey("server", "fingerprint", "game")

    class Mistakes(Model):
        server = BigIntegerField()
        member = BigIntegerField()
        game = TextField()
        times = TextField()

        class Meta:
            table_name = "referee_mistakes"
            primary_key = CompositeKey("server", "member", "game")

    class Breaker(Model):
        server = BigIntegerField(primary_key=True)
        member = BigIntegerField()
        role = BigIntegerField()

        class Meta:
            table_name = "referee_breaker"

    class IgnoredEndings(Model):
        server = BigIntegerField()
        channel = BigIntegerField()
        letters = TextField()

        class Meta:
            table_name = "referee_ignored_endings"
            primary_key = CompositeKey("server", "channel")

    tables = [Banned, BanNote, Mistakes, Breaker, IgnoredEndings]
    db.bind(tables)
    db.create_tables(tables)
