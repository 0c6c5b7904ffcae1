"""Word chains share these pieces: fair rulings, a server's own words, and restoring a chain."""

from parlorbot.kit.chains.positions import TOO_LATE, Chain, Position, next_letter, quote
from parlorbot.kit.chains.shelf import Shelf
from parlorbot.kit.chains.spellings import Spelling
from parlorbot.kit.chains.umpire import Umpire
from parlorbot.kit.chains.word_lists import WordLists

__all__ = [
    "TOO_LATE",
    "Chain",
    "Position",
    "Shelf",
    "Spelling",
    "Umpire",
    "WordLists",
    "next_letter",
    "quote",
]
