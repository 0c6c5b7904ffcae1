"""These rules fade a ranking score. Nothing is written meanwhile: it is worked out when asked.

All fading scores shrink at one rate, so their order never changes. A `weight` holds that order in
a number that is the same every day, which an index can sort.
"""

import math

FLOOR = 500
IDLE_DAYS = 14
RULE = (
    f"After {IDLE_DAYS} days without a battle, a ranking score above {FLOOR} loses 1% of the "
    "excess each day. Levels and gold stay."
)
_RATE = -math.log(0.99)
_SLACK = 1e-6  # so that an exact 99 is not rounded down from 98.999…


def day_of(now: float) -> int:
    return int(now // 86_400)


def score(last_score: int, last_day: int, today: int) -> int:
    days = today - last_day - IDLE_DAYS
    if last_score <= FLOOR or days <= 0:
        return last_score
    return FLOOR + int((last_score - FLOOR) * math.exp(-_RATE * days) + _SLACK)


def weight(last_score: int, last_day: int) -> float | None:
    """None for a score that never fades."""
    if last_score <= FLOOR:
        return None
    return math.log(last_score - FLOOR) + _RATE * (last_day + IDLE_DAYS)


def weight_to_beat(rival_score: int, today: int) -> float:
    """The least weight with which a fading score is above the rival's today."""
    if rival_score < FLOOR:
        return 0
    return math.log(rival_score + 1 - FLOOR - _SLACK) + _RATE * today
