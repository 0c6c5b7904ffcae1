"""What a start leaves undone, so that it stays quick and small with thousands of servers."""

import subprocess
import sys

import pytest

from parlorbot.discord.gateway import presence
from parlorbot.engine.outcome import Outcome
from parlorbot_snake.game import game as snake

ONLY_WHEN_NEEDED = {
    *("PIL", "aiohttp.web", "babel", "charset_normalizer", "emoji", "jinja2", "openskill"),
    *("prometheus_client", "parlorbot_sandbox.playground"),
}
START = """
import sys
from parlorbot.admin import Program
from parlorbot.app import build_engine
from parlorbot.plugins import discover

plugins = discover()
build_engine(Program(None, {}, plugins).config, plugins)
print(*sys.modules)
"""


def test_starting_imports_no_library_that_many_runs_never_need(tmp_path):
    command = [sys.executable, "-c", START]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "parlorbot_wordbattle" in run.stdout.split(), run.stderr
    assert not ONLY_WHEN_NEEDED.intersection(run.stdout.split())


def test_a_server_whose_commands_are_unchanged_costs_no_query_for_them(parlor):
    parlor.enable("snake")
    parlor.restart()
    with parlor.queries() as queries, parlor.requests() as sent, parlor.disconnected(resume=False):
        pass
    assert not [each for each in queries if "host_commands" in each]
    assert not [each for each in sent if each.path.endswith("/commands")]


def test_a_server_where_nothing_is_played_costs_one_transaction(parlor, monkeypatch):
    commits, commit = [], Outcome.commit
    parlor.stop()
    monkeypatch.setattr(Outcome, "commit", lambda *args: commits.append(commit(*args)))
    parlor.restart()
    assert len(commits) == 1


@pytest.fixture
def crowd(open_parlor, monkeypatch):
    """A parlor whose engine takes two arrivals at once."""
    monkeypatch.setattr(presence, "ARRIVALS_AT_ONCE", 2)
    return open_parlor(snake, default_games=("snake",))


def test_a_crowd_of_servers_waits_outside_the_engines_queue_and_each_is_served(crowd):
    with crowd.busy():
        owners = [crowd.add_server(f"Server {number}") for number in range(6)]
        assert crowd._bot.worker.waiting.total() == 2
        crowd.discord.kick_bot(owners.pop(3).server)
    assert all("snake" in each.commands for each in owners)


def test_a_waiting_servers_arrival_goes_ahead_of_its_first_command(crowd):
    with crowd.busy():
        *_, last = [crowd.add_server(f"Server {number}") for number in range(6)]
        asked = last.say("!snake add")
        assert crowd._bot.worker.waiting[last.server.id] == 2
    assert asked.answer
    assert last.say("apple").reactions == ["🐍"]


def test_a_server_where_a_game_is_on_does_not_wait_among_the_idle(crowd):
    *_, last = [crowd.add_server(f"Server {number}") for number in range(6)]
    last.say("!snake add")
    with crowd.busy():
        for name, payload in crowd.discord.opening_events():
            crowd._receive(name, payload)
        crowd.advance(0)
        assert len(crowd._bot.worker.waiting) == 3
        assert last.server.id in crowd._bot.worker.waiting
