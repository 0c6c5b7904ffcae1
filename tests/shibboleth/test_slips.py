"""Commands that are sent too soon or in the wrong channel, and coming and going by thumb."""

import pytest

POINTER = "Your Shibboleth round is in #general."


@pytest.mark.parametrize("typed", ["!gt", "!gt ,", "!guessteam me and"])
def test_a_team_guess_that_names_nobody_waits_for_its_asker(table, ann, bob, typed):
    table.play(3, "!vd 0")
    [question] = bob.say(typed).answers
    assert "Guess that nobody shares your word?" in question.text
    for label in ("Yes, just me", "Cancel"):
        assert "for another player" in ann.click(question, label).text
    assert table.results == []
    bob.click(question, "Yes, just me")
    assert (question.text, question.labels) == ("@Bob confirmed the guess.", [])
    assert "Winner: @Bob" in table.result


def test_the_question_leads_to_the_menu_or_is_cancelled(table, ann):
    table.play(3)
    [question] = ann.say("!gt").answers
    assert "Choose your teammates" in ann.click(question, "Guess team").message.labels
    ann.click(question, "Cancel")
    assert (question.text, question.labels) == ("@Ann cancelled that question.", [])
    assert "Veto!" in ann.say("!gt cat").answer


def test_where_nobody_can_be_alone_a_bare_team_guess_offers_the_menu(table, ann):
    table.play(5)
    [answer] = ann.say("!gt").answers
    assert "that didn't count" in answer.text
    assert answer.labels == ["Guess team"]


def test_buttons_join_and_leave_in_mid_round(table, ann, bob, fay):
    board = table.play(3)
    fay.click(board, "Join next")
    assert table.last == "👋 @Fay will be in the next round. I'll ping you when this one ends."
    bob.click(bob.say("!status").answers[0], "Leave after this")
    assert table.last == "👋 @Bob will leave when this round ends."
    assert "To stay, tap Join next." in bob.click(board, "Leave after this").text
    ann.say("!gw pear")
    assert "Players (3): @Ann, @Cat and @Fay" in table.lobby.text


def test_leave_has_a_slash_command_beside_unjoin(table, ann, bob, cat):
    table.seat(4)
    ann.slash("/shibboleth-leave")
    bob.slash("/shibboleth unjoin")
    cat.say("!shibboleth leave")
    assert "Players (1): @Dan" in table.lobby.text


@pytest.mark.parametrize("place", ["free", "lobby", "snake"])
def test_a_command_in_another_channel_points_to_the_round(parlor, table, ann, fay, place):
    den = parlor.channel("den")
    table.play(3)
    if place == "lobby":
        fay.at(den).say("!j")
    elif place == "snake":
        parlor.enable("snake")
        parlor.owner.at(den).say("!snake add")
    for typed in ("word", "gw pear", "gw apple", "gt", "w", "p", "rn", "pause", "a", "s"):
        answer = ann.at(den).say(f"!{typed}").answer
        assert POINTER in answer, typed
        assert "apple" not in answer
    assert POINTER in ann.at(den).slash("/shibboleth word").text
    assert (table.results, len(ann.dms)) == ([], 1)


def test_a_player_of_one_round_is_pointed_to_it_from_another(parlor, table, ann):
    den = parlor.channel("den")
    table.play(3)
    for person in table.people[3:6]:
        person.at(den).say("!j")
    person.at(den).say("!s")
    for typed in ("!word", "!gw pear", "!abandon"):
        assert (
            ann.at(den).say(typed).answer == f"{POINTER} That didn't count here, so try it there."
        )


def test_other_bots_and_games_keep_their_commands(parlor, table, ann, fay, gus):
    den = parlor.channel("den")
    table.play(3)
    gus.say("!j")
    for typed in ("!word", "!w", "!pause", "!leave"):
        assert fay.at(den).say(typed).answer == gus.at(den).say(typed).answer == ""
    for typed in ("!p some song", "!word serendipity", "!wordlist"):
        assert ann.at(den).say(typed).answer == ""
    parlor.enable("shiritori")
    assert ann.at(den).say("!status").answer == fay.at(den).say("!status").answer != ""


def test_wordbattles_word_is_kept_only_from_players_and_only_in_a_free_channel(
    parlor, table, ann, fay
):
    den = parlor.channel("den")
    table.play(3)
    parlor.enable("wordbattle")
    answer = ann.at(den).say("!word").answer
    assert answer.startswith(POINTER)
    assert answer.endswith("For another game, type !wordbattle word.")
    assert "Unscramble" in fay.at(den).say("!word").answer
    assert POINTER not in ann.at(den).say("!word").answer
    assert "Unscramble" in ann.at(parlor.channel("nook")).say("!wordbattle word").answer
