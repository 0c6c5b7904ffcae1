"""The tables of quests."""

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
    class Discovery(Model):
        server = BigIntegerField()
        member = BigIntegerField()
        quest = TextField()
        scene = TextField()
        times = IntegerField()

        class Meta:
            database = db
            table_name = "wordbattle_discovery"
            legacy_table_names = False
            primary_key = CompositeKey("server", "member", "quest", "scene")

    db.create_tables([Discovery])

    class Journey(Model):
        server = BigIntegerField(index=True)
        channel = BigIntegerField(unique=True, null=True)
        camped_at = DoubleField(null=True)
        quest = TextField()
        source = TextField()
        token = IntegerField()
        scene = TextField(null=True)
        memories = TextField(default="{}")
        visits = TextField(default="{}")
        words = TextField(default="[]")
        trials_won = IntegerField(default=0)
        in_trial = BooleanField(default=False)
        solved = IntegerField(default=0)
        missed = IntegerField(default=0)
        spoiled = BooleanField(default=False)
        letters = TextField(default="")

        class Meta:
            database = db
            table_name = "wordbattle_journey"
            legacy_table_names = False

    db.create_tables([Journey])

    class QuestRecord(Model):
        server = BigIntegerField()
        member = BigIntegerField()
        quest = TextField()
        best = IntegerField()

        class Meta:
            database = db
            table_name = "wordbattle_quest_record"
            legacy_table_names = False
            primary_key = CompositeKey("server", "member", "quest")

    db.create_tables([QuestRecord])

    class Traveller(Model):
        journey = ForeignKeyField(Journey, on_delete="CASCADE", index=False)
        member = BigIntegerField()
        is_hero = BooleanField(default=False)
        vote = IntegerField(null=True)
        solved = IntegerField(default=0)

        class Meta:
            database = db
            table_name = "wordbattle_traveller"
            legacy_table_names = False
            indexes = ((("journey", "member"), True),)

    db.create_tables([Traveller])
