"""A word is judged by everything that the channel showed within the grace."""

from random import Random

import pytest

from parlorbot_lexicon import random_words
from parlorbot_shiritori import matches
from parlorbot_snake import chains


def test_the_grace_looks_back_over_every_move_in_its_window(table):
    table.bob.say("eight")
    table.parlor.advance(0.6)
    table.cat.say("tiger")
    table.parlor.advance(0.6)
    late = table.dan.say("eagle")
    assert (late.reactions, late.answers, table.length) == (["⏱️"], [], 3)


@pytest.mark.parametrize(("wait", "mark"), [(1, "⏱️"), (1.001, "❌")])
def test_each_position_has_its_own_four_seconds(table, wait, mark):
    table.bob.say("eight")
    table.parlor.advance(3)
    table.cat.say("tiger")
    table.parlor.advance(wait)
    assert table.dan.say("echo").reactions == [mark]


def test_a_word_that_was_played_two_moves_ago_in_the_race_is_no_repeat(table):
    table.bob.say("eagle")
    table.cat.say("ease")
    assert table.dan.say("eagle").reactions == ["⏱️"]


def test_a_message_that_a_phone_sends_twice_costs_nothing(table):
    assert [table.bob.say("eight").reactions for _ in range(2)] == [[table.good], ["⏱️"]]


@pytest.mark.parametrize(("wait", "mark"), [(4, "⏱️"), (4.001, "❌")])
def test_following_a_word_that_lost_its_race_is_forgiven_for_the_grace(table, wait, mark):
    table.bob.say("eight")
    table.parlor.advance(2)
    assert table.cat.say("echo").reactions == ["⏱️"]
    table.parlor.advance(wait)
    assert table.dan.say("onion").reactions == [mark]


def test_a_flood_of_chat_does_not_push_a_race_out_of_sight(table):
    table.bob.say("eight")
    for number in range(60):
        table.parlor.member(f"Troll {number}").say("lol 😂")
    assert table.cat.say("eagle").reactions == ["⏱️"]


def test_a_flood_of_good_words_does_not_push_a_race_out_of_sight_or_swell_the_row(table):
    words = (it for it in random_words(Random(0), first="t", last="t") if it[3:] and it.isalpha())
    table.bob.say("eight")
    for turn, word in zip(range(60), words, strict=False):
        assert (table.cat, table.bob)[turn % 2].say(word).reactions == [table.good]
    assert table.dan.say("eagle").reactions == ["⏱️"]
    find = chains.current if table.game == "snake" else matches.find
    assert len(find(table.parlor.general.id).trail) < 1500
    table.parlor.advance(4.001)
    assert table.dan.say("onion").reactions == ["❌"]


def test_the_whole_window_survives_a_crash(table):
    table.bob.say("eight")
    table.cat.say("tiger")
    table.parlor.restart(1, crash=True)
    assert table.dan.say("eagle").reactions == ["⏱️"]


def test_the_trail_keeps_no_id_from_erasure(table):
    table.bob.say("eight")
    table.cat.say("tiger")
    table.bob.say("lol 😂")
    table.parlor.forget(table.bob)
    assert table.parlor.traces_of(table.bob) == []


def test_a_forgiven_word_with_the_right_letter_is_told_its_real_fault(table):
    table.cat.say("eagle lol")
    table.parlor.advance(5)
    twice = table.ann.say("echo")
    assert twice.reactions == ["⏱️"]
    assert twice.answer.startswith("You played the last word that counted, so it's someone else's")
    table.bob.say("eagle 🦅")
    table.parlor.advance(5)
    assert (
        table.cat.say("eagle").answer == "That word was already used. No harm done! Next letter: E"
    )
