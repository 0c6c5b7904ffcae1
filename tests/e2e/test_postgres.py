"""Several processes on one PostgreSQL server, and moving there from SQLite."""

import sqlite3
import time
from collections import Counter
from contextlib import ExitStack, closing

import pytest

from parlorbot.admin import CannotRun
from parlorbot.storage.connection import PostgresUrl
from parlorbot.storage.locks import ShardLock
from parlorbot_sandbox.discord.people import Person
from support import postgres
from support.program import Program, snake_server

pytestmark = pytest.mark.skipif(not postgres.find_programs(), reason=postgres.MISSING)

CLOCK = """
import os
from pathlib import Path
from peewee import IntegerField
from parlorbot import Game, Model, ServerField, hookimpl

class Beat(Model):
    server = ServerField()
    number = IntegerField()
    shard = IntegerField()

    class Meta:
        table_name = "clock_beat"

game = Game("clock", title="Clock", description="It ticks.", models=[Beat],
            migrations=Path(__file__).parent / "clock_migrations")

@game.command
def wind(ctx):
    "Start it."
    ctx.after(0.2, tick, 1)

@game.timer
def tick(ctx, number):
    Beat.create(server=ctx.server.id, number=number, shard=int(os.environ["PARLORBOT_SHARD_IDS"]))
    if number % 5 == 0:
        ctx.post(f"Tick {number}")
    ctx.after(0.3, tick, number + 1)

@hookimpl
def register_game():
    return game
"""
SLOW_MIGRATION = """
import time

def up(migrator, db):
    time.sleep(1)  # long enough for the other process to want to run it too
    db.execute_sql("CREATE TABLE clock_beat (id SERIAL, server BIGINT, number INT, shard INT)")
"""


@pytest.fixture(scope="module")
def server():
    with postgres.scratch_server() as running:
        yield running


@pytest.fixture
def url(server, request):
    return server.new_database(request.node.name[:40])


def add_server_on_shard(world, shard):
    while ((server := world.add_server("Home", with_bot=False)).id >> 22) % 2 != shard:
        time.sleep(0.001)
    world.invite_bot(server)
    return server


TALLY = """
import time
from pathlib import Path
from peewee import IntegerField
from parlorbot import *

class Total(GlobalModel):
    number = IntegerField(default=0)

    class Meta:
        table_name = "tally_total"

game = Game("tally", title="Tally", description="It counts.", models=[Total],
            migrations=Path(__file__).parent / "tally_migrations")

@game.command
def add(ctx):
    "Add one, for the whole bot."
    total, _ = Total.get_or_create(id=1)
    time.sleep(0.02)
    total.number += 1
    total.save()
    ctx.dm(ctx.member, f"Now {total.number}.", Button("Boast", ask))

@game.button
def ask(ctx):
    ctx.ask(Form("Boast", boast, words=Text()))

@game.form
def boast(ctx, words):
    ctx.post(words)

@hookimpl
def register_game():
    return game
"""


def test_shards_share_a_global_table_and_pass_on_clicks_in_dms(program, url):
    world, wait_for = program.simulator.world, program.simulator.wait_for
    extra = program.add_game("tally", TALLY)
    (migrations := program.folder / "site" / "tally_migrations").mkdir()
    (migrations / "0001_initial.py").write_text(
        "def up(migrator, db): db.execute_sql('CREATE TABLE tally_total (id SERIAL, number INT)')"
    )
    people = [Person.owning(world, add_server_on_shard(world, it)) for it in (0, 1, 0, 1)]
    (program.folder / "second").mkdir()
    second = Program(program.simulator, program.folder / "second")
    with ExitStack() as cleanup:
        cleanup.callback(second.kill)
        for number, each in enumerate([program, second]):
            given = {
                "DATABASE": url,
                "SHARD_COUNT": 2,
                "SHARD_IDS": number,
                "DEFAULT_GAMES": "tally",
            }
            each.start(**extra, **{f"PARLORBOT_{key}": str(it) for key, it in given.items()})
        for each in people * 4:
            each.say("!add")
        wait_for(lambda: all(len(each.dms) == 4 for each in people))
        assert {dm for each in people for dm in each.dms} == {f"Now {n}." for n in range(1, 17)}

        for each in people[:2]:
            asked = each.click(each.last_dm, "Boast")
            wait_for(lambda asked=asked: asked.form)
            each.submit(asked, "Look at me")
        wait_for(lambda: all(each.channel.bot_said[-1:] == ["Look at me"] for each in people[:2]))
    assert program.simulator.api.mistakes == []


