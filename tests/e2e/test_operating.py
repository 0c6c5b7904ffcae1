"""The running program: stopping, a second one, backups, metrics, the gateway and a slow game."""

import re
import sqlite3
import urllib.error
import urllib.request
from contextlib import closing

import pytest

from parlorbot_sandbox.discord.people import Person
from parlorbot_sandbox.discord.rest import Fault
from support.program import ON_WINDOWS, Program, free_port, snake_server

SLOW = """
import time
from parlorbot import Game, hookimpl
game = Game("slow", title="Slow", description="It hangs.")

@game.command
def nap(ctx, seconds: int):
    "Hang."
    open("napping", "w").close()
    time.sleep(seconds)
    ctx.reply("Awake.")

@hookimpl
def register_game():
    return game
"""


def fetch(port, path, **headers):
    request = urllib.request.Request(f"http://127.0.0.1:{port}{path}", headers=headers)
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            return answer.status, answer.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


def start_napping(program, seconds, **variables):
    owner, ann, _ = snake_server(program, **program.add_game("slow", SLOW), **variables)
    program.slash(owner, "/games enable", game="slow")
    program.simulator.wait_for(lambda: "slow" in owner.commands)
    nap = owner.slash("/slow nap", seconds=seconds)
    program.simulator.wait_for((program.folder / "napping").exists)
    return nap, ann


def test_a_game_that_hangs_for_ten_seconds_costs_nothing_but_time_and_is_named(program):
    port = free_port()
    nap, ann = start_napping(program, 10, PARLORBOT_METRICS_PORT=str(port))
    behind, move = ann.slash("/snake top"), ann.say("apple")
    program.simulator.wait_for(lambda: "handler is slow" in program.output)
    assert fetch(port, "/health") == (503, "a game is hanging\n")
    assert (nap.acknowledged_as, behind.acknowledged_as) == (5, 5)
    program.simulator.wait_for(lambda: nap.text == "Awake." and behind.text and move.reactions)
    slow, waiting = (each for each in program.logs if each["level"] == "warning")
    assert (slow["game"], waiting["event"]) == ("slow", "events are waiting")
    assert fetch(port, "/health") == (503, "events are waiting\n")
    metrics = fetch(port, "/metrics")[1]
    assert re.search(r'handler_seconds_total{game="slow"} 1\d\.', metrics)
    assert re.search(r"wait_seconds_total [12]\d\.", metrics)
    assert program.simulator.connections == 1


def test_sigterm_finishes_the_event_in_hand_and_those_behind_it(program):
    nap, ann = start_napping(program, 3)
    move = ann.say("apple")
    program.simulator.wait_for(lambda: nap.acknowledged_as)
    assert program.stop() == 0
    assert (nap.text, move.reactions) == ("Awake.", ["🐍"])


def test_sigterm_does_not_wait_for_a_game_that_hangs(program):
    start_napping(program, 3600)
    assert program.stop() == 0
    assert "stopped with work undone" in program.output


@pytest.mark.parametrize("resumable", [True, False])
def test_a_dropped_gateway_loses_no_word(program, resumable):
    _, ann, bob = snake_server(program)
    program.play(ann, "apple")
    program.simulator.gateway.drop(resumable)
    moves = [bob.say("eagle"), ann.say("echo")]
    program.simulator.wait_for(lambda: all(each.reactions == ["🐍"] for each in moves))
    assert "Length: 3" in program.slash(ann, "/snake current").text
    assert program.simulator.connections > 1


def test_retries_post_nothing_twice(program):
    owner, ann, _ = snake_server(program)
    left = [Fault(503), Fault(500, done_anyway=True), Fault(429), Fault(502, done_anyway=True)]
    program.simulator.api.faults = lambda it: left.pop() if left and it.method == "POST" else None
    first = ann.say("!snake top")
    program.simulator.wait_for(lambda: not left)
    second = ann.say("!snake current")
    program.simulator.wait_for(lambda: second.answers)
    assert len(first.answers) == 1
    left.append(Fault(502, done_anyway=True))
    used = program.slash(owner, "/games export")
    assert program.stop() == 0
    assert [list(each.files) for each in used.messages] == [["parlorbot-settings.toml"]]


