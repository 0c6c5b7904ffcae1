"""A drafted migration builds what the models say, and keeps the rows that were there."""

import datetime
import json
import re
from pathlib import Path

import pytest
from peewee import (
    BooleanField,
    CompositeKey,
    DateTimeField,
    DoubleField,
    ForeignKeyField,
    IntegerField,
    TextField,
)

from parlorbot import Game, MemberField, Model, ServerField
from parlorbot.admin import CannotRun, Schema
from parlorbot.builtins.authoring.drafts import write_draft
from parlorbot.builtins.authoring.renames import Answers
from parlorbot.builtins.authoring.schema import differences


def table(name, base=Model, meta=None, **columns):
    """Each is of a package of its own, so that one test's models are not missed in another's."""
    options = type("Meta", (), {"table_name": f"darts_{name}", **(meta or {})})
    return type(
        name.title(), (base,), {"Meta": options, "__module__": f"m{id(options)}", **columns}
    )


def score(name="score", **columns):
    return table(name, server=ServerField(), **columns)


class Author:
    def __init__(self, folder):
        self.folder, self.models = folder, ()
        folder.mkdir()

    def draft(self, *models, rename=(), drop=()):
        schema = Schema("darts", "Darts", models, self.folder)
        self.models, draft = models, write_draft(schema, ["step"], Answers(rename, drop))
        assert differences(schema) == []
        self.source = Path(draft.path).read_text()
        assert set(re.findall(r"(?m)^(?:from|import) (\S+)", self.source)) <= {"peewee", "datetime"}
        return draft


@pytest.fixture
def author(tmp_path):
    return Author(tmp_path / "migrations")


@pytest.fixture
def upgrade(author, open_parlor, old_tables):
    """In this block the tables are as the first draft left them."""

    def start(migration="0001_step"):
        about = {"title": "Darts", "description": "Throw.", "migrations": author.folder}
        game = Game("darts", models=author.models, **about)
        return old_tables(open_parlor(game), game, migration)

    return start


def test_a_renamed_column_keeps_its_data_and_its_index(author, upgrade):
    def version(name):
        unique = {"indexes": ((("server", name), True),)}
        return score(meta=unique, **{name: MemberField(index=True)})

    author.draft(version("member"))
    draft = author.draft(today := version("player"))
    assert ([each.place for each in draft.renames], draft.drops) == (["darts_score.member"], [])
    with upgrade() as insert:
        insert("darts_score", server=1, member=2**60)
    assert today.get().player == 2**60


def test_a_renamed_table_keeps_its_rows_and_those_that_refer_to_them(author, upgrade):
    old = score(points=IntegerField(index=True))
    author.draft(old, table("badge", score=ForeignKeyField(old)))
    total = score("total", points=IntegerField(index=True))
    badge = table("badge", total=ForeignKeyField(total))
    assert author.draft(total, badge).drops == []
    with upgrade() as insert:
        insert("darts_score", server=1, points=3)
        insert("darts_badge", score_id=insert("darts_score", server=1, points=7))
    assert badge.get().total.points == 7
    assert total.create(server=1, points=0).id == 3


def test_an_unclear_rename_is_not_drafted_until_the_author_says(author, upgrade):
    author.draft(score(hits=IntegerField(), misses=IntegerField()))
    today = score(bad=IntegerField(default=0), good=IntegerField(default=0))
    with pytest.raises(CannotRun, match="hits is gone, and may have become bad or good"):
        author.draft(today)
    assert len(list(author.folder.glob("*.py"))) == 1
    draft = author.draft(today, rename=["darts_score.hits=good"], drop=["darts_score.misses"])
    assert draft.drops == ["darts_score.misses"]
    with upgrade() as insert:
        insert("darts_score", server=1, hits=5, misses=2)
    assert (today.get().good, today.get().bad) == (5, 0)


@pytest.mark.parametrize("other", [BooleanField, MemberField, DoubleField, TextField])
def test_a_column_of_another_type_is_no_rename(author, other):
    author.draft(score(points=IntegerField(null=True)))
    draft = author.draft(score(other=other(null=True)))
    assert (draft.renames, draft.drops) == ([], ["darts_score.points"])


