"""The ready check: every bundled game passes it, and it catches what it says it does."""

import pytest
from peewee import DataError, IntegerField, TextField

from parlorbot import Game, Model, ServerField
from parlorbot.plugins import discover
from support.toys import toy

MIGRATION = """
from peewee import BigIntegerField, Model, TextField

def up(migrator, db):
    class Row(Model):
        server = BigIntegerField()
        text = TextField()

        class Meta:
            database = db
            table_name = "memo_row"

    db.create_tables([Row])
"""


class Row(Model):
    server = ServerField()
    text = TextField()

    class Meta:
        table_name = "memo_row"


class NewerRow(Row):
    likes = IntegerField()

    class Meta:
        table_name = "memo_row"


@pytest.fixture
def memo(tmp_path):
    (folder := tmp_path / "migrations").mkdir()
    (folder / "0001_initial.py").write_text(MIGRATION)

    def make(begin, model=Row):
        game = Game(
            "memo",
            title="Memo",
            description="Notes.",
            opener="begin",
            models=[model],
            migrations=folder,
        )
        game.command(name="begin")(begin)
        return game

    return make


@pytest.mark.parametrize("game", discover().games, ids=lambda game: game.name)
def test_every_bundled_game_passes(check_game, game):
    assert game.opener
    check_game(game)


def claims(ctx):
    """Begin."""
    ctx.claim()


def does_nothing(ctx):
    """Begin."""


def hides_an_id(ctx):
    """Begin."""
    Row.create(server=ctx.server.id, text=f"by {ctx.member.id}")


def pins(ctx):
    """Begin."""
    ctx.claim()
    ctx.post("Rules.", key="rules")
    ctx.pin("rules")


@pytest.mark.parametrize(
    ("begin", "model", "advice"),
    [
        (claims, NewerRow, "Only the models have the column memo_row.likes"),
        (does_nothing, Row, "Correct the Game's `opener`"),
        (hides_an_id, Row, "Keep ids in a MemberField"),
        (pins, Row, "Unpin this in @game.on_stop"),
    ],
)
def test_it_says_what_to_mend(check_game, memo, begin, model, advice):
    with pytest.raises(AssertionError, match=advice):
        check_game(memo(begin, model))


def test_an_id_in_a_column_that_is_too_small(check_game, memo, tmp_path):
    def begin(ctx):
        """Begin."""
        NewerRow.create(server=ctx.server.id, text="", likes=ctx.channel.id)

    newer = MIGRATION.replace("Model, ", "IntegerField, Model, ").replace(
        "TextField()", "TextField(); likes = IntegerField()"
    )
    (tmp_path / "migrations" / "0001_initial.py").write_text(newer)
    with pytest.raises((AssertionError, DataError), match=r"Use a BigIntegerField|out of range"):
        check_game(memo(begin, NewerRow))


def test_a_table_that_belongs_to_no_server(check_game):
    with pytest.raises(AssertionError, match="Give Note a ServerField"):
        check_game(toy())


@pytest.mark.parametrize("moment", ["on_resume", "on_stop"])
def test_a_handler_that_raises(check_game, memo, moment):
    game = memo(claims)
    getattr(game, moment)(lambda ctx: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        check_game(game)
