"""Shiritori's tables."""

from peewee import (
    BigIntegerField,
    BooleanField,
    CompositeKey,
    Database,
    DoubleField,
    ForeignKeyField,
    IntegerField,
    Model,
    TextField,
)
from playhouse.migrate import SchemaMigrator


def up(migrator: SchemaMigrator, db: Database) -> None:
    class Match(Model):
        server = BigIntegerField()
        channel = BigIntegerField(unique=True)
        started_at = DoubleField()
        ended_at = DoubleField(null=True)
        turns = IntegerField()
        letters = IntegerField()
        longest_word = TextField()
        common_used = TextField()
        last_word = TextField()
        last_player = BigIntegerField(null=True)
        last_ai = TextField(null=True)
        last_message = BigIntegerField(null=True)
        changed_at = DoubleField(null=True)
        prior_letter = TextField()
        prior_player = BigIntegerField(null=True)
        ai = TextField(null=True)
        ai_has_played = BooleanField()

        class Meta:
            table_name = "shiritori_match"
            legacy_table_names = False

    class UsedWord(Model):
        match = ForeignKeyField(Match, on_delete="CASCADE", index=False)
        word = TextField()
        turn = IntegerField()

        class Meta:
            table_name = "shiritori_used_word"
            primary_key = CompositeKey("match", "word")

    class Tally(Model):
        match = ForeignKeyField(Match, on_delete="CASCADE", index=False)
        member = BigIntegerField()
        ai = TextField()
        words = IntegerField()

        class Meta:
            table_name = "shiritori_tally"
            primary_key = CompositeKey("match", "member", "ai")

    class Player(Model):
        server = BigIntegerField()
        member = BigIntegerField()
        words = IntegerField()
        words_with_ai = IntegerField()
        longest_word = TextField()
        repeats = IntegerField()
        told = IntegerField()
        told_since = DoubleField()

        class Meta:
            table_name = "shiritori_player"
            primary_key = CompositeKey("server", "member")

    class Record(Model):
        server = BigIntegerField()
        with_ai = BooleanField()
        turns = IntegerField()

        class Meta:
            table_name = "shiritori_record"
            primary_key = CompositeKey("server", "with_ai")

    class HouseWord(Model):
        server = BigIntegerField()
        word = TextField()
        allowed = BooleanField()

        class Meta:
            table_name = "shiritori_house_word"
            primary_key = CompositeKey("server", "word")

    class Appeal(Model):
        server = BigIntegerField()
        word = TextField()
        member = BigIntegerField()
        at = DoubleField()

        class Meta:
            table_name = "shiritori_appeal"
            primary_key = CompositeKey("server", "word")

    class GuardEvent(Model):
        server = BigIntegerField(index=True)
        kind = TextField()
        expires_at = DoubleField()

        class Meta:
            table_name = "shiritori_guard_event"
            legacy_table_names = False

    tables = [Match, UsedWord, Tally, Player, Record, HouseWord, Appeal, GuardEvent]
    db.bind(tables)
    db.create_tables(tables)