@pytest.mark.parametrize(
    ("answers", "advice"),
    [
        ({"rename": ["points=wins"]}, "Write a column as TABLE.COLUMN"),
        ({"drop": ["darts_score.server"]}, "not a table or a column that the models have lost"),
        ({"rename": ["darts_score.points=win"]}, "Choose from wins"),
        ({"rename": ["darts_score.points=wins"], "drop": ["darts_score.points"]}, "named twice"),
    ],
)
def test_a_wrong_answer_is_refused_and_nothing_is_written(author, answers, advice):
    author.draft(score(points=IntegerField()))
    with pytest.raises(CannotRun, match=advice):
        author.draft(score(wins=IntegerField()), **answers)
    assert len(list(author.folder.glob("*.py"))) == 1


class ListField(TextField):
    def db_value(self, value):
        return json.dumps(value)

    def python_value(self, value):
        return json.loads(value)


def test_columns_from_another_packages_base_are_copied_into_the_draft(author, upgrade):
    class Seat(Model):
        server = ServerField()
        member = MemberField()
        cards = ListField(default=list)
        joined = DateTimeField(default=datetime.datetime.now)

        class Meta:
            primary_key = CompositeKey("server", "member")
            indexes = ((("member", "joined"), False),)

    class LaterSeat(Seat):
        titles = ListField(default=lambda: ["new"])

    def version(base):
        return table("seat", base, chips=IntegerField(default=0)), table("bench", base)

    author.draft(*version(Seat))
    seat, _ = today = version(LaterSeat)
    author.draft(*today)
    with upgrade() as insert:
        row = {"cards": "[1]", "joined": datetime.datetime(2020, 1, 1), "chips": 9}
        assert insert("darts_seat", server=1, member=2, **row) is None
    assert (seat.get().cards, seat.get().titles, seat.get().chips) == ([1], ["new"], 9)


def test_tables_of_no_server_are_drafted_like_any_other(author, upgrade):
    word = table("word", text=TextField(unique=True))
    author.draft(word, table("streak", member=MemberField(primary_key=True)))
    streak = table(
        "streak",
        member=MemberField(primary_key=True),
        word=ForeignKeyField(word, null=True, index=False, on_delete="SET NULL"),
    )
    prize = table("prize", streak=ForeignKeyField(streak))
    author.draft(word, streak, prize)
    with upgrade() as insert:
        insert("darts_streak", member=2**60)
    prize.create(streak=2**60)
    assert prize.get().streak.word is None


def test_tables_are_dropped_after_those_that_refer_to_them(author, upgrade):
    kept, first = score(), score("a", size=IntegerField())
    author.draft(kept, first, table("b", a=ForeignKeyField(first)))
    assert author.draft(kept).drops == ["darts_b", "darts_a"]
    with upgrade() as insert:
        insert("darts_b", a_id=insert("darts_a", server=1, size=1))
        insert("darts_score", server=1)
    assert kept.select().count() == 1


def test_a_migration_that_fails_only_on_rows_fails_the_test(author, upgrade):
    author.draft(score(points=IntegerField()))
    author.draft(score(points=IntegerField(unique=True)))
    with pytest.raises(AssertionError, match="A migration failed"), upgrade() as insert:
        [insert("darts_score", server=1, points=1) for _ in range(2)]


@pytest.mark.parametrize(
    ("migration", "name", "column", "advice"),
    [
        ("0001", "darts_score", "server", "no migration '0001', only ['0001_step']"),
        ("0001_step", "score", "server", "there is no score, only"),
        ("0001_step", "darts_score", "wins", "has no wins, only ['id', 'server']"),
    ],
)
def test_a_wrong_name_in_a_test_is_explained(author, upgrade, migration, name, column, advice):
    author.draft(score())
    with pytest.raises(AssertionError, match=re.escape(advice)), upgrade(migration) as insert:
        insert(name, **{column: 1})
