"""These rules say which words are fair, how they are scrambled, and what counts as an answer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from random import Random

from parlorbot_lexicon import Puzzle, Tier, anagrams, is_offensive, is_word, puzzle, read_move
from parlorbot_wordbattle.rules.clues import CLUES

SHORTEST, LONGEST = 4, 15
_SHUFFLES = 200
_SPECIAL = re.compile(r"(?<=\S)\s{0,9}\+ ?([A-Za-z]{2,20})(?=[\s!]*$)")

STARTER_WORDS = """
    apple badge beach bridge brush cabin camera candle carpet castle cheese circus cloud coffee
    dragon engine falcon flower forest frog garlic ghost guitar hammer honey island jacket jungle
    kitten ladder lamp magnet mirror monkey pencil pepper piano pirate planet pocket puzzle rabbit
    rocket shadow spider tiger tunnel violin window wolf
""".split()  # noqa: SIM905
"""What practice draws on before a server's first battle."""

# The dictionary files these as headwords.
_INFLECTIONS = frozenset(
    {"algae", "bacteria", "cyanobacteria"}
    | {"eldest", "farthest", "furthest", "oftener", "sooner", "soonest"}
)


@dataclass(frozen=True)
class Wanted:
    """This describes the kind of word to draw."""

    lengths: tuple[int, int]
    tiers: tuple[Tier, ...]


@dataclass(frozen=True)
class Scramble:
    """A scramble is a puzzle with its letters shuffled."""

    puzzle: Puzzle
    letters: str


@dataclass(frozen=True)
class Guess:
    """A guess is a typed word, with anything that was declared with it."""

    word: str
    power: bool = False
    special: str = ""
    """What was declared with it, as in "planet +shield". It may be no special's name."""

    def is_a_try_at(self, answer: str) -> bool:
        """Whether it was meant as an answer. "gg" never is, nor "nice" at seven letters."""
        is_near = abs(len(self.word) - len(answer)) <= 1
        return len(self.word) >= SHORTEST and (is_near or self.power or bool(self.special))


def read_guess(text: str) -> Guess | None:
    """A message of one word is a guess. Anything longer is chat."""
    special = ""
    if declared := _SPECIAL.search(text):
        text, special = text[: declared.start()] + text[declared.end() :], declared[1].lower()
    word = read_move(text)
    return Guess(word, text.split()[-1] == "!", special) if word else None


def solves(guess: str, word: str) -> bool:
    return guess == word or (sorted(guess) == sorted(word) and guess in anagrams(word))


def scramble(word: str, random: Random) -> Scramble | None:
    """None for a word that can't be set fairly."""
    found = puzzle(word)
    if found is None or word in _INFLECTIONS or not _is_fair(found):
        return None
    letters = next(filter(_is_harmless, _orders(word, random)), None)
    return Scramble(found, letters) if letters else None


def _is_fair(candidate: Puzzle) -> bool:
    """No clue may give an answer away, and nobody may win by typing a slur."""
    answers = anagrams(candidate.word)
    told = " ".join(clue.tell(candidate) for clue in CLUES).lower()
    gives_away = candidate.word in told or set(answers) & set(re.findall("[a-z]+", told))
    return not gives_away and not any(map(is_offensive, answers))


def _is_harmless(letters: str) -> bool:
    size = len(letters)
    stretches = (letters[start:end] for start in range(size) for end in range(start + 3, size + 1))
    return not is_word(letters) and not any(map(is_offensive, stretches))


def _orders(word: str, random: Random) -> Iterator[str]:
    for _ in range(_SHUFFLES):
        yield "".join(random.sample(word, len(word)))
    if len(word) <= 5:  # a short word may have so few good orders that chance misses them
        yield from map("".join, permutations(word))
