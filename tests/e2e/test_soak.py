"""Kills, disconnects, 429s and server errors lose nothing. `make soak` runs the long one."""

from collections import Counter

import pytest

from parlorbot_sandbox.discord.simulator import Simulator
from parlorbot_sandbox.playground.supervisor import Clock
from support.program import Program
from support.soak import Soak


@pytest.mark.parametrize(
    ("servers", "kills"), [(5, 8), pytest.param(50, 120, marks=pytest.mark.soak)]
)
def test_nothing_is_lost(tmp_path, servers, kills):
    with Simulator(clock := Clock()) as simulator:
        soak = Soak(program := Program(simulator, tmp_path), clock, servers, seed=1)
        try:
            soak.run(kills)
            soak.settle()
        finally:
            program.kill()

    totals = Counter()
    for home in soak.homes:
        check_chains(home, totals)
        check_rounds(home, totals)
    balances = soak.sql(
        "SELECT gold, (SELECT COALESCE(SUM(amount), 0) FROM wordbattle_ledger AS l "
        "WHERE l.server = c.server AND l.member = c.member) FROM wordbattle_character AS c"
    )
    assert all(0 <= gold == ledger for gold, ledger in balances)
    totals["gold"] = sum(gold for gold, _ in balances)
    # Every lobby, round and battle has run out by its timers, and only the chains are left.
    assert Counter(soak.sql("SELECT game FROM host_claim")) == {
        ("snake",): servers,
        ("shiritori",): servers,
    }
    assert soak.sql("SELECT * FROM host_timer") == []
    assert (soak.errors, simulator.api.mistakes) == ([], [])
    assert all(totals.values()), totals
    print(dict(soak.troubles), dict(totals))


def check_chains(home, totals):
    """Acknowledged or not, every word is stored once: those sent to a dead bot are caught up."""
    for game, chain, length in [("snake", "chain", "length"), ("shiritori", "match", "turns")]:
        sent = [each.content for each in home.moves[game]]
        stored = home.soak.sql(
            f"SELECT word FROM {game}_used_word JOIN {game}_{chain} ON id = {chain}_id "
            f"WHERE server = {home.server.id}"
        )
        assert set(sent) <= {word for (word,) in stored}
        assert home.one(f"SELECT {length} FROM {game}_{chain} WHERE HERE") == len(sent)
        assert home.one(f"SELECT SUM(words) FROM {game}_player WHERE HERE") == len(sent)
        totals["words"] += len(sent)


def check_rounds(home, totals):
    """A crash may lose an announcement, but what was announced is stored, and announced once."""
    results = home.announced("shibboleth", r"🏁 Round (\d+) is over")
    decided = home.one("SELECT SUM(guesses) FROM shibboleth_player WHERE HERE") or 0
    assert set(results.values()) <= {1}
    assert (
        len(results)
        <= decided
        <= home.one("SELECT TOTAL(rounds_started) FROM shibboleth_room WHERE HERE")
    )
    assert (
        home.one("SELECT SUM(wins + losses) FROM shibboleth_player WHERE HERE") or 0
    ) == 3 * decided

    solves = home.announced("wordbattle", r"got ([A-Z]+) in")
    stored = home.one("SELECT SUM(solves) FROM wordbattle_character WHERE HERE") or 0
    assert set(solves.values()) <= {1}
    assert len(solves) <= stored <= home.one("SELECT COUNT(*) FROM wordbattle_seen_word WHERE HERE")
    totals.update({"Shibboleth rounds": decided, "Wordbattle solves": stored})
