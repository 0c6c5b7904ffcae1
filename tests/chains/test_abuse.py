"""The bot repeats only harmless dictionary words, and a manager can strike any word."""

import pytest

from parlorbot_shiritori import models as shiritori
from parlorbot_snake import models as snake
from support.chains import Table


def everything_that_shows_words(table):
    table.manage("stats", member=table.bob)
    table.manage("status")
    table.parlor.owner.delete(table.last)
    if table.game == "snake":
        table.manage("reset")
    else:
        table.parlor.owner.slash("/end_shiritori")
    table.manage("restore")
    return table.said


def test_an_offensive_word_counts_but_is_never_repeated_or_kept(table):
    table.play("erotic")
    said = everything_that_shows_words(table)
    assert "erotic" not in said
    assert "🗑️ The last word was deleted. It still counts. Next letter: C" in said
    assert "@Bob played last." in said


def test_nor_is_anything_outside_the_dictionary(parlor):
    table = Table(parlor, "snake")
    parlor.enable("snake", dictionary="off")
    table.play("apple everyonehatesannsomuch")
    assert "hatesann" not in everything_that_shows_words(table)
    table.play("hat tea")
    assert "longest word: tea" in table.manage("stats", member=table.bob).text


def test_nor_is_a_wrong_word_in_the_answer_or_the_log(table):
    log = table.parlor.channel("log")
    table.parlor.enable(table.game, log_channel="log")
    assert "That word doesn't start with E" in table.bob.say("annisafool").answer
    assert "fool" not in table.said + "".join(log.bot_said)


def test_nor_is_it_after_the_bot_fell_behind(table):
    table.play("erotic")
    with table.parlor.stopped():
        table.cat.say("zebra")
    table.parlor.advance(2)
    assert table.said.endswith("some words didn't count. Next letter: C")


def test_a_struck_word_leaves_the_records_and_is_denied_while_the_chain_stands(table):
    table.play("elephantine")
    assert "elephantine" in table.manage("stats", member=table.bob).text
    struck = table.manage("words strike", words="Elephantine")
    assert struck.private
    assert "out of the records now" in struck.text
    before = len(table.said)
    assert "elephantine" not in everything_that_shows_words(table)[before:]
    assert "Denied\nelephantine" in table.manage("words list").text
    table.play("eagle echo")
    assert "echo" in table.manage("stats", member=table.bob).text


def test_shiritoris_summary_then_names_the_next_longest(parlor):
    table = Table(parlor, "shiritori")
    table.play("apple elephantine eel")
    table.manage("words strike", words="elephantine")
    assert "Longest word: apple" in parlor.owner.slash("/end_shiritori").text


@pytest.mark.parametrize("command", ["deny eagle", "list"])
def test_a_typed_command_hides_denied_words_in_spoilers(table, command):
    table.manage("words deny", words="eagle")
    [answer] = table.parlor.owner.say(f"!{table.game} words {command}").answers
    assert "||eagle||" in answer.content + str(answer.embeds)


@pytest.mark.parametrize("kept", ["everyonehatesannsomuch", "erotic"])
def test_an_unfit_longest_word_from_an_earlier_version_gives_way(table, kept):
    players = (snake if table.game == "snake" else shiritori).Player
    players.update(longest_word=kept).execute()
    table.play("eagle echo")
    assert "ongest word: echo" in table.manage("stats", member=table.ann).text


def test_a_servers_own_word_is_a_longest_word_only_while_it_is_allowed(table):
    table.manage("words allow", words="ezzzzzze")
    table.play("ezzzzzze eagle ease")
    assert "ongest word: ezzzzzze" in table.manage("stats", member=table.bob).text
    table.manage("words remove", words="ezzzzzze")
    table.play("echo oak")
    assert "ongest word: oak" in table.manage("stats", member=table.bob).text
