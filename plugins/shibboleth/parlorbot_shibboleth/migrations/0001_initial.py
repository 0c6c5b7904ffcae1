"""Shibboleth's tables."""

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
    class Room(Model):
        channel = BigIntegerField(primary_key=True)
        server = BigIntegerField()
        rounds_started = IntegerField()
        list_pinned = BooleanField()
        told_of_role_trouble = BooleanField()
        numwords = IntegerField(null=True)
        maxguess = IntegerField(null=True)
        vetodur = IntegerField(null=True)
        skew = DoubleField(null=True)
        playing_role = BigIntegerField(null=True)

        class Meta:
            table_name = "shibboleth_room"

    class Seat(Model):
        server = BigIntegerField()
        member = BigIntegerField()
        channel = BigIntegerField(index=True)
        leaving = BooleanField()
        role = BigIntegerField(null=True)

        class Meta:
            table_name = "shibboleth_seat"
            legacy_table_names = False
            indexes = ((("server", "member"), True),)

    class Round(Model):
        channel = BigIntegerField(primary_key=True)
        server = BigIntegerField()
        number = IntegerField()
        word_lines = TextField()
        first_secret = TextField()
        second_secret = TextField()
        maxguess = IntegerField()
        vetodur = IntegerField()
        skew = DoubleField()
        paused = BooleanField()
        guesser_position = IntegerField(null=True)
        veto_left = DoubleField()
        notice_keys = TextField()

        class Meta:
            table_name = "shibboleth_round"

    class Hand(Model):
        round = ForeignKeyField(Round, on_delete="CASCADE", index=False)
        position = IntegerField()
        member = BigIntegerField(null=True)
        word = TextField()
        named = BooleanField()
        votes_to_abandon = BooleanField()

        class Meta:
            table_name = "shibboleth_hand"
            primary_key = CompositeKey("round", "position")

    class Player(Model):
        server = BigIntegerField()
        member = BigIntegerField()
        wins = IntegerField()
        losses = IntegerField()
        guesses = IntegerField()
        right_guesses = IntegerField()

        class Meta:
            table_name = "shibboleth_player"
            primary_key = CompositeKey("server", "member")

    class WordList(Model):
        server = BigIntegerField(primary_key=True)
        size = IntegerField()
        word_lines = TextField()

        class Meta:
            table_name = "shibboleth_word_list"

    tables = [Room, Seat, Round, Hand, Player, WordList]
    db.bind(tables)
    db.create_tables(tables)
