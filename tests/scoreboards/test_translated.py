"""Boards are shown in their readers' language, with the titles and units that a game marks."""

import pytest

from parlorbot import Game, plural, tr
from parlorbot.kit import Board, Record
from support import shouting
from support.darts import MIGRATIONS, MINUTE, Player
from support.site import end_season, opt_in, serving
from support.toys import start


def hits(number):
    return plural("{n} hit", "{n} hits", number)


@pytest.fixture
def parlor(open_parlor, monkeypatch):
    shouting.teach(monkeypatch)
    game = Game("darts", title="Darts", description="Hit.", models=[Player], migrations=MIGRATIONS)
    marked = Board(game, "hits", Player.points, unit=hits, title=tr("good hits"))
    unmarked = Board(game, "bulls", Player.bulls, unit="bull")
    Record(game, tr("Best night"), lambda ctx: 1200, unit=hits)

    @game.command
    def throw(ctx, points: int):
        """Score that much."""
        marked.add(ctx, ctx.member, points)
        unmarked.add(ctx, ctx.member, 2)

    parlor = start(open_parlor, game, site_port=8080)
    shouting.speak(parlor)
    return parlor


def test_a_marked_title_and_unit_are_translated_and_others_stay_english(ann):
    ann.say("!throw 1200")
    shown = ann.slash("/leaderboard")
    assert shown.text == "Darts: GOOD HITS · ALL TIME\n🥇 Ann · 1.200 HITS"
    assert shown.message.labels[:3] == ["ALL TIME", "MONTH", "WEEK"]
    shown = ann.slash("/leaderboard", game="darts", board="bulls", period="week")
    assert shown.text == "Darts: bulls · THIS WEEK\n🥇 Ann · 2 bulls"


def test_a_profile_capitalises_a_title_without_losing_its_translation(ann):
    ann.say("!throw 1200")
    shown = ann.slash("/profile").text
    assert "GOOD HITS: 1.200 (#1)\n1.200 THIS WEEK (#1)\nBulls: 2 (#1)" in shown


def test_only_a_season_without_a_name_has_its_title_translated(parlor, ann):
    assert "SEASON 1 HAS BEGUN" in parlor.owner.say("!scoreboards season start").answer
    ann.say("!throw 1")
    end_season(parlor.owner)
    results = ann.slash("/halloffame").text
    assert results.startswith("🏆 SEASON 1")
    assert "Darts: GOOD HITS\n🥇 Ann · 1 HIT" in results
    assert "*Cup* HAS BEGUN" in parlor.owner.say("!scoreboards season start *Cup*").answer


def test_the_site_stays_english(parlor, ann):
    with serving(parlor) as web:
        opt_in(parlor.owner)
        parlor.owner.slash("/games season start")
        ann.say("!throw 1200")
        parlor.advance(MINUTE)
        end_season(parlor.owner)
        records = web.get("/records").text
        assert "Best night 1,200 hits" in records
        assert "Good hits" in records
        assert "Best season 1,200 hits Ann Season 1" in records
        assert [path for path, page in web.crawl().items() if "HITS" in page.text] == []
