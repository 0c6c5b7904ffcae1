import re
from dataclasses import replace

import pytest

from parlorbot_lexicon import Tier, nouns, tier


def test_starting_posts_the_rules_and_a_common_word_that_counts_as_used(parlor, idle, ann):
    opening = parlor.owner.slash("/start_shiritori")
    word = re.search(r"The first word is (\w+)\.", opening.text)[1]
    assert not opening.private
    assert "Repeating a word ends the game" in opening.text
    assert f"Next letter: {word[-1].upper()}" in opening.message.content
    assert tier(word) <= Tier.COMMON
    assert word in nouns()
    assert "was the starting word" in ann.slash("/check", word=word).text


@pytest.mark.parametrize("command", ["/start_shiritori", "/end_shiritori"])
def test_it_takes_manage_messages_in_that_very_channel(parlor, table, ann, command):
    moderator = parlor.member("Mo", parlor.role("Mods", "MANAGE_MESSAGES"))
    room = parlor.channel("room")
    room.denied[moderator.id] = moderator.member.roles[0].permissions
    parlor.restart()
    assert "you need Manage Messages in #general" in ann.slash(command).text
    assert "you need Manage Messages in #room" in moderator.slash(command, channel=room).text
    assert "you need" not in moderator.at(room).slash(command, channel=parlor.general).text


def test_a_manager_or_the_bots_owner_may_start_and_end_too(parlor, idle, ann):
    referee = parlor.member("Ref", parlor.role("Referees"))
    parlor.enable("shiritori", manager_role="Referees")
    with parlor.stopped():
        parlor.config = replace(parlor.config, owners=(ann.id,))
    assert "The first word" in referee.say("!start_shiritori").answer
    assert "@Ann ended the game" in ann.slash("/end_shiritori").text


def test_a_game_can_be_started_and_ended_from_a_channel_where_it_is_not_allowed(parlor, idle):
    room = parlor.channel("room")
    parlor.enable("shiritori", allowed_channels="room")
    assert "is played in #room" in parlor.owner.slash("/start_shiritori").text
    assert parlor.owner.slash("/start_shiritori", channel=room).text.endswith("started in #room.")
    assert parlor.owner.slash("/end_shiritori", channel=room).text.endswith("ended in #room.")
    assert ["first word" in room.bot_said[0], "Game over" in room.bot_said[1]] == [True, True]


def test_one_game_per_channel(parlor, table):
    assert "running in #general already" in parlor.owner.slash("/start_shiritori").text
    parlor.enable("snake")
    assert "Shiritori is using #general" in parlor.owner.slash("/snake add").text


def test_a_repeat_ends_the_game_with_a_summary(parlor, table, bob):
    table.play("apple eagle elephant tree ease")
    parlor.advance(3600)
    repeat = bob.say("Eagle")
    assert repeat.reactions == ["❌"]
    assert repeat.answer.splitlines() == [
        "🔁 @Bob repeated eagle, which was played at turn 2.",
        f"A new game starts <t:{parlor.now + 120:.0f}:R>.",
        "Game over",
        "5 turns in 1 hour",
        "🏆 A new server record!",
        "Average word: 5.2 letters",
        "Longest word: elephant",
        "Players",
        "Ann · 3 words",
        "Bob · 2 words",
    ]


def test_repeating_the_starting_word_ends_the_game(idle, ann):
    idle.start("eagle")
    answer = ann.say("eagle").answer
    assert "which was the starting word" in answer
    assert "0 turns" in answer
    assert "record" not in answer


@pytest.fixture
def ended(parlor, table, ann):
    table.play("arena aura")
    ann.say("arena")
    return table


def openings(parlor):
    return sum("The first word is" in said for said in parlor.general.bot_said)


def test_two_minutes_after_a_repeat_a_new_game_starts(parlor, ended, ann):
    parlor.advance(119.999)
    assert (openings(parlor), ann.say("apple").reactions) == (1, ["⏱️"])
    assert "A new one starts" in ann.say("!status").answer
    parlor.advance(0.001)
    assert openings(parlor) == 2
    assert "Words played: 0" in ann.say("!status").answer
    assert "not used yet" in ann.slash("/check", word="arena").text


@pytest.mark.parametrize(("downtime", "then"), [(30, 90), (3600, 0)])
def test_that_happens_across_a_restart_of_the_bot(parlor, ended, downtime, then):
    parlor.restart(downtime, crash=True)
    assert openings(parlor) == (1 if then else 2)
    parlor.advance(then)
    assert openings(parlor) == 2


def test_a_word_meant_for_the_game_that_just_ended_gets_the_clock(ended, cat):
    assert cat.say("apple").reactions == ["⏱️"]


def test_ending_during_the_wait_cancels_the_restart(parlor, ended):
    assert "called off the next game" in parlor.owner.slash("/end_shiritori").text
    parlor.advance(600)
    assert openings(parlor) == 1


def test_starting_during_the_wait_starts_one_game_not_two(parlor, ended):
    parlor.owner.slash("/start_shiritori")
    parlor.advance(600)
    assert openings(parlor) == 2


def test_after_end_there_is_a_summary_no_restart_and_a_free_channel(parlor, table, ann):
    table.play("apple eagle")
    summary = parlor.owner.slash("/end_shiritori").text
    assert "@Olive ended the game" in summary
    assert "2 turns in 15 seconds" in summary
    parlor.advance(600)
    assert (openings(parlor), ann.say("echo").reactions) == (1, [])
    assert "No game of Shiritori is running" in parlor.owner.slash("/end_shiritori").text


def test_disabling_ends_the_game_properly_and_keeps_its_record(parlor, table, ann):
    table.play("apple eagle")
    parlor.owner.slash("/games disable", game="shiritori")
    assert "stopped the game" in parlor.general.bot_said[-1]
    parlor.enable("shiritori")
    assert "Longest game: 2 turns" in ann.slash("/shiritori top").text
    assert "The first word" in parlor.owner.slash("/start_shiritori").text


def test_only_a_longer_game_is_a_record_and_it_is_logged(parlor, idle):
    log = parlor.channel("log")
    parlor.enable("shiritori", log_channel="log")
    summaries = []
    for words in ("apple eagle", "apple eagle", "apple eagle echo"):
        idle.start()
        idle.play(words)
        summaries.append(parlor.owner.slash("/end_shiritori").text)
    assert ["record" in each for each in summaries] == [True, False, True]
    assert log.bot_said[-1] == "🏆 New Shiritori record in #general: 3 turns."


def test_words_in_the_wait_are_marked_and_now_and_then_told_why(parlor, ended, ann, bob):
    parlor.advance(10)
    first, second, chat = ann.say("apple"), bob.say("anchor"), bob.say("nice 👍")
    assert first.answer.startswith("That game is over, so words don't count yet. A new one starts")
    assert [each.reactions for each in (first, second, chat)] == [["⏱️"], ["⏱️"], []]
    assert second.answers == []
    parlor.advance(30)
    assert bob.say("anchor").answers


def test_a_word_sent_as_a_new_game_starts_costs_nothing(parlor, ended, ann):
    parlor.advance(121)
    word = "zebra" if ended.match.next_letter != "z" else "apple"
    assert ann.say(word).reactions == ["⏱️"]
