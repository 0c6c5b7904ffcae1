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
from parlorbot_lexicon import Language
from parlorbot_lexicon.spellings import (
    ENGLISH,
    spelling_of,
)


class Match(Model):
    """A match is a game. An ended one stays current while the next is awaited, and is then kept.

    A channel keeps its recent and longest ones for `/shiritori restore`.
    """

    id = AutoField()
    server = ServerField()
    channel = BigIntegerField()
    is_current = BooleanField(default=True)
    was_restored = BooleanField(default=False)
    language = TextField(default=ENGLISH)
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
    # Set when the last word's letter has run out of words.
    any_letter = BooleanField(default=False)

    # What the channel has lately shown, for the umpire.
    trail = TextField(null=True)
    changed_at = DoubleField(null=True)
    prior_letter = TextField(default="")
    prior_player = MemberField(null=True)

    ai = TextField(null=True)
    ai_has_played = BooleanField(default=False)

    class Meta:
        table_name = "shiritori_match"
        indexes = ((("channel", "is_current"), False),)

    @property
    def spelling(self) -> Language:
        return spelling_of(self.language)

    @property
    def next_letter(self) -> str | None:
        return None if self.any_letter else self.ending

    @property
    def ending(self) -> str:
        return self.spelling.ending(self.last_word)

    @property
    def length(self) -> int:
        return self.turns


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
    longest_language = TextField(default=ENGLISH)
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
    """A row is a word that a server allows or denies. Outside English it reads like `de:gift`."""

    server = ServerField()
    word = TextField()
    allowed = BooleanField()

    class Meta:
        table_name = "shiritori_house_word"
        primary_key = CompositeKey("server", "word")


class Appeal(Model):
    """A row is a member's recent request to allow a word, with where they await the ruling."""

    server = ServerField()
    word = TextField()
    member = MemberField()
    at = DoubleField()
    channel = BigIntegerField(null=True)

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
