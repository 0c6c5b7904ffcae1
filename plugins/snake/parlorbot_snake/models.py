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


class Chain(Model):
    """A channel has one current chain, and keeps its last few for `/snake restore`."""

    id = AutoField()
    server = ServerField()
    channel = BigIntegerField()
    is_current = BooleanField(default=True)
    length = IntegerField(default=0)

    last_word = TextField(null=True)
    last_player = MemberField(null=True)
    # Cleared once the bot has said that this message was edited or deleted.
    last_message = BigIntegerField(null=True)

    # The chain as it was before its latest change, for judging a word that lost a race.
    changed_at = DoubleField(null=True)
    prior_letter = TextField(null=True)
    prior_player = MemberField(null=True)

    # The longest of the channel's other chains.
    earlier_record = IntegerField(default=0)
    record_announced = BooleanField(default=False)

    broken_at = DoubleField(null=True)
    broken_by = MemberField(null=True)

    class Meta:
        table_name = "snake_chain"
        indexes = ((("channel", "is_current"), False),)

    @property
    def next_letter(self) -> str | None:
        return self.last_word[-1] if self.last_word else None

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

    class Meta:
        table_name = "snake_player"
        primary_key = CompositeKey("server", "member")
