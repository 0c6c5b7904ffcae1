"""These are the rules: how a guess is marked, and how long a streak is."""

from collections import Counter
from collections.abc import Container
from datetime import date, timedelta
from enum import Enum

LETTERS, TRIES = 5, 6
DAY = timedelta(days=1)


class Mark(Enum):
    RIGHT = "Right place"
    ELSEWHERE = "Wrong place"
    ABSENT = "No match"


def mark(guess: str, answer: str) -> list[tuple[str, Mark]]:
    """Mark each letter. One that is repeated counts only as often as the answer has it."""
    pairs = list(zip(guess.upper(), answer.upper(), strict=True))
    spare = Counter(wanted for letter, wanted in pairs if letter != wanted)
    marked = []
    for letter, wanted in pairs:
        if letter == wanted:
            marked.append((letter, Mark.RIGHT))
        else:
            marked.append((letter, Mark.ELSEWHERE if spare[letter] > 0 else Mark.ABSENT))
            spare[letter] -= 1
    return marked


def streak(solved: Container[date], lost: Container[date], today: date) -> int:
    """Count the latest run of solved days. It lasts through today, unless today is lost."""
    day = today
    while day in solved or day + DAY in solved:  # a server further east is a day or two ahead
        day += DAY
    if day in lost:
        return 0
    length = 0
    while (day := day - DAY) in solved:
        length += 1
    return length
