"""Snake's tables."""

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
    class Chain(Model):
        server = BigIntegerField()
        channel = BigIntegerField()
        is_current = BooleanField()
        length = IntegerField()
        last_word = TextField(null=True)
        last_player = BigIntegerField(null=True)
        last_message = BigIntegerField(null=True)
        changed_at = DoubleField(null=True)
        prior_letter = TextField(null=True)
        prior_player = BigIntegerField(null=True)
        earlier_record = IntegerField()
        record_announced = BooleanField()
        broken_at = DoubleField(null=True)
        broken_by = BigIntegerField(null=True)

        class Meta:
            table_name = "snake_chain"
            legacy_table_names = False
            indexes = ((("channel", "is_current"), False),)

    class UsedWord(Model):
        chain = ForeignKeyField(Chain, on_delete="CASCADE", index=False)
        word = TextField()

        class Meta:
            table_name = "snake_used_word"
            primary_key = CompositeKey("chain", "word")

    class Player(Model):
        server = BigIntegerField()
        member = BigIntegerField()
        words = IntegerField()
        mistakes = IntegerField()
        longest_word = TextField()

        class Meta:
            table_name = "snake_player"
            primary_key = CompositeKey("server", "member")

    tables = [Chain, UsedWord, Player]
    db.bind(tables)
    db.create_tables(tables)
