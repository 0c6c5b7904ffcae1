"""These are the tables of quests."""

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


class Journey(Model):
    """A journey is one party's way through one quest. The row goes when it ends."""

    id = AutoField()
    server = ServerField(index=True)
    channel = BigIntegerField(null=True, unique=True)  # none while the party is camped
    camped_at = DoubleField(null=True)
    quest = TextField()
    source = TextField()  # the file as it was, so that editing it strands nobody
    token = IntegerField()  # tells this scene's buttons from an earlier one's
    scene = TextField(null=True)  # none while the party gathers

    # JSON, which holds only names from the quest's file, and words.
    memories = TextField(default="{}")
    visits = TextField(default="{}")
    words = TextField(default="[]")

    trials_won = IntegerField(default=0)
    in_trial = BooleanField(default=False)
    solved = IntegerField(default=0)
    missed = IntegerField(default=0)
    spoiled = BooleanField(default=False)
    letters = TextField(default="")

    class Meta:
        table_name = "wordbattle_journey"


class Traveller(Model):
    """A traveller is someone in a party. Ids follow the order of joining, and the first leads."""

    id = AutoField()
    journey = ForeignKeyField(Journey, on_delete="CASCADE", index=False)
    member = MemberField()
    is_hero = BooleanField(default=False)
    gives_up_camp = BooleanField(default=False)  # they chose to start afresh
    vote = IntegerField(null=True)  # kept through a trial, to say who was ready for it
    solved = IntegerField(default=0)  # in this trial

    class Meta:
        table_name = "wordbattle_traveller"
        indexes = ((("journey", "member"), True),)


class Discovery(Model):
    """A row counts the journeys on which a member reached an ending, or a scene that pays."""

    server = ServerField()
    member = MemberField()
    quest = TextField()
    scene = TextField()
    times = IntegerField()

    class Meta:
        table_name = "wordbattle_discovery"
        primary_key = CompositeKey("server", "member", "quest", "scene")


class QuestRecord(Model):
    """A record is a member's best score in a quest."""

    server = ServerField()
    member = MemberField()
    quest = TextField()
    best = IntegerField()

    class Meta:
        table_name = "wordbattle_quest_record"
        primary_key = CompositeKey("server", "member", "quest")


TABLES: tuple[type[Model], ...] = (Journey, Traveller, Discovery, QuestRecord)
