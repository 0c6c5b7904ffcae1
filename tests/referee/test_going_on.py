"""A running game goes on without a banned member, and nobody can bring them back in."""

from importlib import import_module

import pytest
from docs.generate import ROOT

from kit.race import RaceSeat, gather, is_tidy, race, showing
from released.v1.parlorbot_relay import game as relay
from support.toys import start


def ban(parlor, person):
    assert "is banned" in parlor.owner.slash("/referee ban", member=person).text


@pytest.fixture
def example(open_parlor, monkeypatch):
    def open_example(name, **settings):
        monkeypatch.syspath_prepend(ROOT / "examples" / name)
        parlor = start(open_parlor, import_module(f"parlorbot_{name}").game, **settings)
        return parlor, parlor.member("Ann"), parlor.member("Bob")

    return open_example


def test_a_version_1_game_is_covered_unchanged(open_parlor):
    parlor = start(open_parlor, relay)
    ann, bob = parlor.member("Ann"), parlor.member("Bob")
    ann.say("!relay")
    [card] = [each for each in parlor.general.messages if each.pinned]
    bob.click(card, "Join")
    parlor.owner.slash("/referee ban", member=bob, game="relay", duration="1h")
    assert parlor.general.bot_said[-1] == "A runner has gone."
    assert (ann.say("apple").reactions, bob.say("pear").reactions) == (["🥖"], [])
    bob.say("cheer 2 Ann")
    for used in (
        bob.click(card, "Join"),
        bob.click(card, "Cry", "Hup!"),
        bob.slash("/cheer", times=1, names="Ann"),
    ):
        assert "You are banned from Relay" in used.text
    parlor.advance(60)
    assert (parlor.general.bot_said[-1], ann.dms) == ("Time! Ann wins after 1 laps.", [])


@pytest.mark.parametrize("shared", [True, False])
def test_a_lobby_passes_to_its_next_player(open_parlor, shared):
    parlor, ann, bob, cat = gather(open_parlor, race(shared=shared))
    card = ann.slash("/race open").message
    bob.click(card, "Join")
    ban(parlor, ann)
    assert ("👑 @Bob" in card.text, "@Ann" in card.text) == (True, False)
    assert "You are banned" in ann.click(card, "Join").text
    cat.click(card, "Join")
    bob.click(card, "Start")
    assert "@Bob, your turn" in showing(parlor, "Step")[0].text


@pytest.mark.parametrize("shared", [True, False])
def test_a_challenge_is_called_off_and_cannot_be_made_again(open_parlor, shared):
    parlor, ann, bob, _ = gather(open_parlor, race(shared=shared))
    card = ann.slash("/race challenge", member=bob).message
    ban(parlor, bob)
    assert card.text == "This challenge to Race was called off."
    again = ann.slash("/race challenge", member=bob)
    assert (again.text, again.private) == (
        "@Bob is banned from this game, so they can't play.",
        True,
    )
    assert is_tidy(parlor)


def test_turns_pass_a_banned_player_by_and_the_last_one_wins(open_parlor):
    parlor, ann, bob, cat = gather(open_parlor, race())
    lobby = ann.slash("/race open").message
    for each, label in [(bob, "Join"), (cat, "Join"), (ann, "Start")]:
        each.click(lobby, label)
    [card] = showing(parlor, "Step")
    for _ in range(2):
        ban(parlor, ann)
        assert ("@Ann out" in card.text, "@Bob, your turn" in card.text) == (True, True)
    ban(parlor, cat)
    assert ("@Bob wins!" in card.text, RaceSeat.select().count()) == (True, 0)


def test_a_ban_from_another_game_leaves_a_match_alone(open_parlor):
    parlor = start(open_parlor, race(), relay)
    ann = parlor.member("Ann")
    card = ann.slash("/race open").message
    parlor.owner.slash("/referee ban", member=ann, game="relay")
    assert "👑 @Ann" in card.text


def test_snake_keeps_the_chain_and_the_banned_members_score(snake, ann, bob):
    ann.say("apple")
    bob.say("egg")
    before = ann.slash("/snake stats", member=bob).text
    ban(snake, bob)
    assert ann.slash("/snake stats", member=bob).text == before
    assert ann.say("goat").reactions == ["🐍"]


def test_a_shibboleth_round_goes_on_until_the_others_vote(parlor, ann, bob, cat, mod):
    parlor.enable("shibboleth")
    playing = parlor.role("Playing Shibboleth")
    for each in (ann, bob, cat, mod):
        each.say("!join")
    ann.say("!start")
    ban(parlor, bob)
    assert any("@Bob is out of the game." in each for each in parlor.general.bot_said)
    assert playing not in bob.member.roles
    for each in (ann, cat, mod):
        each.say("!abandon")
    parlor.advance(15)
    assert "Round 2" in ann.say("!start").answer
    assert (len(ann.dms), len(bob.dms)) == (2, 1)


def test_a_manager_cannot_seat_them_in_shibboleth(parlor, bob, mod):
    parlor.enable("shibboleth")
    ban(parlor, bob)
    assert "banned" in parlor.owner.say(f"!join {bob.mention}").answer
    assert "Bob" not in parlor.owner.say("!join").answer


def test_a_shibboleth_veto_runs_to_its_end(parlor, ann, bob, cat, mod):
    parlor.enable("shibboleth")
    for each in (ann, bob, cat, mod):
        each.say("!join")
    ann.say("!start")
    assert "Veto!" in ann.say("!guessteam Ann Bob").answer
    ban(parlor, ann)
    parlor.advance(46)
    assert any("🏁 Round 1 is over." in each for each in parlor.general.bot_said)
    assert "@Ann" not in parlor.general.bot_said[-1]


def test_four_in_a_row_is_won_by_the_other_player(example):
    parlor, ann, bob = example("fourrow")
    bob.click(ann.slash("/fourrow challenge", member=bob).message, "Accept")
    board = parlor.general.messages[-1]
    ban(parlor, bob)
    assert "@Ann wins!" in board.text
    assert "is banned from this game" in ann.slash("/fourrow challenge", member=bob).text


def test_trivia_stops_waiting_for_them(example, monkeypatch):
    parlor, ann, bob = example("trivia", games={"trivia": {"url": "http://127.0.0.1/unused"}})
    quiz = import_module("parlorbot_trivia.quiz")
    lobby = import_module("parlorbot_trivia").lobby
    monkeypatch.setattr(lobby, "_on_start", lambda ctx: quiz.begin(ctx, [("?", "True", ["False"])]))
    card = ann.slash("/trivia start").message
    bob.click(card, "Join")
    ann.click(card, "Start")
    ann.click(parlor.general.messages[-1], "A")
    ban(parlor, bob)
    assert parlor.general.bot_said[-1] == "🏆 @Ann wins!\n@Ann · 1 point"


def test_lowball_takes_no_pick_from_them(example):
    parlor, ann, bob = example("lowball")
    card = bob.slash("/lowball start").message
    ban(parlor, bob)
    bob.click(card, "Pick a number", "1")
    ann.click(card, "Pick a number", "2")
    parlor.advance(31)
    assert "@Ann wins!" in parlor.general.bot_said[-1]


def test_daily_takes_no_form_from_them(example):
    parlor, _, bob = example("daily")
    opened = bob.slash("/daily guess")
    ban(parlor, bob)
    assert "You are banned" in bob.submit(opened, "apple").text
