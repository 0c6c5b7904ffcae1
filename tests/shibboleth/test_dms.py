"""Guessing from the DM that has one's word."""

import pytest


def test_a_word_is_guessed_in_the_dm_and_the_channel_sees_only_the_result(table, ann):
    table.play()
    dm, before = ann.last_dm, list(table.channel.messages)
    assert dm.labels == ["Guess word", "Guess team"]
    menu = ann.click(dm, "Guess word").message
    assert "your own word" in ann.click(menu, "Choose a word", "apple").text
    ann.click(menu, "Choose a word", "plum")
    ann.click(menu, "Back")
    ann.click(menu, "Choose a word", "pear")
    assert menu.channel is dm.channel
    assert table.channel.messages == before

    ann.click(menu, "Yes, guess it")
    assert (menu.text, menu.labels) == ("You guessed pear. See how it went in #general.", [])
    assert "@Ann guessed the word pear: ✅" in table.result
    assert "is apple" in dm.text
    assert "lobby for round 2" in table.lobby.text


def test_a_team_is_guessed_in_one_dm_and_vetoed_in_another_across_a_crash(table, ann, bob):
    table.play()
    before = list(table.channel.messages)
    menu = ann.click(ann.last_dm, "Guess team").message
    ann.click(menu, "Choose your teammates", "Cat", "Eve")
    assert menu.text.startswith("Guess that your only teammates are Cat and Eve?")
    assert table.channel.messages == before
    ann.click(menu, "Yes, guess it")
    assert menu.text.endswith("See how it goes in #general.")
    assert "Veto! @Ann guessed that their team is @Ann, @Cat and @Eve" in table.last

    table.parlor.restart(crash=True)
    dm = bob.last_dm
    assert "guessed already" in bob.click(dm, "Guess team").text
    veto = bob.click(dm, "Guess word").message
    bob.click(veto, "Choose a word", "apple")
    bob.click(veto, "Yes, guess it")
    assert "That overrides the team guess" in table.result


def test_a_typed_request_for_the_word_brings_the_buttons_that_still_apply(table, ann, bob):
    table.play()
    ann.say("!word")
    assert ann.last_dm.labels == ["Guess word", "Guess team"]
    bob.say("!gt Dan")
    ann.say("!word")
    assert ann.last_dm.labels == ["Guess word"]


@pytest.mark.parametrize(
    ("then", "advice"),
    [
        ("!rn", "Begin the next in #general, with Start or /shibboleth start."),
        ("!start", "/shibboleth status in #general shows the round that is on now."),
        ("!games release", "Use /shibboleth join in #general to play."),
    ],
)
def test_an_old_dm_says_that_its_round_is_over_and_where_to_go(table, ann, bob, then, advice):
    table.play()
    dm = ann.last_dm
    menu = ann.click(dm, "Guess word").message
    ann.click(menu, "Choose a word", "pear")
    table.abandon()
    (table.parlor.owner if "games" in then else bob).say(then)
    before = table.channel.bot_said
    for message, label in [(dm, "Guess word"), (dm, "Guess team"), (menu, "Yes, guess it")]:
        assert ann.click(message, label).text == f"That was for round 1, which is over. {advice}"
    assert table.channel.bot_said == before


def test_a_pause_holds_guesses_by_dm_too(table, ann, bob):
    table.play()
    bob.say("!pause")
    assert "/shibboleth unpause in #general" in ann.click(ann.last_dm, "Guess word").text


def test_each_dm_belongs_to_its_own_servers_round(parlor, table, ann, bob, cat):
    table.play(3)
    from_home, away = ann.last_dm, parlor.add_server("Away").server
    parlor.enable_in(away, "shibboleth")
    for visitor in (visitors := [each.join(away) for each in (ann, bob, cat)]):
        visitor.say("!join")
    visitors[0].say("!start")
    menu = ann.click(from_home, "Guess word").message
    ann.click(menu, "Choose a word", "pear")
    ann.click(menu, "Yes, guess it")
    assert "✅" in table.result
    assert not any("is over" in each for each in away.general.bot_said)


def test_a_click_in_a_dm_leaves_a_players_nickname_as_it_is(table, ann, bob):
    ann.member.nickname = "Captain"
    table.play()
    ann.click(ann.last_dm, "Guess word")
    menu = bob.click(bob.last_dm, "Guess team").message
    assert menu.controls[0]["options"][0]["label"] == "Captain"
