"""Each is one clear message with the fix, a non-zero exit, no traceback and no reconnect loop."""

import socket
import sqlite3
from contextlib import closing

import pytest


def refusal(program, *arguments, connections=0, **variables):
    program.launch(*arguments, **variables)
    assert program.process.wait(30) == 1
    [message] = [line for line in program.output.splitlines() if '"migrated"' not in line]
    assert message.startswith("parlorbot: ")
    assert program.simulator.connections == connections
    return message


def test_no_token(program):
    assert "set DISCORD_TOKEN or put" in refusal(program, DISCORD_TOKEN="")
    assert not (program.folder / "data").exists()


def test_a_wrong_token(program):
    message = refusal(program, DISCORD_TOKEN="wrong-s3cret")
    assert "Discord refused the token. Press Reset Token" in message
    assert "s3cret" not in message
    assert len(program.simulator.api.exchanges) == 1


def test_the_message_content_intent_switched_off(program):
    program.simulator.world.message_content_enabled = False
    message = refusal(program)  # with no connection, so a restart loop spends no identify
    assert "Switch it on under Privileged Gateway Intents" in message
    assert "`message_content = false`" in message


@pytest.mark.parametrize(
    "order", [("run", "--settings", "my.toml"), ("--settings", "my.toml", "run")]
)
def test_a_mistyped_setting(program, order):
    (program.folder / "my.toml").write_text('databse = "games.db"')
    assert 'Did you mean "database"?' in refusal(program, *order)


def test_an_unwritable_database(program):
    (program.folder / "data").touch()
    assert "The database data/parlorbot.db can't be written" in refusal(program)


def test_a_database_from_a_newer_version(program):
    with closing(sqlite3.connect(program.folder / "new.db")) as connection, connection:
        connection.execute("CREATE TABLE host_migration (id INTEGER PRIMARY KEY, name, applied)")
        connection.execute("INSERT INTO host_migration VALUES (1, '0099_future', '2030-01-01')")
    assert "Upgrade parlorbot" in refusal(program, PARLORBOT_DATABASE="new.db")


def test_nothing_at_the_address(program):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}/api/v10"
        assert "Discord can't be reached" in refusal(program, DISCORD_API_URL=url)
