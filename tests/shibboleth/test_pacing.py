"""One player can't rush a table through round after round."""

import pytest


def test_there_is_time_to_join_or_leave_between_rounds(parlor, table, ann, bob, fay):
    table.play(3)
    ann.say("!gw pear")
    wait = "Give everyone a moment to join or leave. Tap Start again in"
    assert ann.say("!s").answer == f"{wait} 15 seconds."
    parlor.advance(14)
    assert ann.click(table.lobby, "Start").text == f"{wait} 1 second."
    bob.click(table.lobby, "Leave")
    fay.click(table.lobby, "Join")
    parlor.advance(1)
    assert "Round 2 · @Ann, @Cat and @Fay" in ann.say("!s").answer


def test_a_manager_need_not_wait(parlor, table, ann):
    table.play(3)
    parlor.owner.say("!j")
    ann.say("!gw pear")
    table.rig("apple pear apple pear")
    assert "Round 2" in parlor.owner.say("!s").answer


@pytest.mark.parametrize("guesses", [["!gw plum"], ["!gt bob"], ["!gt cat", "!gw plum"]])
def test_whoever_throws_a_round_at_once_cannot_do_it_again(parlor, table, ann, bob, guesses):
    table.play(3)
    for guess in guesses:
        ann.say(guess)
    parlor.advance(60)
    ann.say("!leave")
    ann.say("!join")
    assert "your own rushed guess. Ask another player to start" in ann.say("!s").answer
    bob.say("!s")
    for guess in ("!gw plum", "!gt bob"):
        assert "hear some clues first. Guess again in 30 seconds." in ann.say(guess).answer
    parlor.advance(30)
    ann.say("!gw plum")
    assert len(table.results) == 2
    parlor.advance(600)
    assert "Round 3" in ann.say("!s").answer


def test_a_slowed_player_may_still_answer_a_veto(table, ann, bob):
    table.play(3)
    ann.say("!gw plum")
    table.take_break()
    bob.say("!s")
    bob.say("!gt me")
    ann.say("!gw pear")
    assert "That overrides the team guess" in table.result


@pytest.mark.parametrize(("seconds", "guess"), [(0, "!gw pear"), (30, "!gw plum")])
def test_a_quick_win_or_a_considered_loss_slows_nobody(parlor, table, ann, seconds, guess):
    table.play(3)
    parlor.advance(seconds)
    ann.say(guess)
    table.take_break()
    assert "Round 2" in ann.say("!s").answer
