"""A manager can bring back any recent or long chain, and restoring loses none."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlorbot.kit.chains import Shelf
from support.chains import Table


def grief(table, times):
    for _ in range(times):
        table.play("arena")
        table.end("arena")


@pytest.fixture
def broken(table):
    table.play("eagle ease")
    table.end("eagle")
    return table


def test_the_last_chain_comes_back_with_its_used_words_and_its_turn(broken):
    assert "It stands at 3 words, ending in ease. Next letter: E" in broken.manage("restore").text
    broken.parlor.advance(5)
    assert broken.ann.say("echo 📣").reactions == []
    assert "already used" in broken.dan.say("eagle 🦅").answer
    assert broken.bob.say("echo").reactions == [broken.good]


def test_no_number_of_little_chains_pushes_a_long_one_out(broken):
    grief(broken, 30)
    question = broken.manage("restore").message
    assert question.labels == ["Restore 3 words", "Or choose another chain"]
    offered = [each["label"] for each in question.controls[1]["options"]]
    assert [each.partition(",")[0] for each in offered] == ["3 words"] + ["1 word"] * 10
    assert offered[0].startswith("3 words, ended 1 hour")
    assert "Manage" in broken.cat.click(question, "Restore 3 words").text
    broken.parlor.restart()
    broken.parlor.owner.click(question, "Restore 3 words")
    assert (broken.length, question.labels) == (3, [])


def test_one_command_names_a_chain_by_its_length(broken):
    grief(broken, 2)
    assert "that I have kept had 4 words" in broken.manage("restore", length=4).text
    assert "It stands at 3 words" in broken.manage("restore", length=3).text


def test_a_second_restore_asks_first_and_keeps_the_chain_that_it_replaces(broken):
    broken.play("arena")
    broken.manage("restore")
    question = broken.manage("restore").message
    assert "The present one, of 3 words, is kept too" in question.text
    assert broken.length == 3
    broken.parlor.owner.click(question, "Restore 1 word")
    assert broken.length == 1
    broken.manage("restore", length=3)
    assert broken.length == 3


def test_the_menu_restores_any_of_them_once(broken):
    grief(broken, 1)
    first, second = broken.manage("restore").message, broken.manage("restore").message
    choice = first.controls[1]["options"][1]["label"]
    broken.parlor.owner.click(first, "Or choose another chain", choice)
    assert "Last word: arena" in broken.status
    again = broken.parlor.owner.click(second, "Or choose another chain", choice)
    assert "That chain is back already" in again.text


def test_a_longer_chain_of_another_day_does_not_get_in_the_way(broken):
    broken.parlor.advance(2 * 24 * 3600)
    grief(broken, 1)
    assert "It stands at 1 word" in broken.manage("restore").text


def test_a_word_meant_for_the_replaced_chain_costs_nothing(broken):
    broken.play("arena")
    broken.manage("restore")
    assert broken.cat.say("apple").reactions == ["⏱️"]


def test_from_another_channel_both_are_told(broken):
    office = broken.parlor.owner.at(broken.parlor.channel("office"))
    assert "back" in office.slash(f"/{broken.game} restore", channel=broken.parlor.general).text
    assert "It stands at 3 words" in broken.parlor.general.bot_said[-1]


def test_shiritori_is_restored_in_the_wait_and_no_new_game_follows(parlor):
    table = Table(parlor, "shiritori")
    assert "no ended game" in table.manage("restore").text
    table.play("apple eagle")
    table.dan.say("eagle")
    assert "Manage Messages" in table.cat.slash("/shiritori restore").text
    table.manage("restore")
    parlor.advance(200)
    table.play("echo")
    assert table.length == 3


def test_shiritori_is_restored_after_it_was_ended_with_its_players_and_time(parlor):
    table = Table(parlor, "shiritori")
    table.play("apple eagle")
    parlor.owner.slash("/end_shiritori")
    parlor.advance(3600)
    table.manage("restore")
    table.play("echo")
    summary = parlor.owner.slash("/end_shiritori").text
    assert "3 turns in 25 seconds" in summary
    assert "Ann · 2 words" in summary


def test_shiritori_sends_the_ai_of_the_replaced_game_away(parlor):
    table = Table(parlor, "shiritori")
    table.play("apple eagle")
    table.end("eagle")
    table.cat.slash("/invite_ai")
    assert "Buddy leaves" in table.manage("restore").text
    table.play("echo")
    assert table.length == 3


@given(st.lists(st.integers(1, 30), min_size=1, max_size=80))
def test_a_chain_is_dropped_only_after_ten_later_ones_as_long(lengths):
    kept = []
    for number, length in enumerate(lengths):
        kept.append(SimpleNamespace(id=number, length=length, ended_at=number))
        kept = [each for each in kept if each not in Shelf(kept).outdone()]
    rivals = [sum(it >= each for it in lengths[n + 1 :]) for n, each in enumerate(lengths)]
    assert [each.id for each in kept] == [n for n, each in enumerate(rivals) if each < 10]


def test_snake_warns_whoever_would_break_the_restored_chain_by_playing_twice(parlor):
    table = Table(parlor, "snake")
    table.play("apple eagle")
    table.end("eagle")
    news = table.manage("restore").message
    assert news.text.endswith("Next letter: E\n@Bob played last, so it's someone else's turn.")
    assert not news.pinged
    parlor.enable("snake", allow_consecutive="on")
    table.manage("reset")
    assert "played last" not in table.manage("restore", length=2).text
