"""Sparring pay, runs of practice, scheduled battles, a server's own words, and forfeits."""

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
from playhouse.migrate import SchemaMigrator, migrate


def up(migrator: SchemaMigrator, db: Database) -> None:
    class Table(Model):
        class Meta:
            database = db
            legacy_table_names = False

    class SparringDay(Table):
        server = BigIntegerField()
        member = BigIntegerField()
        day = IntegerField()
        points = IntegerField()
        gold = IntegerField()

        class Meta:
            table_name = "wordbattle_sparring_day"
            primary_key = CompositeKey("server", "member")

    class PracticeRun(Table):
        channel = BigIntegerField(primary_key=True)
        server = BigIntegerField()
        member = BigIntegerField(null=True)
        is_nonstop = BooleanField()
        is_tried = BooleanField()
        solved = IntegerField()

        class Meta:
            table_name = "wordbattle_practice_run"

    class Plan(Table):
        channel = BigIntegerField(primary_key=True)
        server = BigIntegerField()
        token = IntegerField()
        host = BigIntegerField(null=True)
        at = DoubleField()
        mode = TextField()
        length = IntegerField()
        extras = TextField()

        class Meta:
            table_name = "wordbattle_plan"

    class Guest(Table):
        plan = ForeignKeyField(Plan, on_delete="CASCADE", index=False)
        member = BigIntegerField()

        class Meta:
            table_name = "wordbattle_guest"
            primary_key = CompositeKey("plan", "member")

    class OwnWord(Table):
        server = BigIntegerField()
        word = TextField()
        part_of_speech = TextField()
        clue = TextField()
        set_at = DoubleField()

        class Meta:
            table_name = "wordbattle_own_word"
            primary_key = CompositeKey("server", "word")

    db.create_tables([SparringDay, PracticeRun, Plan, Guest, OwnWord])
    migrate(
        migrator.add_column("wordbattle_character", "sparring_points", BigIntegerField(default=0)),
        migrator.add_column("wordbattle_fighter", "unpaid_points", IntegerField(default=0)),
        migrator.add_column("wordbattle_fighter", "clue_gold", IntegerField(default=0)),
        migrator.add_column("wordbattle_round", "own_part_of_speech", TextField(null=True)),
        migrator.add_column("wordbattle_round", "own_clue", TextField(null=True)),
        migrator.add_column("wordbattle_spoiler", "is_reported", BooleanField(default=False)),
        migrator.add_column("wordbattle_stake", "is_forfeit", BooleanField(default=False)),
        migrator.add_column("wordbattle_traveller", "gives_up_camp", BooleanField(default=False)),
    )
