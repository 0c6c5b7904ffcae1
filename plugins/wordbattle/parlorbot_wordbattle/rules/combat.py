"""These rules give health, damage and the choice of a victim."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

HP_PER_LEVEL = 5
FULL_STRIKE = 10


@dataclass(frozen=True)
class Opponent:
    """An opponent is someone who could be struck, with what makes them a threat."""

    member: int
    solves: int
    skill: int


def max_hp(level: int) -> int:
    return HP_PER_LEVEL * level


def gain_pp(held: int, level: int) -> int:
    return min(held + 1, level)


def damage(
    value: int,
    opening: int,
    *,
    flank: bool = False,
    weapon: int = 0,
    armour: int = 0,
    bonus: int = 0,
) -> int:
    """`flank` is for a victim who is facing someone else. A `bonus` always counts in full."""
    blow = FULL_STRIKE * value // opening
    if flank:
        blow += blow // 2
    return max(1, blow + weapon - armour) + bonus


def halve(damage: int) -> int:
    return max(1, damage // 2)


def choose_victim(opponents: Sequence[Opponent], priorities: Mapping[int, int]) -> int:
    """The highest priority present, or else the greatest threat. Of equals, the first."""
    if listed := [each.member for each in opponents if each.member in priorities]:
        return max(listed, key=priorities.__getitem__)
    return max(opponents, key=lambda each: (each.solves, each.skill)).member


def retarget(priorities: Mapping[int, int], member: int, priority: int) -> dict[int, int]:
    """A member has one priority, and a priority one member."""
    kept = {other: rank for other, rank in priorities.items() if rank != priority}
    return kept | {member: priority}
