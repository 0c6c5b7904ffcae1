"""Initial."""

from peewee import BigIntegerField, BooleanField, CompositeKey, DateField, Model, TextField


def up(migrator, db):
    class Grid(Model):
        member = BigIntegerField()
        day = DateField()
        guesses = TextField(default="")
        solved = BooleanField(default=False)

        class Meta:
            database = db
            table_name = "daily_grid"
            legacy_table_names = False
            primary_key = CompositeKey("member", "day")

    db.create_tables([Grid])

    class Puzzle(Model):
        day = DateField(primary_key=True)
        word = TextField()

        class Meta:
            database = db
            table_name = "daily_puzzle"
            legacy_table_names = False

    db.create_tables([Puzzle])
