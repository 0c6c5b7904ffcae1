"""The pure rules."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlorbot_wordbattle.rules import clues, combat, gear, levels, scoring
from parlorbot_wordbattle.rules.combat import Opponent
from parlorbot_wordbattle.rules.puzzles import Guess, read_guess, solves
from parlorbot_wordbattle.settings import WordbattleSettings
from parlorbot_wordbattle.wording import bar


@pytest.mark.parametrize(
    ("word", "values", "prices"),
    [
        ("planet", [100, 95, 90, 85, 70, 40, 15], [5, 10, 15, 30, 60, 85]),
        ("plane", [80, 76, 72, 68, 56, 32, 12], [4, 8, 12, 24, 48, 68]),
        ("plan", [60, 57, 54, 51, 42, 24, 9], [3, 6, 9, 18, 36, 51]),
    ],
)
def test_values_and_prices_by_length(word, values, prices):
    scale = WordbattleSettings().scale(word)
    assert [clues.value(shown, scale) for shown in range(7)] == values
    assert [clues.price(number, scale) for number in range(1, 7)] == prices


def test_no_scale_loses_a_point_to_floating_point():
    for percent in range(10, 101):
        assert clues.value(0, percent / 100) == percent
        assert clues.value(4, percent / 100) == 70 * percent // 100


def test_the_clock_of_a_round_and_of_a_shorter_one():
    assert [clues.next_moment(shown) for shown in range(7)] == [15, 20, 25, 40, 55, 70, 100]
    assert [clues.next_moment(shown, 22) for shown in range(3)] == [15, 20, 22]


@pytest.mark.parametrize(
    ("value", "opening", "more", "dealt"),
    [
        (100, 100, {}, 10),
        (60, 60, {}, 10),
        (95, 100, {}, 9),
        (15, 100, {}, 1),
        (100, 100, {"flank": True}, 15),
        (95, 100, {"flank": True}, 13),
        (100, 100, {"flank": True, "weapon": 4, "armour": 1}, 18),
        (40, 100, {"armour": 7}, 1),
        (40, 100, {"armour": 7, "bonus": 3}, 4),
    ],
)
def test_damage(value, opening, more, dealt):
    assert combat.damage(value, opening, **more) == dealt


def test_a_level_3_player_has_15_hp_and_at_most_3_pp():
    assert combat.max_hp(3) == 15
    assert [combat.gain_pp(held, 3) for held in range(4)] == [1, 2, 3, 3]


def test_victims_go_by_priority_then_solves_then_skill():
    present = [Opponent(1, 0, 90), Opponent(2, 2, -5), Opponent(3, 2, 10)]
    assert combat.choose_victim(present, {}) == 3
    assert combat.choose_victim(present, {1: -7}) == 1
    assert combat.choose_victim(present, {1: 1, 2: 5, 9: 100}) == 2


@pytest.mark.parametrize(
    ("wins", "rounds", "players", "factor"),
    [
        (3, 3, 2, 1),
        (0, 3, 2, 1),
        (2, 4, 2, 1),
        (3, 4, 2, Fraction(1, 2)),
        (4, 4, 2, Fraction(1, 10)),
        (1, 4, 2, Fraction(3, 2)),
        (0, 4, 2, 2),
        (2, 6, 3, 1),
        (4, 6, 3, Fraction(1, 2)),
        (1, 6, 3, Fraction(3, 2)),
    ],
)
def test_handicap(wins, rounds, players, factor):
    assert scoring.handicap(wins, rounds, players) == factor


def test_winning_half_of_ones_two_player_rounds_is_skill_0():
    assert scoring.skill(5 * scoring.edge(True, 2) + 5 * scoring.edge(False, 2), 10) == 0
    assert scoring.skill(0, 0) == 0


@given(st.lists(st.tuples(st.booleans(), st.integers(2, 6)), min_size=1))
def test_the_running_total_gives_the_skill_of_the_long_formula(rounds):
    weighted = 0
    for size in {size for _, size in rounds}:
        results = [won for won, n in rounds if n == size]
        share, fair = Fraction(sum(results), len(results)), Fraction(1, size)
        weighted += (share - fair) / fair * len(results)
    edges = sum(scoring.edge(*each) for each in rounds)
    assert scoring.skill(edges, len(rounds)) == 100 * weighted // len(rounds)


def test_prizes_are_split_by_side_and_then_by_member():
    assert scoring.prizes(5, [["a", "b", "c"]]) == {"a": 16, "b": 16, "c": 16}
    assert scoring.prizes(3, [["a"], ["b", "c"]]) == {"a": 15, "b": 7, "c": 7}


def test_levels_and_titles():
    points = (0, 199, 200, 400, 3_749, 3_750, 99_999, 100_000, 10**9)
    assert [levels.level(each) for each in points] == [1, 1, 2, 3, 6, 7, 20, 21, 21]
    assert [len(ladder) for ladder in levels.TITLES.values()] == [21] * 6
    assert len({title for ladder in levels.TITLES.values() for title in ladder}) == 21 * 6


@pytest.mark.parametrize("letter", "WA")
def test_each_grade_of_gear_is_dearer_and_stronger(letter):
    ladder = [gear.ITEMS[f"{letter}{grade}"] for grade in range(1, 6)]
    for figures in ([each.price for each in ladder], [each.strength for each in ladder]):
        assert figures == sorted(set(figures))


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("PLANET", Guess("planet")),
        ("planet!", Guess("planet")),
        (" **Planet** ", Guess("planet")),
        ("planet !", Guess("planet", power=True)),
        ("planet\u00a0! ", Guess("planet", power=True)),
        ("is it planet", None),
        ("well done !", None),
        ("!", None),
        ("", None),
    ],
)
def test_reading_a_guess(text, guess):
    assert read_guess(text) == guess


def test_any_ordinary_anagram_solves_but_no_name_or_jumble():
    assert solves("silent", "listen")
    assert not solves("nestil", "listen")
    assert not solves("listens", "listen")
    assert not solves("brian", "brain")


def test_a_bar_is_empty_or_full_only_at_the_ends():
    assert [bar(have, 105).count("█") for have in (0, 1, 53, 104, 105)] == [0, 1, 5, 9, 10]
