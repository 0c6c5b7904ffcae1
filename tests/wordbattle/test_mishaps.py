"""Deleted messages, gateway blips, and other bots in the server."""

import pytest


def test_a_deleted_lobby_comes_back_with_the_next_change(arena, owner, ann, bob):
    arena.open(ann)
    owner.delete(arena.lobby)
    bob.say("join")
    assert "2 fighters" in arena.lobby.text
    ann.click(arena.lobby, "Start")
    assert "@Ann vs @Bob" in arena.last.text


def test_several_changes_to_a_deleted_lobby_bring_back_one(arena, owner, ann, bob, cat):
    arena.open(ann)
    owner.delete(arena.lobby)
    with arena.parlor.at_once():
        bob.say("join")
        cat.say("join")
    assert "3 fighters" in arena.lobby.text


def test_several_changes_to_a_deleted_puzzle_bring_back_one(arena, owner, ann, bob):
    arena.fight(ann, bob, mode="lms")
    owner.delete(arena.card)
    with arena.parlor.at_once():
        ann.say("wrong !")
        bob.say("wrong !")
    assert arena.card.text.count("0/1 PP") == 2


def test_a_wrong_guess_made_during_an_outage_costs_nothing(arena, ann, bob):
    arena.fight(ann, bob, mode="lms")
    with arena.parlor.disconnected():
        ann.say("wrong !")
        arena.parlor.advance(10)
    assert arena.fighter(ann).pp == 1


@pytest.mark.parametrize(
    "line",
    [
        "!battle",
        "!practice",
        "!class",
        "!target",
        "!ranking",
        "!scores",
        "!shop list",
        "!compare x",
    ],
)
def test_generic_names_are_left_to_other_bots(ann, line):
    assert ann.say(line).answers == []
    assert ann.say(f"!wordbattle {line[1:]}").answers


def test_the_short_name_profile_is_the_one_across_games(ann):
    assert ann.say("!profile").answer == ann.slash("/profile").text
    assert ann.say("!wordbattle profile").answer != ann.say("!profile").answer


def test_chat_is_no_power_strike_but_a_marked_guess_of_any_length_is(arena, ann, bob):
    arena.fight(ann, bob, mode="lms")
    ann.say("wow !")
    bob.say("wonderful !")
    assert (arena.fighter(ann).pp, arena.fighter(bob).pp) == (1, 0)


def test_a_battles_commands_say_what_is_in_play_instead(ann):
    ann.say("!word")
    assert "A practice word is in play" in ann.say("!join").answer
