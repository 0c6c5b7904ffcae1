import re

import pytest

from parlorbot_wordbattle.rules.puzzles import Guess, read_guess


def links(said):
    found = re.search(r"combo of (\d) link", said)
    return int(found[1]) if found else 0


def test_each_link_adds_a_tenth_up_to_five(arena, fight_with, ann, bob):
    fight_with(["extras combo", "rounds 7"], ann, bob)
    assert "+40 points and" in arena.solve(ann, after=69)
    assert "Ann · combo: +10%" in arena.card.text
    assert "+99 points (90, +9 for a combo of 1 link)" in arena.solve(ann, after=24)
    assert [links(arena.solve(ann)) for _ in range(5)] == [2, 3, 4, 5, 5]


def test_each_link_adds_a_damage(arena, fight_with, ann, bob):
    fight_with(["extras combo", "mode lms"], ann, bob, level=10)
    said = [arena.solve(ann) for _ in range(3)]
    assert "12 damage (10 for speed, +2 combo)" in said[-1]


@pytest.mark.parametrize(
    ("mishap", "then"),
    [
        (lambda arena, ann, bob: ann.say("wrong"), [0, 1]),
        (lambda arena, ann, bob: ann.say("gg"), [2, 3]),
        (lambda arena, ann, bob: bob.say("wrong"), [2, 3]),
        (lambda arena, ann, bob: arena.parlor.restart(crash=True), [2, 3]),
        (lambda arena, ann, bob: arena.parlor.advance(25), [0, 1]),
        (lambda arena, ann, bob: arena.parlor.advance(70), [0, 0]),
        (lambda arena, ann, bob: arena.solve(bob), [0, 1]),
        (lambda arena, ann, bob: arena.let_lapse(), [0, 1]),
    ],
)
def test_what_ends_a_combo(arena, fight_with, ann, bob, mishap, then):
    fight_with(["extras combo", "rounds 9"], ann, bob)
    arena.solve(ann)
    arena.solve(ann)
    mishap(arena, ann, bob)
    assert [links(arena.solve(ann)) for _ in range(2)] == then


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("planet +Shield", Guess("planet", special="shield")),
        ("planet+clue", Guess("planet", special="clue")),
        ("planet + clue !", Guess("planet", True, "clue")),
        ("planet ! +clue", Guess("planet", True, "clue")),
        ("no clue", None),
        ("so hard +clue", None),
    ],
)
def test_reading_a_declaration(text, guess):
    assert read_guess(text) == guess


@pytest.fixture
def duel(arena, fight_with, ann, bob):
    """Round 2 of Last Man Standing, and Ann has a special point."""
    fight_with(["extras specials", "mode lms"], ann, bob, level=20)
    assert "Solve a word first" in arena.solve(ann, ending=" +double")
    assert "Ann · 1 special point" in arena.card.text


def test_a_double_strike_works_in_the_next_round_only(arena, duel, ann):
    assert "10 damage" in arena.solve(ann, ending=" +double")
    assert "20 damage (10 for speed, +10 double strike)" in arena.solve(ann)
    assert "10 damage" in arena.solve(ann)


def test_a_shield_lasts_through_a_replay_and_a_crash(arena, duel, ann, bob, cat):
    arena.solve(ann, ending=" +shield")
    arena.solve(cat)
    arena.parlor.restart(crash=True)
    assert "Ann's shield takes all of it" in arena.solve(bob)
    assert arena.fighter(ann).hp == 100
    assert "10 damage" in arena.solve(bob)


def test_an_early_clue_is_private_and_is_not_refunded_as_gold(arena, duel, ann, bob, owner):
    arena.solve(ann, ending=" +clue")
    told = f"First letter: {arena.word[0].upper()} · Last letter: {arena.word[-1].upper()}"
    assert told in ann.dms[-1]
    seen = ann.click(arena.card, "See my early clue")
    assert (told in seen.text, seen.private, "letter" in arena.card.text) == (True, True, False)
    assert "no early clue" in bob.click(arena.card, "See my early clue").text
    owner.say("!abort")
    assert arena.gold(ann) == [50]


def test_a_miss_spends_it_and_the_next_is_three_rounds_away(arena, duel, ann):
    assert "wasted" in ann.say("wrong +double").answer
    arena.solve(ann)
    for _ in range(2):
        said = arena.solve(ann, ending=" +double")
        assert "declared in round 5" in said
        assert "10 damage" in said
    assert "Coming up" in arena.solve(ann, ending=" +double")


def test_a_button_or_a_command_readies_one_for_the_next_guess(arena, duel, ann, bob):
    assert "Solve a word first" in bob.click(arena.card, "Ready +clue").text
    ann.click(arena.card, "Ready +clue")
    assert "put away" in ann.say("!special clue").answer
    ann.slash("/wordbattle special", name="shield")
    ann.say("hmm")
    assert "Coming up for Ann: a shield" in arena.solve(ann)


def test_in_rounds_it_doubles_points_and_what_cannot_work_costs_nothing(
    arena, fight_with, ann, bob
):
    fight_with(["extras specials", "rounds 4"], ann, bob)
    arena.solve(ann)
    assert "Pick +clue or +double" in arena.solve(ann, ending=" +shield")
    arena.solve(ann, ending=" +double")
    said = arena.solve(ann, ending=" +clue")
    assert "+200 points (100, +100 for a double)" in said
    assert "this one is the last" in said


def test_chat_far_from_the_words_length_costs_no_combo_or_special(arena, fight_with, ann, bob):
    fight_with(["rounds 5", "extras combo specials"], ann, bob)
    arena.solve(ann)
    ann.say("!special clue")
    assert [ann.say(chat).answers for chat in ("nice", "hahahaha")] == [[], []]
    said = arena.solve(ann)
    assert "combo of 1 link" in said
    assert "Coming up for Ann" in said
