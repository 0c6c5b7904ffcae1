"""Kills, disconnects, 429s and server errors lose nothing. `make soak` runs the long one."""

import re
from collections import Counter

import pytest

from parlorbot_sandbox.discord.simulator import Simulator
from parlorbot_sandbox.playground.supervisor import Clock
from support.program import Program
from support.soak import Soak


@pytest.mark.parametrize(
    ("servers", "kills"), [(3, 16), pytest.param(5, 1000, marks=pytest.mark.soak)]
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
        check_nothing_looks_live(home)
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
    timers = set(soak.sql("SELECT game, name FROM host_timer"))
    assert timers <= {("scoreboards", "refresh")}, "Only midnight's count of the scores may wait."
    assert soak.sql("SELECT * FROM host_outbox") == []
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
    """Every round that was stored was shown once, with each secret and its result."""
    started = int(home.one("SELECT TOTAL(rounds_started) FROM shibboleth_room WHERE HERE"))
    each_once = Counter(map(str, range(1, started + 1)))
    assert home.announced("shibboleth", r"🕵️ Round (\d+) is over") == each_once
    assert home.announced("shibboleth", r"(?:🏁|🏳️) Round (\d+) is over") == each_once
    for person in home.people:
        secrets = re.findall(r"Your word for round (\d+)", " ".join(person.dms))
        assert Counter(secrets) == each_once
    decided = home.one("SELECT SUM(guesses) FROM shibboleth_player WHERE HERE") or 0
    assert home.announced("shibboleth", "🏁").total() == decided
    assert home.one("SELECT TOTAL(wins + losses) FROM shibboleth_player WHERE HERE") == 3 * decided

    solves = home.announced("wordbattle", r"got ([A-Z]+) in").total()
    assert solves == home.one("SELECT TOTAL(solves) FROM wordbattle_character WHERE HERE")
    battles = home.announced("wordbattle", "Get ready").total()
    assert battles == home.announced("wordbattle", "Battle report").total()
    totals.update({"Shibboleth rounds": started, "Wordbattle solves": solves, "battles": battles})


def check_nothing_looks_live(home):
    left = home.shown("shibboleth") + home.shown("wordbattle")
    lasting = {"Fight again", "Profile", "Store", "Join"}
    stale = (it for it in left if set(it.labels) - lasting or "Unscramble:" in it.text)
    assert [each.text for each in stale] == []
    assert [each.text for each in left if each.pinned] == []
    assert [each for each in home.people if each.member.roles] == []
