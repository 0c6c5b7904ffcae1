from peewee import BigIntegerField, BooleanField, IntegerField, Model, TextField


def up(migrator, db):
    class Player(Model):
        server = BigIntegerField()
        member = BigIntegerField()
        points = IntegerField()
        bulls = IntegerField()
        hand = TextField()
        is_captain = BooleanField()

        class Meta:
            database = db
            table_name = "darts_player"
            legacy_table_names = False
            indexes = ((("server", "member"), True),)

    db.create_tables([Player])