@pytest.mark.parametrize(
    ("first", "second", "may_start"),
    [
        (None, None, False),
        ("2:0", "2:0", False),
        ("2:0", None, False),
        ("2:0", "3:1", False),
        ("2:0", "2:1", True),
    ],
)
def test_a_second_process_starts_only_on_other_shards(program, first, second, may_start):
    def shards(choice):
        names = ["PARLORBOT_SHARD_COUNT", "PARLORBOT_SHARD_IDS"]
        return dict(zip(names, choice.split(":"), strict=True)) if choice else {}

    program.start(**shards(first))
    (folder := program.folder / "second").mkdir()
    other, same = Program(program.simulator, folder), {"PARLORBOT_DATABASE": "../data/parlorbot.db"}
    if may_start:
        try:
            other.start(**same, **shards(second))
        finally:
            other.kill()
    else:
        status, said = other.command("run", **same, **shards(second))
        assert (status, "Another parlorbot is already running" in said) == (1, True)
    assert program.simulator.connections == 1 + may_start


def test_a_backup_made_while_the_bot_runs_can_be_restored(program):
    _, ann, bob = snake_server(program)
    database = program.folder / "data" / "parlorbot.db"
    program.play(ann, "apple")
    status, said = program.command("backup")
    backup = program.folder / said.split()[-1]
    assert (status, backup.parent.name) == (0, "backups")
    assert backup.stat().st_mode & 0o777 == 0o600 or ON_WINDOWS
    assert "exists already" in program.command("backup", backup)[1]
    said = program.command("backup", "new/")[1]
    assert said.replace("\\", "/").startswith("Backed up to new/parlorbot-")
    assert "Stop it first" in program.command("restore", backup)[1]

    program.play(bob, "eagle")
    program.slash(Person.owning(ann.world, ann.server), "/games disable", game="snake")
    program.kill()
    database.write_bytes(b"ruined")
    (program.folder / "notes.txt").write_text("Not a database at all, but long enough. " * 9)
    assert "not a sound backup" in program.command("restore", "notes.txt")[1]
    assert program.command("restore", backup)[0] == 0

    program.start()
    program.simulator.wait_for(lambda: "snake" in ann.commands)
    assert "Length: 2" in program.slash(ann, "/snake current").text  # "eagle" was caught up again
    [aside] = backup.parent.glob("*before-restoring.db")
    assert aside.read_bytes() == b"ruined"


def test_a_migration_backs_the_database_up_first_and_only_then(program):
    backups = program.folder / "data" / "backups"
    program.start()
    program.stop()
    assert not backups.exists()
    with closing(sqlite3.connect(backups.parent / "parlorbot.db")) as connection, connection:
        connection.execute("DELETE FROM snake_migration")
    program.start()
    [backup] = backups.iterdir()
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("SELECT * FROM snake_migration").fetchall() == []


def test_health_and_metrics_answer_on_loopback(program):
    port = free_port()
    _, ann, _ = snake_server(program, PARLORBOT_METRICS_PORT=str(port))
    program.play(ann, "apple")
    assert fetch(port, "/health") == (200, "ok\n")
    metrics = fetch(port, "/metrics")[1].splitlines()
    assert {'parlorbot_events_total{kind="MessagePosted"} 1.0', "parlorbot_channels 1.0"} <= set(
        metrics
    )
    assert fetch(port, "/metrics", Host="example.com")[0] == 403
    status, said = program.command(
        "run", PARLORBOT_METRICS_PORT=str(port), PARLORBOT_DATABASE="other.db"
    )
    assert (status, "Choose a free one for metrics_port" in said) == (1, True)
