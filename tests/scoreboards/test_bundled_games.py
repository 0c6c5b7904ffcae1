"""Each bundled game puts its play on its boards."""

import pytest

from parlorbot.plugins import discover
from parlorbot_shiritori import matches
from parlorbot_wordbattle.models import Round
from support.darts import DAY


@pytest.fixture
def parlor(open_parlor):
    return open_parlor(*discover().games)


def test_snake_counts_this_weeks_words(parlor, ann, bob):
    parlor.enable("snake")
    parlor.owner.slash("/snake add")
    ann.say("apple"), bob.say("eagle"), ann.say("egg")
    parlor.advance(7 * DAY)
    bob.say("goat"), ann.say("wrong")
    assert bob.say("!top week").answer.splitlines()[:2] == [
        "Snake: words · this week",
        "🥇 Bob · 1 word",
    ]
    assert "Ann · 2 words · 1 mistake" in bob.say("!top").answer


def test_shiritori_counts_words_with_people(parlor, ann, bob):
    parlor.enable("shiritori")
    parlor.owner.slash("/shiritori start")
    matches.begin(parlor.server.id, parlor.general.id, "banana", parlor.now)
    ann.say("apple"), bob.say("eagle"), ann.say("egg")
    assert "🥇 Ann · 2 words\n🥈 Bob · 1 word" in bob.say("!top month").answer


def test_shibboleth_counts_wins(parlor, ann, bob, cat):
    parlor.enable("shibboleth")
    ann.say("!join"), bob.say("!join"), cat.say("!join"), ann.say("!start")
    ann.say("!guessteam Ann Bob")
    parlor.advance(60)
    all_time = ann.slash("/leaderboard", game="shibboleth").text.splitlines()
    this_week = ann.slash("/shibboleth top", period="week").text.splitlines()
    assert this_week[1].endswith(" · 1 win")
    assert this_week[1:] == all_time[1:]


def test_wordbattle_counts_practice(parlor, ann):
    parlor.enable("wordbattle")
    ann.say("!word")
    ann.say(Round.here(parlor.general.id).word)
    assert "🥇 Ann · " in ann.say("!wordscore week").answer


def test_points_that_a_manager_brings_over_are_in_wordbattles_fading_ranking(parlor, ann, bob):
    parlor.enable("wordbattle", decay=True)
    file = "scores.csv", f"id,score\n{ann.id},900\n{bob.id},30".encode()
    asked = parlor.owner.slash("/games scores import", game="wordbattle", file=file)
    parlor.owner.click(asked.message, (0, 0))
    parlor.owner.slash("/games scores set", game="wordbattle", member=bob, score=40)
    ann.say("!wordrank")
    ranking = bob.say("!wordrank").answer
    assert "🥇 Ann · 900 points" in ranking
    assert "🥈 Bob · 40 points" in ranking
