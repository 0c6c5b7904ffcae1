"""Reused SQL does just what peewee's own does."""

from contextlib import closing

import peewee
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlorbot import MemberField, Model


class Shouted(peewee.TextField):
    def db_value(self, value):
        return value and value.upper()

    def python_value(self, value):
        return value and value + "!"


def tables(base, db):
    class Parent(base):
        name = peewee.TextField(column_name="title", default="none")
        size = peewee.DoubleField(null=True)

        class Meta:
            database = db
            only_save_dirty = True

    class Child(base):
        flag = peewee.BooleanField(default=False)
        member = MemberField()
        parent = peewee.ForeignKeyField(Parent)
        cry = Shouted(null=True)

        class Meta:
            database = db
            only_save_dirty = True
            primary_key = peewee.CompositeKey("parent", "member")

    db.create_tables([Parent, Child])
    return Parent, Child


def play(base, steps):
    with closing(peewee.SqliteDatabase(":memory:")) as db:
        parents, children = tables(base, db)
        seen = []
        for number, word, flag in steps:
            parent = parents.get_or_none(name=word) or parents.create(name=word, size=None)
            link = parent if flag else parent.id
            child, created = children.get_or_create(
                member=number, parent=link, defaults={"cry": word}
            )
            child.flag, parent.size = flag, parents.size + 1 if number == 3 else number or None
            found = [children.get_or_none(cry=word, flag=flag), parents.get_or_none(size=None)]
            seen += [created, child.save(), child.save(), parent.save(), child.is_dirty()]
            seen += [
                each and repr(each.__data__) for each in (*found, parents.get_by_id(parent.id))
            ]
            children.create(parent=parents.create(id=100 + len(seen)), member=str(number))
        return seen, list(parents.select().dicts()), list(children.select().dicts())


@given(
    st.lists(
        st.tuples(st.integers(0, 3), st.sampled_from(["a", "b'?%s", ""]), st.booleans()), max_size=6
    )
)
def test_the_same_steps_give_the_same_rows(steps):
    assert play(Model, steps) == play(peewee.Model, steps)


def test_a_missing_row_raises_the_models_own_error_and_quotes_nobody():
    with closing(peewee.SqliteDatabase(":memory:")) as db:
        parents, _ = tables(Model, db)
        with pytest.raises(parents.DoesNotExist, match=r"^No Parent has that name\.$"):
            parents.get(name="secret")


def test_a_model_that_overrides_select_is_obeyed():
    with closing(peewee.SqliteDatabase(":memory:")) as db:

        class Hidden(Model):
            name = peewee.TextField()

            class Meta:
                database = db

            @classmethod
            def select(cls, *fields):
                return super().select(*fields).where(cls.name != "hidden")

        Hidden.create_table()
        Hidden.create(name="hidden")
        assert Hidden.get_or_none(name="hidden") is None
