from collections import Counter
from itertools import product

import pytest


def test_of_a_hundred_simultaneous_words_exactly_one_is_accepted(snake, chain, cat):
    chain("apple")
    words = [f"e{a}{b}t" for a, b in product("abcdefghij", repeat=2)]
    players = [snake.member(f"Player {number}") for number in range(100)]
    with snake.at_once():
        moves = [player.say(word) for player, word in zip(players, words, strict=True)]
    assert Counter(tuple(move.reactions) for move in moves) == {("🐍",): 1, ("⏱️",): 99}
    assert moves[0].reactions == ["🐍"]
    assert "Length: 2" in cat.slash("/snake current").text


def test_losing_a_race_changes_nothing(snake, chain, bob, cat):
    chain("apple")
    bob.say("echo")
    snake.advance(4)
    late = cat.say("eagle")
    assert (late.reactions, late.answers) == (["⏱️"], [])
    assert "hasn't played" in cat.slash("/snake stats").text
    assert cat.say("orange").reactions == ["🐍"]
    assert bob.say("eagle").reactions == ["🐍"]


def test_after_the_grace_it_is_a_mistake(snake, chain, bob, cat):
    chain("apple")
    bob.say("echo")
    snake.advance(4.001)
    assert cat.say("eagle").reactions == ["❌"]


def test_the_grace_goes_by_discords_clock_not_by_when_the_bot_gets_to_it(snake, chain, bob, cat):
    chain("apple")
    bob.say("echo")
    with snake.busy():
        late = cat.say("eagle")
        snake.advance(30)
    assert late.reactions == ["⏱️"]


def test_a_grace_of_zero_turns_it_off(snake, chain, bob, cat):
    snake.enable("snake", grace_seconds=0)
    chain("apple")
    bob.say("echo")
    assert cat.say("eagle").reactions == ["❌"]


def test_two_players_sending_the_same_word_is_a_race_not_a_repeat(chain, bob, cat):
    chain("apple")
    bob.say("eagle")
    assert cat.say("eagle").reactions == ["⏱️"]


def test_two_first_words_race_too(snake, ann, bob):
    ann.say("apple")
    assert bob.say("zebra").reactions == ["⏱️"]


@pytest.mark.parametrize("word", ["zebra", "ex", "e4sy", "eagle"])
def test_a_word_that_was_wrong_before_the_move_too_is_a_mistake(chain, ann, cat, word):
    chain("apple eagle")
    ann.say("echo")
    assert cat.say(word).reactions == ["❌"]


def test_a_word_that_would_have_been_out_of_turn_is_a_mistake(chain, ann, bob):
    chain("apple")
    bob.say("echo")
    assert ann.say("eagle").reactions == ["❌"]


def test_a_quick_word_that_is_right_is_accepted(chain, bob, cat):
    chain("apple")
    bob.say("eagle")
    assert cat.say("echo").reactions == ["🐍"]


def test_a_word_meant_for_a_chain_that_just_broke_changes_nothing(snake, chain, bob, cat):
    chain("apple")
    cat.say("zebra")
    snake.advance(4)
    assert bob.say("eagle").reactions == ["⏱️"]
    assert "Length: 0" in bob.slash("/snake current").text
    snake.advance(0.001)
    assert bob.say("eagle").reactions == ["🐍"]


def test_it_does_not_break_a_new_chain_that_began_meanwhile(snake, chain, ann, bob, cat):
    chain("apple")
    cat.say("zebra")
    ann.say("mango")
    cat.say("onion")
    assert bob.say("eagle").reactions == ["⏱️"]


def test_whoever_broke_the_chain_may_start_the_next_at_once(chain, cat):
    chain("apple")
    cat.say("zebra")
    assert cat.say("eagle").reactions == ["🐍"]


def test_a_word_that_never_fitted_the_broken_chain_starts_the_next(chain, bob, cat):
    chain("apple")
    cat.say("zebra")
    assert bob.say("mango").reactions == ["🐍"]


def test_a_word_overtaken_by_a_restore_does_not_break_the_restored_chain(snake, chain, cat):
    chain("apple eagle")
    cat.say("zebra")
    chain("mango")
    snake.owner.slash("/snake restore")
    assert cat.say("onion").reactions == ["⏱️"]


def test_the_grace_survives_a_restart(snake, chain, bob, cat):
    chain("apple")
    bob.say("echo")
    snake.restart(1, crash=True)
    assert cat.say("eagle").reactions == ["⏱️"]
