"""These tables are the extras'. All but `Fandom` and `Standing` go with their battle."""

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
from parlorbot_wordbattle.models.play import Battle, Fighter


class Switch(Model):
    """A switch is an extra that is on for a battle."""

    battle = ForeignKeyField(Battle, on_delete="CASCADE", index=False)
    name = TextField()

    class Meta:
        table_name = "wordbattle_switch"
        primary_key = CompositeKey("battle", "name")


class Stake(Model):
    """A stake is gold held for a bet on a `team` or on someone `backed`, or else for an ante."""

    id = AutoField()
    battle = ForeignKeyField(Battle, on_delete="CASCADE", index=False)
    member = MemberField()
    amount = BigIntegerField()
    is_ante = BooleanField(default=False)
    team = TextField(null=True)
    backed = MemberField(null=True)
    is_forfeit = BooleanField(default=False)

    class Meta:
        table_name = "wordbattle_stake"
        indexes = ((("battle", "member"), True),)


class Cheer(Model):
    """A cheer is a spectator's backing for one fighter."""

    battle = ForeignKeyField(Battle, on_delete="CASCADE", index=False)
    member = MemberField()
    idol = MemberField()

    class Meta:
        table_name = "wordbattle_cheer"
        primary_key = CompositeKey("battle", "member")


class Fandom(Model):
    """A row counts the battles in which `member` has cheered for `idol`."""

    server = ServerField()
    idol = MemberField()
    member = MemberField()
    cheers = IntegerField()

    class Meta:
        table_name = "wordbattle_fandom"
        primary_key = CompositeKey("server", "idol", "member")


class Streak(Model):
    """A streak is a fighter's combo so far."""

    fighter = ForeignKeyField(Fighter, on_delete="CASCADE", primary_key=True)
    solves = IntegerField(default=0)  # the one that started the combo, and then its links

    class Meta:
        table_name = "wordbattle_streak"


class Trick(Model):
    """A fighter's special is `readied` by a button, `coming` once paid for, then `active`."""

    fighter = ForeignKeyField(Fighter, on_delete="CASCADE", primary_key=True)
    points = IntegerField(default=0)
    allowed_from = IntegerField(default=0)  # a round's number
    readied = TextField(null=True)
    coming = TextField(null=True)
    active = TextField(null=True)

    class Meta:
        table_name = "wordbattle_trick"


class Turn(Model):
    """A row says where a turn-based battle has got to."""

    battle = ForeignKeyField(Battle, on_delete="CASCADE", primary_key=True)
    lap = IntegerField(default=1)
    place = IntegerField(default=-1)
    is_over = BooleanField(default=True)
    value = IntegerField(default=0)  # the solved word's, kept until the move is chosen
    opening = IntegerField(default=0)

    class Meta:
        table_name = "wordbattle_turn"


class Stance(Model):
    """A stance is a fighter's place, guard and charge in turns. Teammates have the same."""

    fighter = ForeignKeyField(Fighter, on_delete="CASCADE", primary_key=True)
    place = IntegerField(default=0)
    is_guarding = BooleanField(default=False)
    is_charged = BooleanField(default=False)
    is_choosing = BooleanField(default=False)

    class Meta:
        table_name = "wordbattle_stance"


class Standing(Model):
    """A standing is a ranking score as of the member's latest battle. See `rules.decay`."""

    server = ServerField()
    member = MemberField()
    day = IntegerField()
    points = BigIntegerField()
    score = BigIntegerField()
    weight = DoubleField(null=True)  # none for a score that is too low to decay

    class Meta:
        table_name = "wordbattle_standing"
        primary_key = CompositeKey("server", "member")
        indexes = ((("server", "day"), False), (("server", "weight", "score"), False))
