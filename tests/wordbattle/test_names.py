"""With every game on, a name means what a player in that channel would expect."""

import pytest


@pytest.fixture
def players(parlor):
    for game in ("snake", "shiritori", "shibboleth", "wordbattle"):
        parlor.enable(game)
    return parlor.member("Ann"), parlor.member("Bob")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("!w", "!wordbattle open a battle"),
        ("!w what", "no shortcut for what"),
        ("!w store", "Wordbattle store"),
        ("!w b 4", "Clues are sold during a round"),
        ("!w i", "0 gold"),
        ("!w t", "greatest threat"),
        ("!word", "Unscramble: "),
        ("!WordBattle", "Type join to fight"),
        ("!wordbattle join", "There is no battle here"),
    ],
)
def test_in_a_free_channel(players, line, answer):
    assert answer in players[0].say(line).answer


def test_in_a_lobby_join_and_start_are_wordbattles(players):
    ann, bob = players
    ann.say("!wordbattle")
    assert bob.say("!join").reactions == ["✅"]
    assert "!w store" in bob.say("!w").answer
    assert "2 fighters" in bob.say("!players").answer
    assert "@Ann vs @Bob" in ann.say("!start").answer


def test_in_a_free_channel_join_opens_a_shibboleth_room_whose_w_and_start_are_its_own(players):
    ann, _ = players
    assert "Shibboleth" in ann.say("!join").answer
    assert "/shibboleth start" in ann.say("!w").answer
    assert "2 more players" in ann.say("!start").answer
    assert "Wordbattle store" in ann.say("!wordbattle shop list").answer


def test_wordbattle_leaves_a_snake_channel_alone(parlor, players):
    parlor.owner.slash("/snake add")
    assert "Snake is using #general" in players[0].say("!word").answer
    assert "Wordbattle store" in players[0].say("!w store").answer
