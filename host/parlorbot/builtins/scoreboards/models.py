"""These are the scoreboards' tables. A member's all-time total stays in its game's own table."""

from peewee import (
    AutoField,
    BigIntegerField,
    BooleanField,
    CompositeKey,
    DateField,
    DoubleField,
    ForeignKeyField,
    IntegerField,
    TextField,
)

from parlorbot import MemberField, Model, ServerField, tr


class Change(Model):
    """A change says that a member's total has moved since it was last counted, and from what."""

    server = ServerField()
    game = TextField()
    board = TextField()
    member = MemberField()
    before = BigIntegerField()
    day = TextField()  # not a DateField, whose rows would miss the cached SQL on every move

    class Meta:
        table_name = "scoreboards_change"
        primary_key = CompositeKey("server", "game", "board", "member")


class Ranking(Model):
    """A ranking is one board over one span: "all", "season 3", "month 2027-01" or "week …"."""

    id = AutoField()
    server = ServerField()
    game = TextField()
    board = TextField()
    span = TextField()
    # For "all", when it was last compared with the game's own table.
    checked_at = DoubleField(default=0)

    class Meta:
        table_name = "scoreboards_ranking"
        indexes = ((("server", "game", "board", "span"), True),)


class Score(Model):
    """A score is a member's in a ranking, and is above 0."""

    ranking = ForeignKeyField(Ranking, on_delete="CASCADE", index=False)
    member = MemberField()
    score = BigIntegerField()

    class Meta:
        table_name = "scoreboards_score"
        primary_key = CompositeKey("ranking", "member")


Score.add_index(Score.ranking, Score.score.desc(), Score.member, name="scoreboards_score_order")


class Band(Model):
    """A band counts a ranking's scores from `floor` up to the next, so a rank needs no scan."""

    ranking = ForeignKeyField(Ranking, on_delete="CASCADE", index=False)
    floor = BigIntegerField()
    members = IntegerField()

    class Meta:
        table_name = "scoreboards_band"
        primary_key = CompositeKey("ranking", "floor")


class Season(Model):
    """A season is a stretch of time in which all of a server's boards start from 0."""

    id = AutoField()
    server = ServerField()
    number = IntegerField()
    name = TextField()
    channel = BigIntegerField()
    first_day = DateField()
    last_day = DateField(null=True)
    is_over = BooleanField(default=False)

    class Meta:
        table_name = "scoreboards_season"
        indexes = ((("server", "number"), True),)

    @property
    def title(self) -> str:
        return self.name or tr("Season {number}").format(number=self.number)


class Plan(Model):
    """A plan starts a server's next season, and with `repeat` those that follow."""

    server = ServerField(primary_key=True)
    name = TextField()
    channel = BigIntegerField()
    repeat = TextField()
    days = IntegerField(null=True)
    anchor = DateField()  # repeats are counted from here
    next_day = DateField()

    class Meta:
        table_name = "scoreboards_plan"


class Honour(Model):
    """An honour is a place in the hall of fame. Nobody moves up when another member is erased."""

    season = ForeignKeyField(Season, on_delete="CASCADE", index=False)
    game = TextField()
    board = TextField()
    member = MemberField()
    rank = IntegerField()
    score = BigIntegerField()

    class Meta:
        table_name = "scoreboards_honour"
        primary_key = CompositeKey("season", "game", "board", "member")


class Reward(Model):
    """A reward says who should wear a role."""

    id = AutoField()
    server = ServerField()
    role = BigIntegerField()
    game = TextField()
    board = TextField()
    kind = TextField()
    number = BigIntegerField()
    period = TextField()
    channel = BigIntegerField()  # where it was added, and where trouble is reported
    refused_at = DoubleField(null=True)

    class Meta:
        table_name = "scoreboards_reward"


class Wearer(Model):
    """A wearer is someone who was given a reward's role."""

    server = ServerField()
    role = BigIntegerField()
    member = MemberField()
    has_left = BooleanField(default=False)

    class Meta:
        table_name = "scoreboards_wearer"
        primary_key = CompositeKey("server", "role", "member")


class LiveBoard(Model):
    """A live board is a message that is kept up to date."""

    id = AutoField()
    server = ServerField()
    channel = BigIntegerField()
    game = TextField()
    board = TextField()
    period = TextField()
    digest = BigIntegerField(default=0)

    class Meta:
        table_name = "scoreboards_live_board"


class Watcher(Model):
    """A watcher is another plugin that needs a server's boards to be fresh, such as the site."""

    server = ServerField()
    name = TextField()

    class Meta:
        table_name = "scoreboards_watcher"
        primary_key = CompositeKey("server", "name")


class Import(Model):
    """An import waits for a manager to confirm it."""

    server = ServerField(primary_key=True)
    token = TextField()
    game = TextField()
    board = TextField()
    adds = BooleanField()

    class Meta:
        table_name = "scoreboards_import"


class ImportedScore(Model):
    """An imported score is one row of the file that waits."""

    server = ServerField()
    member = MemberField()
    score = BigIntegerField()

    class Meta:
        table_name = "scoreboards_imported_score"
        primary_key = CompositeKey("server", "member")


TABLES = (
    *(Change, Ranking, Score, Band, Season, Plan, Honour),
    *(Reward, Wearer, LiveBoard, Watcher, Import, ImportedScore),
)
