"""These are Snake's tables."""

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


class Chain(Model):
    """A channel has one current chain, and keeps its recent and longest ones to be restored."""

    id = AutoField()
    server = ServerField()
    channel = BigIntegerField()
    is_current = BooleanField(default=True)
    language = TextField(default=ENGLISH)
    length = IntegerField(default=0)

    last_word = TextField(null=True)
    last_player = MemberField(null=True)
    # Cleared once the bot has said that this message was edited or deleted.
    last_message = BigIntegerField(null=True)
    # What the next word starts with: empty for anything, and null for the last letter.
    next_start = TextField(null=True)

    # What the channel has lately shown, for the umpire.
    trail = TextField(null=True)
    changed_at = DoubleField(null=True)
    prior_letter = TextField(null=True)
    prior_player = MemberField(null=True)

    # The longest of the channel's other chains.
    earlier_record = IntegerField(default=0)
    record_announced = BooleanField(default=False)

    ended_at = DoubleField(null=True)
    was_restored = BooleanField(default=False)
    broken_at = DoubleField(null=True)
    broken_by = MemberField(null=True)

    class Meta:
        table_name = "snake_chain"
        indexes = ((("channel", "is_current"), False),)

    @property
    def spelling(self) -> Language:
        return spelling_of(self.language)

    @property
    def next_letter(self) -> str | None:
        if self.next_start is None:
            return self.last_word[-1] if self.last_word else None
        return self.next_start or None

    @property
    def record(self) -> int:
        return max(self.earlier_record, self.length)


class UsedWord(Model):
    """A row is a word that a chain has had."""

    chain = ForeignKeyField(Chain, on_delete="CASCADE", index=False)
    word = TextField()

    class Meta:
        table_name = "snake_used_word"
        primary_key = CompositeKey("chain", "word")


class Player(Model):
    """A row has a member's figures in one server."""

    server = ServerField()
    member = MemberField()
    words = IntegerField(default=0)
    mistakes = IntegerField(default=0)
    longest_word = TextField(default="")
    longest_language = TextField(default=ENGLISH)
    saves = IntegerField(default=0)
    # Good words towards the next save.
    streak = IntegerField(default=0)

    class Meta:
        table_name = "snake_player"
        primary_key = CompositeKey("server", "member")


class HouseWord(Model):
    """A row is a word that a server allows or denies. Outside English it reads like `de:gift`."""

    server = ServerField()
    word = TextField()
    allowed = BooleanField()

    class Meta:
        table_name = "snake_house_word"
        primary_key = CompositeKey("server", "word")


class Appeal(Model):
    """A row is a member's recent request to allow a word, with where they await the ruling."""

    server = ServerField()
    word = TextField()
    member = MemberField()
    at = DoubleField()
    channel = BigIntegerField(null=True)

    class Meta:
        table_name = "snake_appeal"
        primary_key = CompositeKey("server", "word")
