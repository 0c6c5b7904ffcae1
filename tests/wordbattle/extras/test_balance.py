"""What docs/wordbattle-balance.md claims of the extras."""

import runpy
from pathlib import Path

import pytest

from parlorbot_wordbattle.rules.extras import EARLY_CLUES


@pytest.fixture(scope="module")
def simulation():
    return runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "wordbattle_extras.py"))


@pytest.mark.parametrize("move", ["guard", "charge"])
def test_a_player_who_never_makes_a_move_loses_for_it(simulation, move):
    assert simulation["Duel"](allowed=simulation["without"](move)).share_won() < 0.46


def test_the_specials_are_worth_about_the_same(simulation):
    specials = [("double", 0), ("shield", 0), ("clue", max(EARLY_CLUES))]
    worth = [simulation["worth_of_special"](*each, rounds=5000) for each in specials]
    assert max(worth) < 1.25 * min(worth)
