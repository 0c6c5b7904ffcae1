"""The first tables."""

from peewee import (
    BigIntegerField,
    BooleanField,
    CompositeKey,
    Database,
    DateField,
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

    class Ranking(Table):
        server = BigIntegerField()
        game = TextField()
        board = TextField()
        span = TextField()
        checked_at = DoubleField(default=0)

        class Meta:
            table_name = "scoreboards_ranking"
            indexes = ((("server", "game", "board", "span"), True),)

    class Band(Table):
        ranking = ForeignKeyField(Ranking, on_delete="CASCADE", index=False)
        floor = BigIntegerField()
        members = IntegerField()

        class Meta:
            table_name = "scoreboards_band"
            primary_key = CompositeKey("ranking", "floor")

    class Change(Table):
        server = BigIntegerField()
        game = TextField()
        board = TextField()
        member = BigIntegerField()
        before = BigIntegerField()
        day = TextField()

        class Meta:
            table_name = "scoreboards_change"
            primary_key = CompositeKey("server", "game", "board", "member")

    class Season(Table):
        server = BigIntegerField()
        number = IntegerField()
        name = TextField()
        channel = BigIntegerField()
        first_day = DateField()
        last_day = DateField(null=True)
        is_over = BooleanField(default=False)

        class Meta:
            table_name = "scoreboards_season"
            indexes = ((("server", "number"), True),)

    class Honour(Table):
        season = ForeignKeyField(Season, on_delete="CASCADE", index=False)
        game = TextField()
        board = TextField()
        member = BigIntegerField()
        rank = IntegerField()
        score = BigIntegerField()

        class Meta:
            table_name = "scoreboards_honour"
            primary_key = CompositeKey("season", "game", "board", "member")

    class Import(Table):
        server = BigIntegerField(primary_key=True)
        token = TextField()
        game = TextField()
        board = TextField()
        adds = BooleanField()

        class Meta:
            table_name = "scoreboards_import"

    class ImportedScore(Table):
        server = BigIntegerField()
        member = BigIntegerField()
        score = BigIntegerField()

        class Meta:
            table_name = "scoreboards_imported_score"
            primary_key = CompositeKey("server", "member")

    class LiveBoard(Table):
        server = BigIntegerField()
        channel = BigIntegerField()
        game = TextField()
        board = TextField()
        period = TextField()
        digest = BigIntegerField(default=0)

        class Meta:
            table_name = "scoreboards_live_board"

    class Plan(Table):
        server = BigIntegerField(primary_key=True)
        name = TextField()
        channel = BigIntegerField()
        repeat = TextField()
        days = IntegerField(null=True)
        anchor = DateField()
        next_day = DateField()

        class Meta:
            table_name = "scoreboards_plan"

    class Reward(Table):
        server = BigIntegerField()
        role = BigIntegerField()
        game = TextField()
        board = TextField()
        kind = TextField()
        number = BigIntegerField()
        period = TextField()
        channel = BigIntegerField()
        refused_at = DoubleField(null=True)

        class Meta:
            table_name = "scoreboards_reward"

    class Score(Table):
        ranking = ForeignKeyField(Ranking, on_delete="CASCADE", index=False)
        member = BigIntegerField()
        score = BigIntegerField()

        class Meta:
            table_name = "scoreboards_score"
            primary_key = CompositeKey("ranking", "member")

    class Watcher(Table):
        server = BigIntegerField()
        name = TextField()

        class Meta:
            table_name = "scoreboards_watcher"
            primary_key = CompositeKey("server", "name")

    class Wearer(Table):
        server = BigIntegerField()
        role = BigIntegerField()
        member = BigIntegerField()
        has_left = BooleanField(default=False)

        class Meta:
            table_name = "scoreboards_wearer"
            primary_key = CompositeKey("server", "role", "member")

    Score.add_index(Score.ranking, Score.score.desc(), Score.member, name="scoreboards_score_order")
    db.create_tables([Ranking, Band, Change, Season, Honour, Import, ImportedScore])
    db.create_tables([LiveBoard, Plan, Reward, Score, Watcher, Wearer])
