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
from parlorbot_lexicon import Puzzle, puzzle
from parlorbot_wordbattle.rules import clues
from parlorbot_wordbattle.rules.partners import PARTNERS, Partner
from parlorbot_wordbattle.rules.puzzles import own_puzzle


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
    # These are copied from a server's own word, which may be removed during the round.
    own_part_of_speech = TextField(null=True)
    own_clue = TextField(null=True)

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

    @property
    def puzzle(self) -> Puzzle | None:
        if self.own_clue and self.own_part_of_speech:
            return own_puzzle(self.word, self.own_part_of_speech, self.own_clue)
        return puzzle(self.word)

    def clue(self, number: int) -> str:
        found = self.puzzle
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


class PracticeRun(Model):
    """A run is a channel's practice, from its first word to its last."""

    channel = BigIntegerField(primary_key=True)
    server = ServerField()
    member = MemberField(null=True)  # who asked for this word, or solved the last
    is_nonstop = BooleanField(default=False)
    is_tried = BooleanField(default=False)  # whether anyone has had a go at this word
    solved = IntegerField(default=0)

    class Meta:
        table_name = "wordbattle_practice_run"


class Plan(Model):
    """A plan is the battle that is scheduled for a channel."""

    channel = BigIntegerField(primary_key=True)
    server = ServerField()
    token = IntegerField()
    host = MemberField(null=True)
    at = DoubleField()
    mode = TextField()
    length = IntegerField()
    extras = TextField()

    class Meta:
        table_name = "wordbattle_plan"


class Guest(Model):
    """A guest is pinged when a scheduled battle is due."""

    plan = ForeignKeyField(Plan, on_delete="CASCADE", index=False)
    member = MemberField()

    class Meta:
        table_name = "wordbattle_guest"
        primary_key = CompositeKey("plan", "member")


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
    member = MemberField()  # or a sparring partner's id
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
    unpaid_points = IntegerField(default=0)  # those beyond the cap on sparring
    gold = IntegerField(default=0)
    clue_gold = IntegerField(default=0)
    damage = IntegerField(default=0)
    fastest_seconds = DoubleField(null=True)
    fastest_word = TextField(null=True)

    class Meta:
        table_name = "wordbattle_fighter"
        indexes = ((("battle", "member"), True),)

    @property
    def partner(self) -> Partner | None:
        return PARTNERS.get(self.member)


class Spoiler(Model):
    """A spoiler is someone outside a battle who has posted one of its answers."""

    battle = ForeignKeyField(Battle, on_delete="CASCADE", index=False)
    member = MemberField()
    is_reported = BooleanField(default=False)

    class Meta:
        table_name = "wordbattle_spoiler"
        primary_key = CompositeKey("battle", "member")
