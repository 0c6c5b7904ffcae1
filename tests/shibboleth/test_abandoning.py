"""No player and no team can void a round, and no honest table is stuck in one."""

import pytest

from parlorbot_shibboleth import rules
from parlorbot_shibboleth.rules import Options


def ban(parlor, person):
    parlor.owner.slash("/referee ban", member=person, game="shibboleth")


@pytest.mark.parametrize("skew", [0, 0.5])
@pytest.mark.parametrize("players", range(2, 13))
def test_a_vote_needs_more_than_any_team_that_has_rivals(players, skew):
    needed = rules.votes_to_abandon(players, players, Options(14, 3, 45, skew))
    largest = 3 if skew and players == 4 else (players + 1) // 2
    assert largest < needed <= players


@pytest.mark.parametrize("in_veto", [False, True])
@pytest.mark.parametrize(("count", "needed"), [(3, 3), (4, 3), (5, 4), (7, 5)])
def test_the_larger_team_needs_a_rivals_vote(table, ann, bob, count, needed, in_veto):
    table.play(count)
    if in_veto:
        ann.say("!gt bob cat" if count > 6 else "!gt bob")
    for votes, voter in enumerate(table.people[:count:2], 1):
        assert f"Votes: {votes} of {needed}." in voter.say("!abandon").answer
    assert table.results == []
    card = table.find("Abandon")
    bob.click(card, "Abandon")
    assert "no result." in table.result
    assert "voted to abandon it." in table.result
    assert card.deleted


@pytest.mark.parametrize("hands", ["apple pear apple apple", "apple pear apple pear"])
def test_with_skew_on_four_players_all_have_to_agree_whatever_the_deal(table, ann, cat, dan, hands):
    table.play(4, "!skew 50%", hands=hands)
    for voter in (ann, cat, dan):
        voter.say("!a")
    assert "Votes: 3 of 4." in table.last


def test_one_player_cannot_void_a_round_even_if_nobody_answers(parlor, table, bob):
    table.play(3)
    [card] = bob.slash("/shibboleth abandon").messages
    assert not card.pinged
    assert "Your vote is in, which makes 1 of 3" in bob.click(card, "Abandon").text
    parlor.advance(180)
    assert table.last.startswith("🗳️ Too few voted to abandon the round.")
    assert (table.results, card.deleted) == ([], True)
    assert "Votes: 1 of 3" in bob.say("!a").answer


def test_an_absent_player_is_pinged_and_then_no_longer_waited_for(parlor, table, ann, bob, cat):
    table.play(3)
    ann.say("!a")
    parlor.advance(170)
    cat.click(table.find("Abandon"), "Abandon")
    assert "@Bob: still here?" in table.last
    assert table.find("Abandon").pinged == {bob.mention}
    parlor.restart(downtime=3600)
    assert f"<t:{round(parlor.now + 180)}:R>" in table.last
    parlor.advance(179)
    assert table.results == []
    parlor.advance(1)
    assert "@Ann and @Cat voted to abandon it, and nobody else answered." in table.result


@pytest.mark.parametrize("how", ["chat", "tap"])
def test_a_rival_who_plays_on_is_not_absent(parlor, table, ann, bob, cat, fay, how):
    table.play(3)
    ann.say("!a")
    [card] = cat.say("!a").answers
    assert "You aren't in this round" in fay.click(card, "Play on").text
    bob.say("it has a stem") if how == "chat" else bob.click(card, "Play on")
    assert "Without enough votes, this closes" in card.text
    parlor.advance(180)
    assert "Too few voted" in table.last
    assert table.results == []


def test_silence_in_a_pause_is_no_agreement(parlor, table, ann, cat):
    table.play(3)
    ann.say("!a")
    ann.say("!pause")
    cat.say("!a")
    parlor.advance(600 + 179)
    assert table.results == []
    parlor.advance(1)
    assert "nobody else answered" in table.result


def test_silence_in_a_long_veto_is_no_agreement(parlor, table, ann, cat):
    table.play(3, "!vd 999")
    ann.say("!gt bob")
    ann.say("!a")
    cat.say("!a")
    parlor.advance(999)
    assert "Winner: @Bob" in table.result


def test_a_vote_from_before_a_team_guess_does_not_count_after_it(table, ann, bob, cat):
    table.play(3)
    [card] = bob.say("!a").answers
    ann.say("!gt bob")
    assert card.deleted
    ann.say("!a")
    assert "Votes: 2 of 3" in cat.say("!a").answer


def test_a_vote_can_be_taken_back(table, ann, bob):
    table.play()
    ann.say("!a")
    [card] = bob.say("!a").answers
    assert "You took your vote back" in bob.click(card, "Play on").text
    assert "Votes: 1 of 4" in card.text
    ann.click(card, "Play on")
    assert card.deleted


def test_a_manager_abandons_alone(parlor, table, bob):
    table.play()
    bob.say("!a")
    bob.say("!pause")
    parlor.owner.slash("/shibboleth abandon")
    assert "no result. @Olive abandoned it.\n- apple: @Ann, @Cat and @Eve" in table.result
    parlor.advance(600)
    assert table.last == table.lobby.text


@pytest.mark.parametrize("how", ["forgotten", "banned", "leaving"])
def test_a_team_cannot_void_a_round_by_losing_a_member(parlor, table, ann, bob, cat, how):
    table.play(3)
    cat.say("!a")
    if how == "leaving":
        cat.say("!leave")
    else:
        parlor.forget(cat) if how == "forgotten" else ban(parlor, cat)
    ann.say("!a")
    assert table.results == []
    bob.say("!gw apple")
    assert "Winner: @Bob" in table.result


def test_nobody_waits_for_a_banned_players_vote(parlor, table, ann, bob, cat):
    table.play(3)
    ann.say("!a")
    cat.say("!a")
    ban(parlor, bob)
    assert "@Ann and @Cat voted to abandon it." in table.result
    assert "Players (2)" in table.lobby.text


def test_a_banned_player_can_be_named_and_wins_nothing(parlor, table, ann, cat):
    table.play(3, "!vd 0")
    ban(parlor, cat)
    ann.say("!gt cat")
    assert "Winners: @Ann and @Cat" in table.result
    assert "hasn't finished a round" in ann.slash("/shibboleth stats", member=cat).text


def test_nobody_waits_for_the_vote_of_someone_who_left_the_server(table, ann, bob, cat):
    table.seat(3)
    cat.leave()
    ann.say("!s")
    ann.click(table.find("Abandon"), "Abandon")
    assert "Votes: 1 of 2" in table.last
    bob.click(table.find("Abandon"), "Abandon")
    assert "no result" in table.result


def test_a_round_ends_when_all_its_players_have_gone(parlor, table):
    table.play(3)
    for person in table.people[:3]:
        parlor.forget(person)
    assert "All of its players have gone." in table.result
    assert table.is_free


@pytest.mark.parametrize("label", ["Show my word", "Guess word", "Guess team"])
def test_a_rival_who_is_using_the_rounds_buttons_is_not_absent(parlor, table, ann, bob, cat, label):
    board = table.play(3)
    ann.say("!a")
    assert "@Bob: still here? Unless you chat or tap Play on" in cat.say("!a").answer
    parlor.advance(170)
    assert bob.click(board, label).private
    parlor.advance(10)
    assert table.results == []
    assert table.last.startswith("🗳️ Too few voted")
