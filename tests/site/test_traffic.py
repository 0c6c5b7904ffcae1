"""The web's traffic never holds up games."""

import sys

import pytest

from parlorbot.builtins.scoreboards import rankings
from parlorbot.builtins.scoreboards.models import Ranking
from parlorbot.builtins.site import limits
from parlorbot.builtins.site.answering import BUSY, FAILED
from parlorbot.kit import Record
from parlorbot.storage.model import database
from support.darts import POINTS, Player
from support.site import end_season, opt_in, serving
from support.toys import start, toy


def test_no_page_writes(parlor, players, web):
    parlor.owner.slash("/games season start")
    players[0].say("!throw 3")
    end_season(parlor.owner)
    parlor.advance(1)
    players[1].say("!throw 3")  # which is yet to be counted
    with parlor.queries() as run:
        assert len(web.crawl()) > 10
    assert {each.split()[0] for each in run} <= {"SELECT", "BEGIN", "SAVEPOINT", "RELEASE"}


def test_a_page_is_read_once_for_all_who_ask_within_seconds(parlor, players, web):
    home = f"/{parlor.server.id}"
    with parlor.queries() as once:
        web.get()
    parlor.advance(limits.CACHE_SECONDS)
    with parlor.queries() as run:
        with parlor.busy():
            asked = [web.ask(home) for _ in range(50)]
        parlor.advance(limits.CACHE_SECONDS - 1)
        asked.append(web.ask(home))
    assert {each.result().status for each in asked} == {200}
    assert len(run) == len(once)


def test_the_excess_is_refused_at_once_and_a_move_waits_for_one_page_at_most(parlor, players, web):
    paths = [f"/{parlor.server.id}/members/{n}" for n in range(1, limits.MOST_WAITING + 6)]
    with parlor.queries() as run, parlor.busy():
        asked = [web.ask(each) for each in paths]
        assert [each.result() for each in asked if each.done()] == [BUSY] * 5
        players[0].say("!throw 1")
    move = next(place for place, sql in enumerate(run) if "darts_player" in sql)
    assert sum("site_public_server" in each for each in run[:move]) == 1
    assert [each.result().status for each in asked[:-5]] == [404] * limits.MOST_WAITING


def test_behind_a_busy_engine_all_servers_look_alike_and_then_the_site_rests(parlor, private_web):
    for server_id in (parlor.server.id, 1234):
        with parlor.busy():
            asked = private_web.ask(f"/{server_id}")
            parlor.advance(limits.WAIT_SECONDS)
            assert asked.result() == BUSY
        parlor.advance(7)
        asked = private_web.ask(f"/{server_id}/records")
        assert not asked.done()
        parlor.advance(4)
        assert asked.result().status == 404


def test_a_record_that_exits_costs_only_its_page(open_parlor):
    game = toy()
    Record(game, "Fatal", lambda ctx: sys.exit(1))
    parlor = start(open_parlor, game, site_port=8080)
    with serving(parlor) as web, parlor.expecting_errors():
        opt_in(parlor.owner)
        assert web.get("/records").answer == FAILED
        assert web.get().status == 200
    assert parlor.owner.slash("/toy hold").text == "Held."


def test_a_page_of_100_000_members_costs_about_what_one_of_1_000_does(parlor, players, web):
    """The cost is counted in steps of SQLite's virtual machine, which no clock disturbs."""
    if not hasattr(connection := database.connection(), "set_progress_handler"):
        pytest.skip("Only SQLite counts its steps.")
    paths = ["", "/records", "/boards/darts/points/all/40", f"/members/{players[0].id}"]

    def steps(path):
        counted = []
        connection.set_progress_handler(lambda: counted.append(1), 10)
        assert web.get(path).status == 200
        connection.set_progress_handler(None, 0)
        return len(counted)

    def costs(members):
        Player.delete().where(Player.member <= members).execute()
        rows = [(parlor.server.id, n, 1 + n * 7919 % 997) for n in range(1, members + 1)]
        with database.atomic():
            columns = "server, member, points, bulls, hand, is_captain"
            insert = f"INSERT INTO darts_player ({columns}) VALUES (?, ?, ?, 0, '', 0)"
            connection.executemany(insert, rows)
            for ranking in list(Ranking.filter(board=POINTS.name)):
                rankings.refill(ranking, Player.select(Player.member, Player.points))
        return [steps(each) for each in paths]

    few, many = costs(1000), costs(100_000)
    assert all(big < 1.5 * small for small, big in zip(few, many, strict=True)), (few, many)
