"""Edits, deletions and proxy bots change what the channel shows, and nobody pays for that."""

import pytest


def test_following_what_the_last_word_was_edited_to_costs_nothing(table):
    table.play("eagle")
    table.bob.edit(table.last, "eight")
    table.parlor.advance(60)
    assert "No harm done! Next letter: E" in table.cat.say("tiger").answer
    table.parlor.advance(5)
    assert table.cat.say("zebra").reactions == ["❌"]


def test_so_it_is_for_an_edit_made_while_the_bot_was_down(table):
    with table.parlor.stopped():
        table.ann.edit(table.last, "ant")
    table.parlor.advance(60)
    assert table.cat.say("tiger").reactions == ["⏱️"]


def test_so_it_is_for_chat_that_is_edited_into_a_word(table):
    table.bob.edit(table.bob.say("let me think about that one"), "eight")
    table.parlor.advance(60)
    assert table.cat.say("tiger").reactions == ["⏱️"]


def test_an_edit_far_up_the_channel_excuses_nothing(table):
    first = table.last
    table.play("eagle")
    table.ann.edit(first, "ant")
    assert table.cat.say("tiger").reactions == ["❌"]


def test_an_edit_that_keeps_the_word_gets_no_notice(table):
    table.ann.edit(table.last, "Apple 🍎")
    assert table.last.answers == []


@pytest.mark.parametrize(("who", "word"), [("cat", "echo"), ("bob", "eight")])
def test_following_the_word_before_a_deleted_one_costs_nothing(table, who, word):
    table.play("eight")
    table.bob.delete(table.last)
    table.parlor.advance(60)
    assert getattr(table, who).say(word).reactions == ["⏱️"]


def test_so_it_is_for_an_unmarked_word_that_the_deletion_uncovers(table):
    table.dan.say("zealot 🦓")
    table.play("eagle")
    table.bob.delete(table.last)
    table.parlor.advance(60)
    assert table.cat.say("tiger").reactions == ["⏱️"]


def test_a_word_that_is_deleted_at_once_is_pointed_out_after_a_moment(table):
    word = table.bob.say("eight")
    table.bob.delete(word)
    table.parlor.advance(2)
    assert word.answer == "🗑️ The last word was deleted. It was eight, and it stands. Next letter: T"


def test_but_not_if_play_has_gone_on(table):
    table.bob.delete(table.bob.say("eight"))
    table.cat.say("tiger")
    table.parlor.advance(2)
    assert "deleted" not in table.said


@pytest.mark.parametrize("deletes_first", [False, True])
def test_a_proxy_bots_repost_gets_the_mark_and_no_notice(table, deletes_first):
    word = table.bob.say("eight")
    if deletes_first:
        table.bob.delete(word)
    table.parlor.advance(1)
    repost = table.repost(word)
    if not deletes_first:
        table.bob.delete(word)
    table.parlor.restart(60)
    table.parlor.advance(60)
    assert "deleted" not in table.said
    assert (repost.reactions, table.length) == ([table.good], 2)
    assert table.cat.say("echo").reactions == ["❌"]


def test_a_repost_of_the_same_word_that_lost_a_race_gets_no_mark(table):
    table.bob.say("eight")
    table.parlor.advance(1)
    assert table.repost(table.cat.say("eight")).reactions == []


def test_the_deletion_of_a_repost_is_pointed_out(table):
    repost = table.repost(table.last)
    table.ann.delete(table.last)
    table.parlor.owner.delete(repost)
    assert table.said.count("The last word was deleted") == 1


def test_a_repost_that_the_bot_never_saw_played_misleads_nobody(table):
    with table.parlor.stopped():
        word = table.bob.say("eight")
        table.repost(word)
        table.bob.delete(word)
    table.parlor.advance(60)
    assert "No harm done! Next letter: E" in table.cat.say("tiger").answer


def test_another_bots_answer_to_a_command_is_no_repost(table):
    answer = table.dan.say("apple", webhook_id="5", application_id="5")
    assert answer.reactions == []
