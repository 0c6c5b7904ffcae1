"""These are the numbers of the extras and of turns: see docs/wordbattle-balance.md."""

from collections.abc import Collection

MOST_LINKS = 5
COMBO_STARTS_BEFORE_CLUE = 6
COMBO_GOES_ON_BEFORE_CLUE = 3

ROUNDS_PER_SPECIAL = 3
EARLY_CLUES = (4, 5)

LENGTHS_FROM_LEVEL = {1: (4, 6), 5: (5, 7), 9: (6, 8), 13: (7, 9), 17: (8, 12)}

EVEN_LEVEL_FROM_FIGHTERS = {0: 8, 3: 6, 5: 4}

LAPS = 10
"""The most turns that a side gets."""
STEAL_AT_CLUE = 4
SECONDS_TO_CHOOSE = 15
CHARGE_FACTOR = 3
RIPOSTE = 4


def streak_after(solves: int, clues_shown: int) -> int:
    """A combo's length after one more solve. A wrong guess has set it to 0 already."""
    if solves and clues_shown < COMBO_GOES_ON_BEFORE_CLUE:
        return solves + 1
    return int(clues_shown < COMBO_STARTS_BEFORE_CLUE)


def links(solves: int) -> int:
    return min(max(0, solves - 1), MOST_LINKS)


def combo_points(points: int, links: int) -> int:
    """What the links add."""
    return points * links // 10


def ranked_lengths(levels: Collection[int]) -> tuple[int, int]:
    mean = sum(levels) // len(levels)
    return LENGTHS_FROM_LEVEL[max(level for level in LENGTHS_FROM_LEVEL if level <= mean)]


def even_level(fighters: int) -> int:
    """The level whose HP and PP everyone has, with even health."""
    return min(level for least, level in EVEN_LEVEL_FROM_FIGHTERS.items() if fighters >= least)


def turn_hp(level: int) -> int:
    """Enough to outlast a first charged blow, so that a newcomer gets to play."""
    return 30 + 2 * level


def after_riposte(hp: int) -> int:
    """A riposte never knocks anyone out."""
    return max(1, hp - RIPOSTE)
