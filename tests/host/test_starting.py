"""What a start leaves undone, so that it stays quick and small with thousands of servers."""

import subprocess
import sys

from parlorbot.engine.outcome import Outcome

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
