"""Initial."""

from peewee import BigIntegerField, BooleanField, IntegerField, Model, TextField


def up(migrator, db):
    class TriviaQuestion(Model):
        server = BigIntegerField()
        match = BigIntegerField(index=True)
        heading = TextField()
        text = TextField()
        answers = TextField()
        right = IntegerField()

        class Meta:
            database = db
            table_name = "trivia_question"
            legacy_table_names = False

    db.create_tables([TriviaQuestion])

    class TriviaSeat(Model):
        server = BigIntegerField()
        match = BigIntegerField()
        member = BigIntegerField()
        place = IntegerField()
        has_turn = BooleanField(default=False)
        is_out = BooleanField(default=False)
        misses = IntegerField(default=0)
        score = IntegerField(default=0)
        choice = IntegerField(null=True)

        class Meta:
            database = db
            table_name = "trivia_seat"
            legacy_table_names = False
            indexes = ((("match", "member"), True),)

    db.create_tables([TriviaSeat])

    class TriviaPlayer(Model):
        server = BigIntegerField()
        member = BigIntegerField()
        points = IntegerField(default=0)

        class Meta:
            database = db
            table_name = "trivia_player"
            legacy_table_names = False
            indexes = ((("server", "member"), True),)

    db.create_tables([TriviaPlayer])
