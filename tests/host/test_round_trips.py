"""Queries share round trips to PostgreSQL, and a game can't tell."""

from contextlib import suppress

import peewee
import pytest
from peewee import CompositeKey, IntegerField, TextField

from parlorbot import Model, Refused, ServerField
from parlorbot.storage.connection import PostgresUrl
from parlorbot.storage.model import database
from parlorbot_snake.game import game as snake
from parlorbot_wordbattle.game import game as wordbattle
from parlorbot_wordbattle.models import Round
from support.distance import Distance
from support.postgres import query
from support.toys import toy


class Jar(Model):
    server = ServerField()
    name = TextField()
    beans = IntegerField(default=0)

    class Meta:
        table_name = "toy_jar"
        primary_key = CompositeKey("server", "name")


class Badge(Model):
    server = ServerField()
    name = TextField()
    number = IntegerField(unique=True)

    class Meta:
        table_name = "toy_badge"
        primary_key = CompositeKey("server", "name")


game = toy()


def jar(ctx, name):
    return Jar.get_or_none(server=ctx.server.id, name=name)


@game.command
def do(ctx, step: str = "nothing"):
    """Look at one jar, do something to the other, and then look at that."""
    jar(ctx, "first")
    here = {"server": ctx.server.id, "name": "second"}
    if step == "create":
        Jar.create(**here, beans=1)
    elif step == "save":
        Jar(**here, beans=2).save()
    elif step == "update":
        Jar.update(beans=Jar.beans + 1).execute()
    elif step == "load":
        row = jar(ctx, "second")
        row.beans += 1
        row.save()
    elif step == "undo":
        with database.atomic() as part:
            row = jar(ctx, "second")
            row.beans = 99
            row.save()
            part.rollback()
    elif step == "delete":
        row = jar(ctx, "second")
        Jar.delete().execute()
        row.beans = 99
        assert row.save() == 0
    ctx.reply(f"Beans: {getattr(jar(ctx, 'second'), 'beans', None)}")


@game.command
def award(ctx, name: str, number: int):
    """Leave it to the table to refuse a number that is taken."""
    Badge.get_or_none(server=ctx.server.id, name=name)
    try:
        Badge.create(server=ctx.server.id, name=name, number=number)
    except peewee.IntegrityError:
        raise Refused("That is taken.") from None
    ctx.reply("Awarded.")


@game.command
def fill(ctx, then: str = "nothing"):
    """Fill a new jar."""
    if jar(ctx, "second") is None:
        Jar.create(server=ctx.server.id, name="second", beans=7)
    if then == "refuse":
        raise Refused("Not today.")
    ctx.reply("Filled.")


def start(open_parlor, **settings):
    parlor = open_parlor(game, **settings)
    database.create_tables([Jar, Badge])
    parlor.enable("toy")
    return parlor


@pytest.fixture
def ann(open_parlor):
    return start(open_parlor).member("Ann")


@pytest.fixture
def distance(_parlor_database):
    if not _parlor_database:
        pytest.skip("This needs PostgreSQL: make test-postgres.")
    with Distance(_parlor_database["database"].url) as relay:
        yield relay


def test_a_row_that_was_read_ahead_is_never_stale(ann):
    steps = {"create": 1, "save": 2, "update": 3, "load": 4, "undo": 4, "delete": None}
    for step, beans in steps.items():
        for _ in range(3):
            ann.say("!do")
        assert ann.say(f"!do {step}").answer == f"Beans: {beans}"
        assert ann.say("!do").answer == f"Beans: {beans}"


def test_a_game_can_catch_its_tables_refusal(ann):
    assert ann.say("!award gold 1").answer == "Awarded."
    assert ann.say("!award silver 1").answer == "That is taken."
    assert ann.say("!award gold 2").answer == "That is taken."
    assert ann.say("!award silver 2").answer == "Awarded."


def test_a_refusal_undoes_a_write_that_was_held_back(ann):
    assert ann.say("!fill refuse").answer == "Not today."
    assert ann.say("!do").answer == "Beans: None"
    assert ann.say("!fill").answer == "Filled."
    assert ann.say("!do").answer == "Beans: 7"


def test_a_connection_that_dropped_while_idle_costs_no_move(open_parlor, distance):
    parlor = start(open_parlor, database=PostgresUrl(distance.url))
    [(pid,)] = database.execute_sql("SELECT pg_backend_pid()")
    query(distance.url, f"SELECT pg_terminate_backend({pid}, 5000)")
    assert parlor.owner.say("!fill").answer == "Filled."
    assert parlor.owner.say("!do").answer == "Beans: 7"


def test_changes_that_a_caught_error_undid_are_not_taken_for_stored(open_parlor, distance):
    start(open_parlor, database=PostgresUrl(distance.url))

    @database.transaction()
    def store_twice():
        Jar.create(server=1, name="first")
        with suppress(peewee.IntegrityError):
            Jar.create(server=1, name="first")

    with pytest.raises(peewee.InternalError, match="undid the changes"):
        store_twice()
    assert not Jar.select().exists()


@pytest.mark.parametrize("name", ["'; DROP TABLE toy_jar; --", "%s %% $1", "\\'", "żółw 🐢"])
def test_text_stays_text_in_a_shared_round_trip(ann, name):
    for beans in (-1, -2):
        with database.transaction():
            row = Jar.get_or_none(server=1, name=name) or Jar.create(server=1, name=name)
            row.beans -= 1
            row.save()
        assert [(each.name, each.beans) for each in Jar.select()] == [(name, beans)]


def test_a_snake_move_takes_four(open_parlor, distance):
    parlor = open_parlor(snake, database=PostgresUrl(distance.url))
    parlor.enable("snake", update_topic=False)
    parlor.owner.slash("/snake add")
    players = parlor.member("Ann"), parlor.member("Bob")
    for turn, word in enumerate(["apple", "eagle", "egg", "goat", "tiger", "rat", "toad", "dog"]):
        before = distance.round_trips
        assert players[turn % 2].say(word).reactions == ["🐍"]
    assert distance.round_trips - before == 4


def test_a_solve_takes_no_more_among_ten_than_among_two(open_parlor, distance):
    parlor = open_parlor(wordbattle, database=PostgresUrl(distance.url))
    parlor.enable("wordbattle")
    trips = []
    for size in (2, 10):
        channel = parlor.channel(f"arena-{size}")
        leader, *others = (parlor.member(f"Player {size}.{n}").at(channel) for n in range(size))
        leader.say("!wordbattle")
        for each in others:
            each.say("join")
        for line in ("mode rounds", "rounds 5", "start"):
            leader.say(line)
        solves = []
        for _ in range(4):
            parlor.advance(4)
            word, before = Round.here(channel.id).word, distance.round_trips
            assert word.upper() in leader.say(word).answer
            solves.append(distance.round_trips - before)
        trips.append(min(solves))  # the driver spends one on preparing a query, at its sixth use
    assert trips == [26, 26]
