"""These rules say how sparring partners play, and what a battle with one pays."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from parlorbot_wordbattle.rules import clues

RATE = Fraction(1, 2)
"""Sparring pays this share of a battle's points and gold."""
POINTS_A_DAY = 800
GOLD_A_DAY = 300

# At a speed of 1 and with no clue, a word of this length takes this long to see.
_THINKING_SECONDS = {4: 10, 5: 20, 6: 40, 7: 80, 8: 140}
_SECONDS_PER_FURTHER_LETTER = 60
_BOOST_BY_CLUES = (1, 1.1, 1.15, 1.25, 2, 3, 20)


@dataclass(frozen=True)
class Partner:
    """A partner is a fighter that the bot plays."""

    id: int
    """This is stored where a member's id would be. No member's is negative."""
    name: str
    strength: str
    speed: float
    class_name: str
    from_level: int
    """Players of this level and up get this partner, unless they choose."""


PARTNERS = {
    each.id: each
    for each in (
        Partner(-1, "Doodle", "easy", 0.25, "Knight", 1),
        Partner(-2, "Inky", "medium", 0.6, "Rogue", 4),
        Partner(-3, "Quill", "hard", 1.2, "Archer", 8),
        Partner(-4, "Rex", "fierce", 2.5, "Barbarian", 14),
    )
}


def named(text: str) -> Partner | None:
    """Find a partner by name or strength."""
    wanted = text.casefold().strip("🤖@ .,!")
    return next((it for it in PARTNERS.values() if wanted in (it.name.lower(), it.strength)), None)


def solving_seconds(speed: float, length: int, random: Random) -> float | None:
    """Draw the time of a solve, or None for a miss. As with people, clues bring many solves."""
    usual = _THINKING_SECONDS.get(length) or 140 + _SECONDS_PER_FURTHER_LETTER * (length - 8)
    work = random.gammavariate(2, 0.5) * usual / speed
    typing, now = 2 + 0.3 * length, 0.0
    for shown, boost in enumerate(_BOOST_BY_CLUES):
        until = clues.next_moment(shown)
        if work <= (until - now) * boost:
            seconds = now + work / boost + typing
            return seconds if seconds < clues.ROUND_SECONDS - 1 else None
        work, now = work - (until - now) * boost, until
    return None


def choose_move(moves: list[str], victim_hp: int, victim_is_charged: bool, random: Random) -> str:
    """Choose a turn's move: finish off, guard against a charge, and now and then charge."""
    if victim_hp <= 10 or "charge" not in moves:
        return "attack"
    if victim_is_charged and "guard" in moves:
        return "guard"
    return "charge" if random.random() < 0.35 else "attack"
