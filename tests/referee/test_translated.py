"""The referee speaks its readers' language, and leaves a moderator's own words alone."""

import pytest

from parlorbot_snake import register_game
from support import shouting


@pytest.fixture
def parlor(open_parlor, monkeypatch):
    shouting.teach(monkeypatch)
    parlor = open_parlor(register_game())
    shouting.speak(parlor)
    return parlor


def test_a_moderators_reason_stays_as_it_was_written(snake, mod, bob):
    mod.set_locale("de")
    answer = mod.slash("/referee ban", member=bob, reason="*2* mistakes within 1 hour")
    assert answer.text == (
        "🚫 @Bob IS BANNED FROM ALL GAMES FOR GOOD.\nREASON: *2* mistakes within 1 hour"
    )
    mod.slash("/referee ban", member=bob, reason="2 mistakes within 1 hour")
    assert "BY Mo · 2 mistakes within 1 hour" in mod.slash("/referee list").text


def test_a_time_outs_stored_reason_is_shown_in_each_readers_language(snake, choose, mod, ann, bob):
    choose(mistakes=1, within_minutes=90)
    ann.say("apple")
    assert "@Bob HAS A TIME-OUT FROM Snake UNTIL" in bob.say("zebra").answer
    mod.set_locale("de")
    assert "1 MISTAKE WITHIN 1 HOUR 30 MINUTES" in mod.slash("/referee list").text
    mod.set_locale("en-GB")
    assert "1 mistake within 1 hour 30 minutes" in mod.slash("/referee list").text


def test_a_suggested_duration_is_shown_translated_and_sent_in_english(mod):
    mod.set_locale("de")
    choices = mod.start_typing("/referee ban", duration="1 ").choices
    assert choices["1 WEEK"] == "1 week"
    assert choices["1 HOUR"] == "1 hour"
