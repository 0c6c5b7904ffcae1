"""Initial."""

from peewee import BigIntegerField, BooleanField, DoubleField, IntegerField, Model


def up(migrator, db):
    class FourrowRating(Model):
        server = BigIntegerField()
        member = BigIntegerField()
        mu = DoubleField(default=25.0)
        sigma = DoubleField(default=8.333333333333334)
        points = IntegerField(default=1000)
        played = IntegerField(default=0)
        wins = IntegerField(default=0)
        draws = IntegerField(default=0)

        class Meta:
            database = db
            table_name = "fourrow_rating"
            legacy_table_names = False
            indexes = ((("server", "member"), True),)

    db.create_tables([FourrowRating])

    class FourrowSeat(Model):
        server = BigIntegerField()
        match = BigIntegerField()
        member = BigIntegerField()
        place = IntegerField()
        has_turn = BooleanField(default=False)
        is_out = BooleanField(default=False)
        misses = IntegerField(default=0)
        discs = BigIntegerField(default=0)

        class Meta:
            database = db
            table_name = "fourrow_seat"
            legacy_table_names = False
            indexes = ((("match", "member"), True),)

    db.create_tables([FourrowSeat])
