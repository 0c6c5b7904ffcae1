"""Wordbattle's tables."""

from peewee import (
    AutoField,
    BigIntegerField,
    BooleanField,
    CompositeKey,
    Database,
    DoubleField,
    ForeignKeyField,
    IntegerField,
    Model,
    TextField,
)
from playhouse.migrate import SchemaMigrator


def up(migrator: SchemaMigrator, db: Database) -> None:
    class Table(Model):
        class Meta:
            database = db
            legacy_table_names = False

    class Round(Table):
        channel = BigIntegerField(primary_key=True)
        server = BigIntegerField()
        token = IntegerField()
        activity = TextField()
        heading = TextField()
        word = TextField()
        letters = TextField()
        scale = DoubleField()
        seconds = IntegerField()
        shown = IntegerField()
        messages_below = IntegerField()

        class Meta:
            table_name = "wordbattle_round"

    class BoughtClue(Table):
        round = ForeignKeyField(Round, on_delete="CASCADE", index=False)
        member = BigIntegerField()
        number = IntegerField()

        class Meta:
            table_name = "wordbattle_bought_clue"
            primary_key = CompositeKey("round", "member", "number")

    class Battle(Table):
        channel = BigIntegerField(primary_key=True)
        server = BigIntegerField()
        token = IntegerField()
        mode = TextField()
        length = IntegerField()
        begun = BooleanField()
        played = IntegerField()
        solved = IntegerField()
        unsolved_run = IntegerField()
        replaying = BooleanField()

        class Meta:
            table_name = "wordbattle_battle"

    class Fighter(Table):
        id = AutoField()
        battle = ForeignKeyField(Battle, on_delete="CASCADE", index=False)
        member = BigIntegerField()
        team = TextField(null=True)
        is_out = BooleanField()
        has_left = BooleanField()
        wants_abort = BooleanField()
        level = IntegerField()
        rank = IntegerField(null=True)
        weapon = TextField(null=True)
        armour = TextField(null=True)
        hp = IntegerField()
        pp = IntegerField()
        solves = IntegerField()
        points = IntegerField()
        gold = IntegerField()
        damage = IntegerField()
        fastest_seconds = DoubleField(null=True)
        fastest_word = TextField(null=True)

        class Meta:
            table_name = "wordbattle_fighter"
            indexes = ((("battle", "member"), True),)

    class Spoiler(Table):
        battle = ForeignKeyField(Battle, on_delete="CASCADE", index=False)
        member = BigIntegerField()

        class Meta:
            table_name = "wordbattle_spoiler"
            primary_key = CompositeKey("battle", "member")

    class Character(Table):
        server = BigIntegerField()
        member = BigIntegerField()
        class_name = TextField()
        weapon = TextField(null=True)
        armour = TextField(null=True)
        gold = BigIntegerField()
        points = BigIntegerField()
        practice_points = BigIntegerField()
        battles = IntegerField()
        victories = IntegerField()
        rounds = IntegerField()
        solves = IntegerField()
        edges = IntegerField()

        class Meta:
            table_name = "wordbattle_character"
            primary_key = CompositeKey("server", "member")
            indexes = ((("server", "points"), False), (("server", "practice_points"), False))

    class LedgerRow(Table):
        id = AutoField()
        server = BigIntegerField()
        member = BigIntegerField()
        at = DoubleField()
        amount = BigIntegerField()
        reason = TextField()

        class Meta:
            table_name = "wordbattle_ledger"
            indexes = ((("server", "member", "id"), False),)

    class Target(Table):
        server = BigIntegerField()
        member = BigIntegerField()
        victim = BigIntegerField()
        priority = BigIntegerField()

        class Meta:
            table_name = "wordbattle_target"
            primary_key = CompositeKey("server", "member", "victim")

    class Lineup(Table):
        id = AutoField()
        server = BigIntegerField()
        parent = ForeignKeyField("self", null=True, on_delete="CASCADE", index=False)
        member = BigIntegerField()

        class Meta:
            table_name = "wordbattle_lineup"
            indexes = ((("parent", "member", "server"), False),)

    class LineupWins(Table):
        lineup = ForeignKeyField(Lineup, on_delete="CASCADE", index=False)
        member = BigIntegerField()
        wins = IntegerField()

        class Meta:
            table_name = "wordbattle_lineup_wins"
            primary_key = CompositeKey("lineup", "member")

    class Rivalry(Table):
        server = BigIntegerField()
        member = BigIntegerField()
        rival = BigIntegerField()
        rounds_won = IntegerField()
        rounds_lost = IntegerField()
        battles_won = IntegerField()
        battles_lost = IntegerField()
        knockouts_won = IntegerField()
        knockouts_lost = IntegerField()

        class Meta:
            table_name = "wordbattle_rivalry"
            primary_key = CompositeKey("server", "member", "rival")

    class SkillMark(Table):
        server = BigIntegerField()
        member = BigIntegerField()
        battle = IntegerField()
        at = DoubleField()
        skill = IntegerField()

        class Meta:
            table_name = "wordbattle_skill_mark"
            primary_key = CompositeKey("server", "member", "battle")

    class SeenWord(Table):
        server = BigIntegerField()
        word = TextField()
        number = IntegerField()
        length = IntegerField()
        tier = IntegerField()
        seen_at = DoubleField()
        practised_at = DoubleField()

        class Meta:
            table_name = "wordbattle_seen_word"
            primary_key = CompositeKey("server", "word")
            indexes = (
                (("server", "number"), True),
                (("server", "length", "tier", "seen_at"), False),
            )

    class Deck(Table):
        server = BigIntegerField()
        length = IntegerField()
        tier = IntegerField()
        seed = IntegerField()
        size = IntegerField()
        dealt = IntegerField()

        class Meta:
            table_name = "wordbattle_deck"
            primary_key = CompositeKey("server", "length", "tier")

    class RetiredWord(Table):
        server = BigIntegerField()
        word = TextField()

        class Meta:
            table_name = "wordbattle_retired_word"
            primary_key = CompositeKey("server", "word")

    class WordReport(Table):
        server = BigIntegerField()
        word = TextField()
        member = BigIntegerField()
        at = DoubleField()
        problem = TextField()

        class Meta:
            table_name = "wordbattle_word_report"
            primary_key = CompositeKey("server", "word", "member")

    class Sanction(Table):
        id = AutoField()
        server = BigIntegerField()
        member = BigIntegerField()
        manager = BigIntegerField(null=True)
        at = DoubleField()
        action = TextField()
        reason = TextField()

        class Meta:
            table_name = "wordbattle_sanction"
            indexes = ((("server", "member"), False),)

    class Ban(Table):
        server = BigIntegerField()
        fingerprint = TextField()

        class Meta:
            table_name = "wordbattle_ban"
            primary_key = CompositeKey("server", "fingerprint")

    db.create_tables(Table.__subclasses__())
