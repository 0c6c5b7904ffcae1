"""Wordbattle's tables. History is kept as running totals, so nothing slows down as it grows."""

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
from parlorbot_wordbattle.rules import clues, levels, scoring

# What is going on in a channel. These rows go when it ends.


class Round(Model):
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
        found: Round | None = cls.get_or_none(cls.channel == channel_id)
        return found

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
    round = ForeignKeyField(Round, on_delete="CASCADE", index=False)
    member = MemberField()
    number = IntegerField()

    class Meta:
        table_name = "wordbattle_bought_clue"
        primary_key = CompositeKey("round", "member", "number")


class Battle(Model):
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
    """In order of id, which is the order of joining. The first leads the lobby."""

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
    """Someone outside a battle who has posted one of its answers."""

    battle = ForeignKeyField(Battle, on_delete="CASCADE", index=False)
    member = MemberField()

    class Meta:
        table_name = "wordbattle_spoiler"
        primary_key = CompositeKey("battle", "member")


# Characters and their records


class Character(Model):
    server = ServerField()
    member = MemberField()
    class_name = TextField(default=levels.FIRST_CLASS)
    weapon = TextField(null=True)
    armour = TextField(null=True)
    gold = BigIntegerField(default=0)  # only records.gold changes it
    points = BigIntegerField(default=0)
    practice_points = BigIntegerField(default=0)
    battles = IntegerField(default=0)
    victories = IntegerField(default=0)
    rounds = IntegerField(default=0)
    solves = IntegerField(default=0)
    edges = IntegerField(default=0)

    class Meta:
        table_name = "wordbattle_character"
        primary_key = CompositeKey("server", "member")
        indexes = ((("server", "points"), False), (("server", "practice_points"), False))

    @property
    def level(self) -> int:
        return levels.level(self.points)

    @property
    def title(self) -> str:
        return levels.title(self.class_name, self.level)

    @property
    def skill(self) -> int:
        return scoring.skill(self.edges, self.rounds)


class LedgerRow(Model):
    id = AutoField()
    server = ServerField()
    member = MemberField()
    at = DoubleField()
    amount = BigIntegerField()
    reason = TextField()

    class Meta:
        table_name = "wordbattle_ledger"
        indexes = ((("server", "member", "id"), False),)


class Target(Model):
    server = ServerField()
    member = MemberField()
    victim = MemberField()
    priority = BigIntegerField()

    class Meta:
        table_name = "wordbattle_target"
        primary_key = CompositeKey("server", "member", "victim")


class Lineup(Model):
    """A set of players: those of `parent`, and `member`, whose id is higher than theirs.

    So a set is found in one step for each player, and deleting a member's rows takes with them
    every set that the member was in.
    """

    id = AutoField()
    server = ServerField()
    parent = ForeignKeyField("self", null=True, on_delete="CASCADE", index=False)
    member = MemberField()

    class Meta:
        table_name = "wordbattle_lineup"
        indexes = ((("parent", "member", "server"), False),)


class LineupWins(Model):
    lineup = ForeignKeyField(Lineup, on_delete="CASCADE", index=False)
    member = MemberField()
    wins = IntegerField()

    class Meta:
        table_name = "wordbattle_lineup_wins"
        primary_key = CompositeKey("lineup", "member")


class Rivalry(Model):
    """What `member` has done against `rival`. A second row tells it from the other side."""

    server = ServerField()
    member = MemberField()
    rival = MemberField()
    rounds_won = IntegerField(default=0)
    rounds_lost = IntegerField(default=0)
    battles_won = IntegerField(default=0)
    battles_lost = IntegerField(default=0)
    knockouts_won = IntegerField(default=0)
    knockouts_lost = IntegerField(default=0)

    class Meta:
        table_name = "wordbattle_rivalry"
        primary_key = CompositeKey("server", "member", "rival")


class SkillMark(Model):
    """A member's skill after their nth battle."""

    server = ServerField()
    member = MemberField()
    battle = IntegerField()
    at = DoubleField()
    skill = IntegerField()

    class Meta:
        table_name = "wordbattle_skill_mark"
        primary_key = CompositeKey("server", "member", "battle")


# Words


class SeenWord(Model):
    server = ServerField()
    word = TextField()
    number = IntegerField()  # 0, 1, 2... in each server, so that one can be picked at random
    length = IntegerField()
    tier = IntegerField()
    seen_at = DoubleField()
    practised_at = DoubleField(default=0)

    class Meta:
        table_name = "wordbattle_seen_word"
        primary_key = CompositeKey("server", "word")
        indexes = ((("server", "number"), True), (("server", "length", "tier", "seen_at"), False))


class Deck(Model):
    """How far a server has got through its own shuffle of the words of one length and tier."""

    server = ServerField()
    length = IntegerField()
    tier = IntegerField()
    seed = IntegerField()
    size = IntegerField()
    dealt = IntegerField(default=0)

    class Meta:
        table_name = "wordbattle_deck"
        primary_key = CompositeKey("server", "length", "tier")


class RetiredWord(Model):
    server = ServerField()
    word = TextField()

    class Meta:
        table_name = "wordbattle_retired_word"
        primary_key = CompositeKey("server", "word")


# Fair play


class WordReport(Model):
    server = ServerField()
    word = TextField()
    member = MemberField()
    at = DoubleField()
    problem = TextField()

    class Meta:
        table_name = "wordbattle_word_report"
        primary_key = CompositeKey("server", "word", "member")


class Sanction(Model):
    id = AutoField()
    server = ServerField()
    member = MemberField()
    manager = MemberField(null=True)
    at = DoubleField()
    action = TextField()
    reason = TextField()

    class Meta:
        table_name = "wordbattle_sanction"
        indexes = ((("server", "member"), False),)


class Ban(Model):
    server = ServerField()
    fingerprint = TextField()

    class Meta:
        table_name = "wordbattle_ban"
        primary_key = CompositeKey("server", "fingerprint")


TABLES = (
    *(Round, BoughtClue, Battle, Fighter, Spoiler),
    *(Character, LedgerRow, Target, Lineup, LineupWins, Rivalry, SkillMark),
    *(SeenWord, Deck, RetiredWord, WordReport, Sanction, Ban),
)
