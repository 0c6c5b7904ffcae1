"""What docs/wordbattle-balance.md claims, on a smaller run of the same simulation."""

import runpy
from pathlib import Path

import pytest

from parlorbot_wordbattle.rules.gear import ITEMS


@pytest.fixture(scope="module")
def simulation():
    return runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "wordbattle_balance.py"))


def test_an_evening_buys_anyone_the_first_grade_and_nobody_the_third(simulation):
    earned = [run[0][0] for runs in simulation["careers"](10, 1).values() for run in runs]
    assert ITEMS["W1"].price + ITEMS["A1"].price <= min(earned)
    assert max(earned) < ITEMS["W3"].price


def test_the_handicap_narrows_the_gap_between_strong_and_weak(simulation):
    def gaps(handicap):
        strong, weak = simulation["duel"](5, handicap)
        return strong[0] / weak[0], strong[1] / weak[1]

    (points, gold), (fair_points, fair_gold) = gaps(False), gaps(True)
    assert points > 3
    assert fair_points < 1.25
    assert 1 < fair_gold < gold * 0.6


@pytest.fixture(scope="module")
def alone():
    return runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "wordbattle_alone.py"))


def test_a_lone_newcomer_reaches_level_two_and_a_clue_within_15_minutes(alone):
    assert max(alone["minutes_to_level_two_and_a_clue"](speed=1, runs=50)) <= 15


@pytest.mark.parametrize("speed", [0.5, 2])
def test_an_hour_of_farming_partners_pays_less_than_half_of_fighting_people(alone, speed):
    farmed, fought = (alone[way](speed, 3600, runs=10) for way in ("farmed", "fought"))
    assert all(little < more / 2 for little, more in zip(farmed, fought, strict=True))


def test_an_even_health_duel_lasts_4_to_10_words(alone):
    assert set(alone["even_duel_lengths"]([1, 1], power=True, runs=200)) <= set(range(4, 11))
