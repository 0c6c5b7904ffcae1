"""These rules say which words are fair, how they are scrambled, and what counts as an answer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from random import Random

from parlorbot_lexicon import (
    Puzzle,
    Tier,
    anagrams,
    fold,
    is_offensive,
    is_word,
    puzzle,
    read_message,
    read_move,
)
from parlorbot_wordbattle.rules.clues import CLUES

SHORTEST, LONGEST = 4, 15
OWN_CATEGORY = "this server's own words"
_SHUFFLES = 200
_SPECIAL = re.compile(r"(?<=\S)\s{0,9}\+ ?([A-Za-z]{2,20})(?=\W*$)")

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

    @property
    def is_own(self) -> bool:
        return self.puzzle.category == OWN_CATEGORY


@dataclass(frozen=True)
class Guess:
    """A guess is a typed word, with anything that was declared with it."""

    word: str
    power: bool = False
    special: str = ""
    """What was declared with it, as in "planet +shield". It may be no special's name."""
    is_sure: bool = True
    """False if it may be only chat, as "nice 👍" may. Then it can win, but never costs."""

    def is_a_try_at(self, answer: str) -> bool:
        """Whether it was meant as an answer. "gg" never is, nor "nice" at seven letters."""
        is_near = abs(len(self.word) - len(answer)) <= 1
        is_staked = self.power or bool(self.special)
        return len(self.word) >= SHORTEST and (is_staked or (is_near and self.is_sure))


def read_guess(text: str) -> Guess | None:
    """A message of one word is a guess, also with emoji or a remark. Anything longer is chat."""
    special = ""
    if declared := _SPECIAL.search(text):
        text, special = text[: declared.start()] + text[declared.end() :], declared[1].lower()
    plain = read_move(text)
    is_sure = bool(plain and plain.isalpha())
    word = plain if is_sure else read_message(text).word
    return Guess(word, "!" in text.split(), special, is_sure) if word else None


def solves(guess: str, word: str) -> bool:
    """The word solves itself, and so does any anagram of it that is not offensive."""
    if guess == word:
        return True
    return sorted(guess) == sorted(word) and guess in anagrams(word) and not is_offensive(guess)


def holds_answer(text: str, word: str) -> bool:
    """True if chat has an answer among its words, or spells one out."""
    pieces = re.findall("[a-z]+", text.lower())
    return any(len(it) == len(word) and solves(it, word) for it in {*pieces, "".join(pieces)})


def scramble(word: str, random: Random, *, is_named: bool = False) -> Scramble | None:
    """None for a word that can't be set fairly."""
    found = puzzle(word)
    if found is None or word in _INFLECTIONS:
        return None
    return scramble_puzzle(found, random, is_named=is_named)


def scramble_puzzle(found: Puzzle, random: Random, *, is_named: bool = False) -> Scramble | None:
    """None if a clue gives an answer away, or if the letters spell something offensive.

    A word that `is_named` in a quest only has to be harmless itself. Otherwise the quest would
    stop loading whenever the dictionary learnt an obscure slur with the letters of "school".
    """
    spelt = [found.word] if is_named else [found.word, *anagrams(found.word)]
    if clues_give_away(found) or any(map(is_offensive, spelt)):
        return None
    letters = reshuffle(found.word, random)
    return Scramble(found, letters) if letters != found.word else None


def reshuffle(letters: str, random: Random, answer: str = "") -> str:
    """Put the letters in another harmless order that is no answer, if they have one."""
    orders = (each for each in _orders(letters, random) if each not in (letters, answer))
    return next(filter(_is_harmless, orders), letters)


def own_puzzle(word: str, part_of_speech: str, clue: str) -> Puzzle:
    """Make a puzzle of a word that a server has added."""
    return Puzzle(word, Tier.RARE, part_of_speech, None, OWN_CATEGORY, None, clue)


def clues_give_away(candidate: Puzzle) -> bool:
    told = fold(" ".join(clue.tell(candidate) for clue in CLUES))
    answers = set(anagrams(candidate.word))
    return candidate.word in told or not answers.isdisjoint(re.findall("[a-z]+", told))


def _is_harmless(letters: str) -> bool:
    size = len(letters)
    stretches = (letters[start:end] for start in range(size) for end in range(start + 3, size + 1))
    return not is_word(letters) and not any(map(is_offensive, stretches))


def _orders(word: str, random: Random) -> Iterator[str]:
    for _ in range(_SHUFFLES):
        yield "".join(random.sample(word, len(word)))
    if len(word) <= 5:  # a short word may have so few good orders that chance misses them
        yield from map("".join, permutations(word))
