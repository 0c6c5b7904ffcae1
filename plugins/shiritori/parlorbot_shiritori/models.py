"""These are Shiritori's tables."""

from peewee import (
    AutoField,
    BigIntegerField,
    BooleanField,
    CompositeKey,
    DoubleField,
    ForeignKeyField,
    IntegerField,
    TextField,
)

from parlorbot import MemberField, Model, ServerField


class Match(Model):
    """A match is a channel's game. It stays, with `ended_at` set, while the next is awaited."""

    id = AutoField()
    server = ServerField()
    channel = BigIntegerField(unique=True)
    started_at = DoubleField()
    ended_at = DoubleField(null=True)
    turns = IntegerField(default=0)
    letters = IntegerField(default=0)
    longest_word = TextField(default="")
    # JSON: for each first letter, how many common words are used up.
    common_used = TextField(default="{}")

    # The starting word has neither a player nor an AI.
    last_word = TextField()
    last_player = MemberField(null=True)
    last_ai = TextField(null=True)
    # Cleared once the bot has said that this message was edited or deleted.
    last_message = BigIntegerField(null=True)

    # The game as it was before its latest move, for judging a word that lost a race.
    changed_at = DoubleField(null=True)
    prior_letter = TextField(default="")
    prior_player = MemberField(null=True)

    ai = TextField(null=True)
    ai_has_played = BooleanField(default=False)

    class Meta:
        table_name = "shiritori_match"

    @property
    def next_letter(self) -> str:
        return self.last_word[-1]


class UsedWord(Model):
    """A row is a word that a game has had, and at which turn."""

    match = ForeignKeyField(Match, on_delete="CASCADE", index=False)
    word = TextField()
    turn = IntegerField()

    class Meta:
        table_name = "shiritori_used_word"
        primary_key = CompositeKey("match", "word")


class Tally(Model):
    """A tally counts one player's words in one game. An AI has a name and the member id 0."""

    match = ForeignKeyField(Match, on_delete="CASCADE", index=False)
    member = MemberField()
    ai = TextField()
    words = IntegerField(default=0)

    class Meta:
        table_name = "shiritori_tally"
        primary_key = CompositeKey("match", "member", "ai")


class Player(Model):
    """A row has a member's figures in one server."""

    server = ServerField()
    member = MemberField()
    words = IntegerField(default=0)
    words_with_ai = IntegerField(default=0)
    longest_word = TextField(default="")
    repeats = IntegerField(default=0)
    # How many refusals the bot has explained to this player since `told_since`.
    told = IntegerField(default=0)
    told_since = DoubleField(default=0)

    class Meta:
        table_name = "shiritori_player"
        primary_key = CompositeKey("server", "member")


class Record(Model):
    """A record is the length of a server's longest game."""

    server = ServerField()
    with_ai = BooleanField()
    turns = IntegerField()

    class Meta:
        table_name = "shiritori_record"
        primary_key = CompositeKey("server", "with_ai")


class HouseWord(Model):
    """A row is a word that a server allows or denies."""

    server = ServerField()
    word = TextField()
    allowed = BooleanField()

    class Meta:
        table_name = "shiritori_house_word"
        primary_key = CompositeKey("server", "word")


class Appeal(Model):
    """A row is a member's recent request to allow a word."""

    server = ServerField()
    word = TextField()
    member = MemberField()
    at = DoubleField()

    class Meta:
        table_name = "shiritori_appeal"
        primary_key = CompositeKey("server", "word")


class GuardEvent(Model):
    """A row is a recent "start" or "end" command, or the "block" that too many led to."""

    server = ServerField(index=True)
    kind = TextField()
    expires_at = DoubleField()

    class Meta:
        table_name = "shiritori_guard_event"


TABLES = (Match, UsedWord, Tally, Player, Record, HouseWord, Appeal, GuardEvent)
