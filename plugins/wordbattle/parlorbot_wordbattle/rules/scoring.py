"""These rules give points, gold, the handicap and skill."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

T = TypeVar("T")

HANDICAP_AFTER = 4
"""Rounds that a set of players must have had together before the handicap applies."""
LEAST_FACTOR = Fraction(1, 10)
MOST_UNSOLVED = 3

GOLD_FOR_FIGHTING = 5
WINNERS_GOLD_PER_ROUND = 10


def handicap(wins: int, rounds: int, players: int) -> Fraction:
    """The factor for a solver who won `wins` of the earlier `rounds` among these same players."""
    if rounds < HANDICAP_AFTER:
        return Fraction(1)
    share, fair_share = Fraction(wins, rounds), Fraction(1, players)
    if share > fair_share:
        return max(LEAST_FACTOR, (1 - share) / (1 - fair_share))
    return 2 - share * players


def points(value: int, factor: Fraction) -> int:
    return int(value * factor)


def gold_for(points: int) -> int:
    return points // 4


def prizes(rounds: int, winning_sides: Sequence[Sequence[T]]) -> dict[T, int]:
    """The winner's gold, split between the sides that share the win and then within each."""
    purse = WINNERS_GOLD_PER_ROUND * rounds
    return {
        member: purse // (len(winning_sides) * len(side))
        for side in winning_sides
        for member in side
    }


def leaders(tallies: Mapping[T, tuple[int, int]]) -> list[T]:
    """The sides with the most rounds won and, among those, the most points."""
    best = max(tallies.values())
    return [side for side, tally in tallies.items() if tally == best]


def edge(won: bool, players: int) -> int:
    """What one solved round adds to a player's running total for `skill`."""
    return players - 1 if won else -1


def skill(edges: int, rounds: int) -> int:
    """How far above their fair share of rounds a player wins, in percent.

    For battles of size n the rule is (wins/rounds - 1/n) / (1/n). Weighted by those rounds it
    is n * wins - rounds, which is a sum of `edge`s, so one total serves for every size.
    """
    return 100 * edges // rounds if rounds else 0
