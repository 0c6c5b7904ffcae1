"""These tables keep characters. History is running totals, so nothing slows as it grows."""

from peewee import (
    AutoField,
    BigIntegerField,
    CompositeKey,
    DoubleField,
    ForeignKeyField,
    IntegerField,
    TextField,
)

from parlorbot import MemberField, Model, ServerField
from parlorbot_wordbattle.rules import levels, scoring


class Character(Model):
    """A character is a member's points, gold and gear in one server."""

    server = ServerField()
    member = MemberField()
    class_name = TextField(default=levels.FIRST_CLASS)
    weapon = TextField(null=True)
    armour = TextField(null=True)
    gold = BigIntegerField(default=0)  # only records.gold changes it
    points = BigIntegerField(default=0)
    practice_points = BigIntegerField(default=0)
    sparring_points = BigIntegerField(default=0)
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
    def experience(self) -> int:
        """These are the points that count toward a level."""
        return int(self.points + self.sparring_points)

    @property
    def level(self) -> int:
        return levels.level(self.experience)

    @property
    def title(self) -> str:
        return levels.title(self.class_name, self.level)

    @property
    def skill(self) -> int:
        return scoring.skill(self.edges, self.rounds)


class SparringDay(Model):
    """A row has what sparring paid a member on the last day that they sparred."""

    server = ServerField()
    member = MemberField()
    day = IntegerField(default=0)
    points = IntegerField(default=0)
    gold = IntegerField(default=0)

    class Meta:
        table_name = "wordbattle_sparring_day"
        primary_key = CompositeKey("server", "member")


class LedgerRow(Model):
    """A row is one change to a member's gold."""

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
    """A target is someone whom a member prefers to strike."""

    server = ServerField()
    member = MemberField()
    victim = MemberField()
    priority = BigIntegerField()

    class Meta:
        table_name = "wordbattle_target"
        primary_key = CompositeKey("server", "member", "victim")


class Lineup(Model):
    """A lineup is the players of `parent`, and `member`, whose id is higher than theirs.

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
    """A row counts the rounds that a member has won among just that lineup."""

    lineup = ForeignKeyField(Lineup, on_delete="CASCADE", index=False)
    member = MemberField()
    wins = IntegerField()

    class Meta:
        table_name = "wordbattle_lineup_wins"
        primary_key = CompositeKey("lineup", "member")


class Rivalry(Model):
    """A rivalry is what `member` has done against `rival`. A second row tells the other side."""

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
    """A mark is a member's skill after their nth battle."""

    server = ServerField()
    member = MemberField()
    battle = IntegerField()
    at = DoubleField()
    skill = IntegerField()

    class Meta:
        table_name = "wordbattle_skill_mark"
        primary_key = CompositeKey("server", "member", "battle")
