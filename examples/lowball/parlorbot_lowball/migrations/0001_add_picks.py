"""Add picks."""

from peewee import BigIntegerField, IntegerField, Model


def up(migrator, db):
    class Pick(Model):
        server = BigIntegerField()
        channel = BigIntegerField()
        member = BigIntegerField()
        number = IntegerField()

        class Meta:
            database = db
            table_name = "lowball_pick"
            legacy_table_names = False
            indexes = ((("channel", "member"), True),)

    db.create_tables([Pick])
