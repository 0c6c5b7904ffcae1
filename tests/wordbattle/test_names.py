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
        ("!w", "!wordquest go on a quest"),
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


def test_in_a_free_channel_start_says_how_to_begin(players):
    ann, _ = players
    [invitation] = ann.say("!start").answers
    assert "see /help" in invitation.text
    ann.click(invitation, "Join")
    assert "2 more players" in ann.say("!start").answer


@pytest.mark.parametrize("prefix", ["!", ""])
def test_where_a_party_gathers_the_lobbys_words_are_the_quests(parlor, players, prefix):
    ann, bob = players
    ann.say("!wordquest soup")
    assert "Type join to go along" in bob.say("!word").answer
    bob.say(f"{prefix}join")
    assert "Nan's Soup: Ann and Bob" in bob.say(f"{prefix}players").answer
    ann.say(f"{prefix}leave")
    bob.say(f"{prefix}start")
    assert any("Bob set out" in text for text in parlor.general.bot_said)


def test_in_a_quest_leave_leaves_it_and_abort_makes_camp(players):
    ann, bob = players
    ann.say("!wordquest soup")
    bob.say("join")
    ann.say("start")
    assert bob.say("leave").answers == []
    assert "Bob has left the party" in bob.say("!leave").answer
    assert "has set out" in bob.say("!join").answer
    assert "Only Ann or a manager" in bob.say("!abort").answer
    assert "is kept for 14 days" in ann.say("!abort").answer
