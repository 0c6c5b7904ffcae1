"""These rules say when each clue comes, what it tells and what it costs."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from parlorbot_lexicon import Puzzle

ROUND_SECONDS = 100
FULL_VALUE = 100


@dataclass(frozen=True)
class Clue:
    """A clue tells one thing about the word, at a set second of the round."""

    number: int
    at: int
    """Seconds into the round."""
    value: int
    """What a word of full length is worth once this clue is out."""
    about: str
    tell: Callable[[Puzzle], str]


def _origin(puzzle: Puzzle) -> str:
    if puzzle.origin:
        return f"Origin: {puzzle.origin}"
    category = puzzle.topic or puzzle.category
    if not puzzle.topic and any(stem in puzzle.word for stem in re.findall(r"\b\w{4,5}", category)):
        return "Category: I can't say, as it shares a stem with the word"
    return f"Category: {category}"


def _syllables(puzzle: Puzzle) -> str:
    if puzzle.syllables:
        return f"Syllables: {puzzle.syllables}"
    return f"Syllables: about {guess_syllables(puzzle.word)}, going by its spelling"


CLUES = (
    Clue(1, 15, 95, "part of speech", lambda puzzle: f"Part of speech: {puzzle.part_of_speech}"),
    Clue(2, 20, 90, "origin or category", _origin),
    Clue(3, 25, 85, "syllables", _syllables),
    Clue(4, 40, 70, "first letter", lambda puzzle: f"First letter: {puzzle.word[0].upper()}"),
    Clue(5, 55, 40, "last letter", lambda puzzle: f"Last letter: {puzzle.word[-1].upper()}"),
    Clue(6, 70, 15, "definition", lambda puzzle: f"Definition: {puzzle.clue}"),
)


def value(shown: int, scale: float = 1) -> int:
    """What a word is worth after `shown` clues."""
    full = CLUES[shown - 1].value if shown else FULL_VALUE
    # By way of text, since 0.6 as a float is a little less than six tenths.
    return int(full * Fraction(str(scale)))


def price(number: int, scale: float = 1) -> int:
    return value(0, scale) - value(number, scale)


def next_moment(shown: int, seconds: int = ROUND_SECONDS) -> int:
    """When the next thing happens in a round that lasts `seconds`: a clue, or the end."""
    return min(CLUES[shown].at, seconds) if shown < len(CLUES) else seconds


_VOWEL_RUN = re.compile(r"[aeiouy]+")
_SPLIT_VOWELS = re.compile(r"[^cgst]i[aou]|[^gq]u[ao]|eo(?!u?s$)|iat|[aeiouy]ing$|ism$|[ai]ier$")
_SILENT_E = re.compile(
    r"[aeiouy][^aeiouy]*(?:[^aeiouyl]|(?<=[aeiouyl])l)e(?:ly|less|ness|ment|ful)?$"
)


def guess_syllables(word: str) -> int:
    """For the words that the dictionary has no count for."""
    runs = len(_VOWEL_RUN.findall(word)) + len(_SPLIT_VOWELS.findall(word))
    return max(1, runs - bool(_SILENT_E.search(word)))
