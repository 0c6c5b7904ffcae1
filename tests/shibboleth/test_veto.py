"""The veto, pauses and abandoning."""

import pytest


@pytest.fixture
def veto(table, ann):
    """The message of a veto in which Ann has guessed her team rightly."""
    table.play()
    [message] = ann.say("!gt cat eve").answers
    return message


def ends_in(parlor, seconds):
    return f"The veto ends <t:{round(parlor.now + seconds)}:R>."


def assert_ends_after(table, seconds):
    table.parlor.advance(seconds - 0.1)
    assert table.results == []
    table.parlor.advance(0.1)
    assert "Winners: @Ann, @Cat and @Eve" in table.result


def test_the_team_guess_decides_when_the_time_runs_out(parlor, table, veto):
    assert ends_in(parlor, 45) in veto.text
    assert veto.labels == ["Show my word", "Guess word"]
    parlor.advance(34.9)
    assert table.last == veto.text
    parlor.advance(0.1)
    assert "10 seconds left" in table.last
    assert_ends_after(table, 10)
    assert [each.labels for each in table.shown()[-3:]] == [[], [], ["Join", "Leave", "Start"]]
    assert veto.deleted


@pytest.mark.parametrize(
    ("place", "word", "winners"),
    [
        (1, "apple", "@Bob and @Dan"),
        (1, "plum", "@Ann, @Cat and @Eve"),
        (0, "plum", "@Bob and @Dan"),
        (2, "pear", "@Ann, @Cat and @Eve"),
    ],
    ids=["a rival", "a rival, wrongly", "the guesser", "one of the guessed"],
)
def test_a_word_guess_overrides_the_team_guess(parlor, table, veto, place, word, winners):
    parlor.advance(44.9)
    table.people[place].say(f"!gw {word}")
    assert f"Winners: {winners}" in table.result
    assert "team is @Ann, @Cat and @Eve, which would have been right." in table.result
    parlor.advance(60)
    assert len(table.results) == 1


def test_an_overridden_wrong_team_guess_is_shown_as_such(table, ann):
    table.play()
    ann.say("!gt bob")
    ann.say("!gw pear")
    assert "which would have been wrong." in table.result


def test_a_word_guess_after_the_deadline_is_too_late_even_if_the_bot_lags(parlor, table, veto, bob):
    with parlor.busy():
        parlor.advance(45.5)
        bob.say("!gw apple")
    assert "Winners: @Ann, @Cat and @Eve" in table.result
    assert "No round is being played" in table.last


def test_a_word_guess_before_the_deadline_counts_even_if_the_bot_lags(parlor, table, veto, bob):
    parlor.advance(44.5)
    with parlor.busy():
        bob.say("!gw apple")
        parlor.advance(5)
    assert "Winners: @Bob and @Dan" in table.result


def test_no_second_team_guess_is_taken_and_refusals_leave_the_clock(parlor, table, veto, bob):
    parlor.advance(20)
    assert "guessed already" in bob.say("!gt dan").answer
    assert "guessed already" in bob.click(table.find("Guess team"), "Guess team").text
    bob.say("!gw pear")
    assert_ends_after(table, 25)


def test_a_short_veto_has_no_warning(parlor, table, ann):
    table.play(5, "!vd 10")
    ann.say("!gt cat eve")
    assert_ends_after(table, 10)
    assert not any("seconds left" in each.text for each in table.channel.messages)


def test_a_pause_stops_the_clock_and_all_guesses(parlor, table, veto, bob):
    parlor.advance(15)
    [notice] = bob.say("!pause").answers
    assert "stopped, with 30 seconds left" in veto.text
    assert "paused already" in bob.say("!pause").answer
    parlor.advance(300)
    assert "paused" in bob.say("!gw apple").answer
    assert "Paused." in bob.say("!st").answer
    bob.click(notice, "Unpause")
    assert notice.deleted
    assert ends_in(parlor, 30) in veto.text
    assert "isn't paused" in bob.say("!unpause").answer
    parlor.advance(20)
    assert "10 seconds left" in table.last
    assert_ends_after(table, 10)


def test_a_pause_lapses_after_ten_minutes(parlor, table, veto, bob):
    parlor.advance(40)
    bob.slash("/shibboleth pause")
    parlor.advance(599)
    assert "paused the round" in table.last
    parlor.advance(1)
    assert "lapsed" in table.last
    assert_ends_after(table, 5)


def test_a_pause_before_the_veto_holds_team_guesses_too(table, ann):
    table.play()
    ann.say("!pause")
    assert "paused" in ann.say("!gt cat").answer
    assert "is apple" in ann.slash("/shibboleth word").text
    assert "Play on!" in ann.slash("/shibboleth unpause").text
    assert "Veto!" in ann.say("!gt cat").answer


@pytest.mark.parametrize("crash", [False, True])
def test_a_restart_resumes_the_veto_with_the_time_that_was_left(parlor, table, veto, crash):
    parlor.advance(20)
    parlor.restart(downtime=3 * 3600, crash=crash)
    assert ends_in(parlor, 25) in veto.text
    assert_ends_after(table, 25)


def test_a_restart_in_a_paused_veto_keeps_the_time_too(parlor, table, veto, bob):
    parlor.advance(20)
    bob.say("!pause")
    parlor.restart(downtime=60)
    assert "stopped, with 25 seconds left" in veto.text
    parlor.restart(downtime=3 * 3600)
    assert "lapsed" in table.last
    assert_ends_after(table, 25)


def test_a_veto_message_that_was_lost_is_posted_again(parlor, table, veto):
    parlor.owner.delete(veto)
    parlor.restart()
    assert "Veto!" in table.last


@pytest.mark.parametrize("command", ["pause", "unpause", "abandon"])
def test_onlookers_and_the_queue_cannot_interfere(parlor, table, fay, gus, command):
    table.play()
    gus.say("!j")
    for person in (fay, gus):
        assert "Only this round's players and managers" in person.say(f"!{command}").answer
    assert "Only" not in parlor.owner.say(f"!{command}").answer


def test_each_player_has_one_pause_so_a_veto_cannot_be_stalled(parlor, table, veto, ann, bob, dan):
    for loser in (bob, dan):
        assert "paused the round" in loser.say("!pause").answer
        ann.say("!unpause")
        assert "You've had your one pause this round" in loser.say("!pause").answer
    for _ in range(2):
        assert "paused the round" in parlor.owner.say("!pause").answer
        ann.say("!unpause")
    assert_ends_after(table, 45)
    table.take_break()
    ann.say("!s")
    assert "paused the round" in bob.say("!pause").answer


def test_in_a_veto_a_manager_abandons_alone(parlor, table, veto):
    parlor.owner.say("!a")
    parlor.advance(60)
    [result] = table.results
    assert "@Olive abandoned it" in result.text
