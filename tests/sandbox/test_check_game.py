"""The ready check: every bundled game passes it, and it catches what it says it does."""

import itertools
from typing import ClassVar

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


def test_a_game_that_the_host_would_refuse(check_game, memo):
    game = memo(claims)
    game.command(slash="host")(does_nothing)
    with pytest.raises(AssertionError, match=r'would not load it\. The name "host" belongs'):
        check_game(game)


ROUNDS, WORDS, current = {}, [], None


class Table:
    players: ClassVar = []


def keeps_a_dict(ctx):
    """Begin."""
    ctx.claim()
    ROUNDS[ctx.channel.id] = "apple"


def keeps_a_global(ctx):
    """Begin."""
    global current
    ctx.claim()
    current = ctx.random.random()


def keeps_a_class_attribute(ctx):
    """Begin."""
    ctx.claim()
    Table.players.append(ctx.member)


def with_a_closure():
    rounds = set()

    def begin(ctx):
        """Begin."""
        ctx.claim()
        rounds.add(ctx.channel.id)

    return begin


@pytest.mark.parametrize(
    ("begin", "name"),
    [
        (keeps_a_dict, "ROUNDS"),
        (keeps_a_global, "current"),
        (keeps_a_class_attribute, "Table"),
        (with_a_closure(), "rounds, which begin uses,"),
    ],
)
def test_a_round_that_is_kept_in_a_variable(check_game, memo, begin, name):
    with pytest.raises(AssertionError, match=f"{name} changed during play"):
        check_game(memo(begin))


def test_a_cache_that_is_filled_once_is_no_fault(check_game, memo):
    def begin(ctx):
        """Begin."""
        ctx.claim()
        WORDS[:] = ["apple", "pear"]

    check_game(memo(begin))
    assert WORDS


@pytest.mark.parametrize("has_tables", [True, False])
def test_a_game_whose_play_is_never_started(check_game, memo, has_tables):
    game = memo(claims) if has_tables else toy("bare")
    game.opener = ""
    with pytest.raises(AssertionError, match="Give the Game an `opener`, or pass `play`"):
        check_game(game)


def test_a_game_that_keeps_nothing_needs_no_opener(check_game):
    dice, rolls = Game("dice", title="Dice", description="Roll."), itertools.count()

    @dice.command
    def roll(ctx):
        """Roll."""
        ctx.reply(str(next(rolls)))

    check_game(dice)
    assert next(rolls) > 0
