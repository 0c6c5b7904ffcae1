"""The tables of the extras."""

from peewee import (
    AutoField,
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
    class Table(Model):
        class Meta:
            database = db
            legacy_table_names = False

    # These two exist already, and are here for the foreign keys.
    class Battle(Table):
        channel = BigIntegerField(primary_key=True)

        class Meta:
            table_name = "wordbattle_battle"

    class Fighter(Table):
        id = AutoField()

        class Meta:
            table_name = "wordbattle_fighter"

    class Switch(Table):
        battle = ForeignKeyField(Battle, on_delete="CASCADE", index=False)
        name = TextField()

        class Meta:
            table_name = "wordbattle_switch"
            primary_key = CompositeKey("battle", "name")

    class Stake(Table):
        id = AutoField()
        battle = ForeignKeyField(Battle, on_delete="CASCADE", index=False)
        member = BigIntegerField()
        amount = BigIntegerField()
        is_ante = BooleanField()
        team = TextField(null=True)
        backed = BigIntegerField(null=True)

        class Meta:
            table_name = "wordbattle_stake"
            indexes = ((("battle", "member"), True),)

    class Cheer(Table):
        battle = ForeignKeyField(Battle, on_delete="CASCADE", index=False)
        member = BigIntegerField()
        idol = BigIntegerField()

        class Meta:
            table_name = "wordbattle_cheer"
            primary_key = CompositeKey("battle", "member")

    class Fandom(Table):
        server = BigIntegerField()
        idol = BigIntegerField()
        member = BigIntegerField()
        cheers = IntegerField()

        class Meta:
            table_name = "wordbattle_fandom"
            primary_key = CompositeKey("server", "idol", "member")

    class Streak(Table):
        fighter = ForeignKeyField(Fighter, on_delete="CASCADE", primary_key=True)
        solves = IntegerField()

        class Meta:
            table_name = "wordbattle_streak"

    class Trick(Table):
        fighter = ForeignKeyField(Fighter, on_delete="CASCADE", primary_key=True)
        points = IntegerField()
        allowed_from = IntegerField()
        readied = TextField(null=True)
        coming = TextField(null=True)
        active = TextField(null=True)

        class Meta:
            table_name = "wordbattle_trick"

    class Turn(Table):
        battle = ForeignKeyField(Battle, on_delete="CASCADE", primary_key=True)
        lap = IntegerField()
        place = IntegerField()
        is_over = BooleanField()
        value = IntegerField()
        opening = IntegerField()

        class Meta:
            table_name = "wordbattle_turn"

    class Stance(Table):
        fighter = ForeignKeyField(Fighter, on_delete="CASCADE", primary_key=True)
        place = IntegerField()
        is_guarding = BooleanField()
        is_charged = BooleanField()
        is_choosing = BooleanField()

        class Meta:
            table_name = "wordbattle_stance"

    class Standing(Table):
        server = BigIntegerField()
        member = BigIntegerField()
        day = IntegerField()
        points = BigIntegerField()
        score = BigIntegerField()
        weight = DoubleField(null=True)

        class Meta:
            table_name = "wordbattle_standing"
            primary_key = CompositeKey("server", "member")
            indexes = ((("server", "day"), False), (("server", "weight", "score"), False))

    db.create_tables([Switch, Stake, Cheer, Fandom, Streak, Trick, Turn, Stance, Standing])
