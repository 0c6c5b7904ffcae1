"""This package has words for word games: offline, instant, and with no knowledge of the host.

Nothing is opened until a function here needs it. The data's sources are in data/NOTICE,
and each language pack has a NOTICE of its own.
"""

from parlorbot_lexicon.language import Language, get_language, languages
from parlorbot_lexicon.messages import Reading, read_message
from parlorbot_lexicon.moves import fold, read_move, shorten, within_grace
from parlorbot_lexicon.picks import Puzzle, count_words, nouns, puzzle, random_puzzles, random_words
from parlorbot_lexicon.supply import has_run_out
from parlorbot_lexicon.words import Definition, Tier, anagrams, define, is_offensive, is_word, tier

__all__ = [
    "Definition",
    "Language",
    "Puzzle",
    "Reading",
    "Tier",
    "anagrams",
    "count_words",
    "define",
    "fold",
    "get_language",
    "has_run_out",
    "is_offensive",
    "is_word",
    "languages",
    "nouns",
    "puzzle",
    "random_puzzles",
    "random_words",
    "read_message",
    "read_move",
    "shorten",
    "tier",
    "within_grace",
]
