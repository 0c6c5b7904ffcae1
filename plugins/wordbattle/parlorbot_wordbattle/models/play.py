"""These tables hold what is going on in a channel. Their rows go when it ends."""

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
from parlorbot_lexicon import puzzle
from parlorbot_wordbattle.rules import clues


class Round(Model):
    """A round is the word that is in play in a channel."""

    channel = BigIntegerField(primary_key=True)
    server = ServerField()
    token = IntegerField()  # tells this round's buttons from an earlier one's
    activity = TextField()
    heading = TextField()
    word = TextField()
    letters = TextField()
    scale = DoubleField()
    seconds = IntegerField()
    shown = IntegerField(default=0)
    messages_below = IntegerField(default=0)

    class Meta:
        table_name = "wordbattle_round"

    @classmethod
    def here(cls, channel_id: int) -> "Round | None":
        return cls.get_or_none(channel=channel_id)

    @property
    def opening(self) -> int:
        return clues.value(0, self.scale)

    @property
    def value(self) -> int:
        return clues.value(self.shown, self.scale)

    def price(self, number: int) -> int:
        return clues.price(number, self.scale)

    def clue(self, number: int) -> str:
        found = puzzle(self.word)
        # A new dictionary may have come with a restart, in the middle of this round.
        return clues.CLUES[number - 1].tell(found) if found else "I have lost this clue."


class BoughtClue(Model):
    """A row is a clue that a member has bought in this round."""

    round = ForeignKeyField(Round, on_delete="CASCADE", index=False)
    member = MemberField()
    number = IntegerField()

    class Meta:
        table_name = "wordbattle_bought_clue"
        primary_key = CompositeKey("round", "member", "number")


class Battle(Model):
    """A battle is a channel's lobby, and then its fight."""

    channel = BigIntegerField(primary_key=True)
    server = ServerField()
    token = IntegerField()
    mode = TextField()
    length = IntegerField()
    begun = BooleanField(default=False)
    played = IntegerField(default=0)
    solved = IntegerField(default=0)
    unsolved_run = IntegerField(default=0)
    replaying = BooleanField(default=False)

    class Meta:
        table_name = "wordbattle_battle"


class Fighter(Model):
    """A fighter is someone in a battle. Ids follow the order of joining, and the first leads."""

    id = AutoField()
    battle = ForeignKeyField(Battle, on_delete="CASCADE", index=False)
    member = MemberField()
    team = TextField(null=True)
    is_out = BooleanField(default=False)
    has_left = BooleanField(default=False)
    wants_abort = BooleanField(default=False)

    # The character as the battle began.
    level = IntegerField(default=1)
    rank = IntegerField(null=True)
    weapon = TextField(null=True)
    armour = TextField(null=True)

    hp = IntegerField(default=0)
    pp = IntegerField(default=0)

    # For the report.
    solves = IntegerField(default=0)
    points = IntegerField(default=0)
    gold = IntegerField(default=0)
    damage = IntegerField(default=0)
    fastest_seconds = DoubleField(null=True)
    fastest_word = TextField(null=True)

    class Meta:
        table_name = "wordbattle_fighter"
        indexes = ((("battle", "member"), True),)


class Spoiler(Model):
    """A spoiler is someone outside a battle who has posted one of its answers."""

    battle = ForeignKeyField(Battle, on_delete="CASCADE", index=False)
    member = MemberField()

    class Meta:
        table_name = "wordbattle_spoiler"
        primary_key = CompositeKey("battle", "member")