def test_two_shards_play_at_once_and_one_is_killed_with_nothing_lost(program, url):
    simulator, wait_for = program.simulator, program.simulator.wait_for
    world, extra = simulator.world, program.add_game("clock", CLOCK)
    (migrations := program.folder / "site" / "clock_migrations").mkdir()
    (migrations / "0001_initial.py").write_text(SLOW_MIGRATION)
    homes = [add_server_on_shard(world, shard) for shard in (0, 1, 0, 1)]
    ann = Person.joining(world, homes[0], "Ann")
    anns = [
        Person(world, home, home.members.setdefault(ann.id, ann.member), home.general)
        for home in homes
    ]
    bobs = [Person.joining(world, home, "Bob") for home in homes]
    (program.folder / "second").mkdir()
    shards = [program, Program(simulator, program.folder / "second")]

    def launch(number):
        settings = {
            "DATABASE": url,
            "SHARD_COUNT": "2",
            "SHARD_IDS": str(number),
            "DEFAULT_GAMES": "snake,clock",
        }
        shards[number].launch(**extra, **{f"PARLORBOT_{key}": it for key, it in settings.items()})

    def play(people, word):
        return [each.say(word) for each in people]

    with ExitStack() as cleanup:
        cleanup.callback(shards[1].kill)
        launch(0)
        launch(1)
        wait_for(lambda: all(home.commands for home in homes))
        migrated = [
            line["game"] for each in shards for line in each.logs if line["event"] == "migrated"
        ]
        assert max(Counter(migrated).values()) == 1
        for home in homes:
            owner = Person.owning(world, home)
            program.slash(owner, "/snake add")
            program.slash(owner, "/clock wind")

        moves = play(anns, "apple")
        wait_for(lambda: all("Tick 5" in home.general.bot_said for home in homes))
        moves += play(bobs, "eagle")
        shards[1].kill()
        moves += play(anns, "echo")
        wait_for(lambda: moves[-4].reactions and moves[-2].reactions)
        launch(1)
        wait_for(lambda: moves[-1].reactions and moves[-3].reactions)
        moves += play(bobs, "onion")
        wait_for(lambda: all("Tick 20" in home.general.bot_said for home in homes))
        assert postgres.query(url, "SELECT length FROM snake_chain") == [(4,)] * 4

        for home in homes:
            beats = postgres.query(
                url, f"SELECT number, shard FROM clock_beat WHERE server = {home.id} ORDER BY id"
            )
            assert beats == [(n, (home.id >> 22) % 2) for n in range(1, len(beats) + 1)]
            assert max(Counter(home.general.bot_said).values()) == 1

        refused = shards[1].command("run", PARLORBOT_DATABASE=url, **extra)
        assert "Another parlorbot is already running" in refused[1]

        ann.click(program.slash(ann, "/privacy forget").message, "Erase my data")
        hers = (
            f"SELECT 1 FROM snake_player WHERE member = {ann.id} UNION SELECT 1 FROM host_erasure"
        )
        wait_for(lambda: not postgres.query(url, hers))
        assert [each.stop() for each in shards] == [0, 0]
    assert [line for each in shards for line in each.logs if line["level"] == "error"] == []


def test_a_dropped_connection_recovers(program, server, url):
    _, ann, bob = snake_server(program, PARLORBOT_DATABASE=url)
    assert program.play(ann, "apple")[0] == "🐍"
    server.stop()
    server.start()
    assert program.play(bob, "eagle")[0] == "🐍"

    server.stop()
    try:
        lost = ann.say("echo")
        assert "couldn't save that" in program.simulator.wait_for(lambda: lost.answer)
    finally:
        server.start()
    assert program.play(ann, "echo")[0] == "🐍"
    assert "Length: 3" in program.slash(ann, "/snake current").text
    program.simulator.wait_for(
        lambda: postgres.query(url, "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'")
    )
    assert "Another parlorbot" in program.command("run", PARLORBOT_DATABASE=url)[1]


def test_a_copy_is_checked_and_play_goes_on_from_it(program, url):
    owner, ann, bob = snake_server(program)
    program.play(ann, "apple")
    program.slash(owner, "/games set", game="snake", setting="grace_seconds", value="0")
    for game in ("shiritori", "shibboleth", "wordbattle"):
        program.slash(owner, "/games enable", game=game)
    for line in ("!start_shiritori", "!join", "!wordbattle"):
        said = owner.at(ann.world.add_channel(ann.server, line[1:])).say(line)
        program.simulator.wait_for(lambda: said.answer)  # noqa: B023
    assert "Stop it first" in program.command("copy", url)[1]
    program.stop()

    with closing(sqlite3.connect(program.folder / "data" / "parlorbot.db")) as old, old:
        [secret] = old.execute("SELECT * FROM host_secret")
        old.execute("CREATE TABLE chess_board (id)")
        old.commit()
        assert "no working game owns these tables: chess_board" in program.command("copy", url)[1]
        old.execute("DROP TABLE chess_board")
    status, said = program.command("copy", url)
    assert (status, "every one matches" in said) == (0, True), said
    assert postgres.query(url, "SELECT * FROM host_secret") == [secret]
    assert "in use already" in program.command("copy", url)[1]

    program.start(PARLORBOT_DATABASE=url)
    assert program.play(bob, "eagle")[0] == "🐍"
    assert program.play(ann, "zebra")[0] == "❌"  # a new row, so the sequence must have moved on
    assert "is sound" in program.command("doctor", PARLORBOT_DATABASE=url)[1]
    assert "pg_dump" in program.command("backup", PARLORBOT_DATABASE=url)[1]


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        (("/postgres", "/absent"), "createdb"),
        (("//parlorbot", "//nobody:s3cret"), "user and password"),
        (("/postgres", "/postgres?bad=s3cret&password=s3cret"), "database setting"),
    ],
)
def test_a_wrong_url_is_explained_without_its_password(program, server, change, advice):
    old, new = change
    status, said = program.command("run", PARLORBOT_DATABASE=new.join(server.url().rsplit(old, 1)))
    assert (status, advice in said, "s3cret" in said) == (1, True, False), said


def test_a_process_whose_shards_were_taken_while_the_database_was_away_gives_way(server, url):
    with ShardLock(PostgresUrl(url)) as first:
        server.stop()
        first.renew()
        server.start()
        with ShardLock(PostgresUrl(url)) as second:
            second.renew()
            with pytest.raises(CannotRun, match="Another parlorbot"):
                first.renew()
