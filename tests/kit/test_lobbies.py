"""The kit's lobby, in a shared match and in a held channel."""

import pytest

from kit.race import RaceSeat, gather, is_tidy, race, showing
from parlorbot import Button, GameError, Refused


@pytest.fixture
def scene(open_parlor, shared):
    parlor, ann, bob, cat = gather(open_parlor, race(shared=shared, lobby={"most": 3}))
    return parlor, ann, bob, cat, ann.slash("/race open").message


def test_it_gets_on_with_the_host(check_game, shared):
    check_game(race(shared=shared))


def test_players_join_and_the_host_starts(scene):
    parlor, ann, bob, _, card = scene
    assert card.text == (
        "Race · 1 of 3 players\n👑 @Ann\nTap Join to play. It needs 1 more player.\n"
        f"This lobby closes <t:{parlor.now + 600:.0f}:R>."
    )
    assert ann.click(card, "Start").text == "It needs 1 more player. Ask a friend to tap Join."
    bob.click(card, "Join")
    assert "👑 @Ann, @Bob\nTap Join to play. @Ann, tap Start when you're ready." in card.text
    assert bob.click(card, "Join").text == "You're in already."
    refusal = bob.click(card, "Start")
    assert (refusal.text, refusal.private) == ("@Ann is the host, so ask them to tap Start.", True)
    ann.click(card, "Start")
    [board] = showing(parlor, "Step")
    assert card.deleted
    assert board.text.startswith("@Ann 0 · @Bob 0")


def test_a_manager_may_start_for_a_host_who_is_away(scene):
    parlor, _, bob, _, card = scene
    bob.click(card, "Join")
    parlor.owner.click(card, "Start")
    assert showing(parlor, "Step")


def test_the_last_seat_goes_to_the_quicker_of_two(scene):
    parlor, _, bob, cat, card = scene
    dan = parlor.member("Dan")
    bob.click(card, "Join")
    with parlor.at_once():
        cat.click(card, "Join")
        slower = dan.click(card, "Join")
    assert slower.text == "That lobby is full. You can join the next one."
    assert "@Cat\nIt's full." in card.text
    assert card.controls[0]["disabled"]


def test_a_click_just_after_the_start_changes_nothing(scene):
    parlor, ann, bob, cat, card = scene
    bob.click(card, "Join")
    with parlor.at_once():
        ann.click(card, "Start")
        late = [cat.click(card, "Join"), bob.click(card, "Leave"), ann.click(card, "Start")]
    assert {each.text for each in late} == {"That lobby has closed. You can join the next one."}
    assert [it.text.splitlines()[0] for it in showing(parlor, "Step")] == ["@Ann 0 · @Bob 0"]


def test_the_host_hands_over_and_the_last_to_leave_closes_it(scene):
    parlor, ann, bob, cat, card = scene
    assert cat.click(card, "Leave").text == "You aren't in this lobby. Tap Join to play."
    for player, label in [(bob, "Join"), (ann, "Leave"), (ann, "Join")]:
        player.click(card, label)
    assert "👑 @Bob, @Ann" in card.text
    ann.click(card, "Leave")
    bob.click(card, "Leave")
    assert (card.text, card.labels) == ("Everyone left, so this Race lobby is closed.", [])
    assert is_tidy(parlor)


def test_it_lapses_only_when_idle_also_across_a_crash(scene):
    parlor, _, bob, _, card = scene
    parlor.advance(599)
    bob.click(card, "Join")
    parlor.restart(downtime=599, crash=True)
    assert "@Ann, @Bob" in card.text
    parlor.advance(1)
    assert card.text == "Nobody started this Race lobby, so it has closed. Open another to play."
    assert is_tidy(parlor)
    assert "👑 @Bob\n" in bob.slash("/race open").text


def test_a_deleted_card_comes_back_even_if_the_bot_was_away(scene):
    parlor, _, bob, _, card = scene
    parlor.owner.delete(card)
    parlor.advance(2)
    with parlor.stopped():
        parlor.owner.delete(*showing(parlor, "Join"))
    [card] = showing(parlor, "Join")
    bob.click(card, "Join")
    assert "@Ann, @Bob" in card.text


def test_a_forgotten_member_leaves(scene):
    parlor, ann, bob, cat, card = scene
    bob.click(card, "Join")
    parlor.forget(cat)
    parlor.forget(ann)
    assert "👑 @Bob\n" in card.text
    parlor.forget(bob)
    assert card.labels == parlor.traces_of(ann) == parlor.traces_of(bob) == []
    assert is_tidy(parlor)


def test_disabling_the_game_closes_it(scene):
    parlor, *_, card = scene
    parlor.owner.slash("/games disable", game="race")
    assert (card.text, card.labels) == ("This Race lobby was closed.", [])
    assert is_tidy(parlor)


def test_another_lobby_opens_only_beside_a_shared_one(scene, shared):
    _, ann, bob, cat, card = scene
    assert ann.slash("/race open").text.startswith("You have a lobby open here already.")
    second = bob.say("!race open").answers[0]
    if shared:
        cat.click(second, "Join")
        assert ("@Cat" in card.text, "@Cat" in second.text) == (False, True)
    else:
        assert second.text.startswith("A match is on here already.")


def test_a_game_may_add_to_the_card(open_parlor):
    def draw(ctx, seats):
        return [f"Head start: {seats[0].steps}", Button("More", "more")]

    game = race(lobby={"draw": draw})

    @game.button
    def more(ctx):
        assert game.lobby.is_open(ctx)
        RaceSeat.update(steps=1).execute()
        game.lobby.refresh(ctx)

    _, ann, *_ = gather(open_parlor, game)
    card = ann.slash("/race open").message
    ann.click(card, "More")
    assert "Head start: 1" in card.text
    assert card.rows == [["Join", "Leave", "Start"], ["More"]]


def test_a_game_may_turn_a_player_away(scene, monkeypatch):
    def add(ctx, member_id):
        raise Refused("Not today.")

    _, _, bob, _, card = scene
    monkeypatch.setattr(RaceSeat, "add", add)
    assert bob.click(card, "Join").text == "Not today."
    assert "@Bob" not in card.text


def test_impossible_limits_are_the_authors_mistake():
    with pytest.raises(GameError, match="no more than its `most`"):
        race(lobby={"fewest": 3, "most": 2})
