"""Relay's tables."""

from peewee import BigIntegerField, ForeignKeyField, IntegerField, Model, TextField


def up(migrator, db):
    class Race(Model):
        channel = BigIntegerField(primary_key=True)
        server = BigIntegerField()
        holder = BigIntegerField(null=True)
        laps = IntegerField(default=0)

        class Meta:
            database = db
            table_name = "relay_race"

    class Runner(Model):
        race = ForeignKeyField(Race, on_delete="CASCADE", index=False)
        member = BigIntegerField()
        cry = TextField(default="")

        class Meta:
            database = db
            table_name = "relay_runner"

    db.create_tables([Race, Runner])
