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
