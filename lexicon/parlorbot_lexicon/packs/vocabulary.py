"""This module sorts a dictionary's entries into words, dictionary forms and names."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from parlorbot_lexicon.packs.hunspell import Entry

_LONGEST_SYMBOL = 3


@dataclass
class Vocabulary:
    """A vocabulary is what a dictionary says of a language, in the dictionary's spelling."""

    words: set[str] = field(default_factory=set)
    headwords: set[str] = field(default_factory=set)
    """These are the dictionary forms, from which the bot's picks are taken."""
    names: set[str] = field(default_factory=set)
    """The bot picks none of these, even if it is a word too."""

    def add(self, entries: Iterable[Entry], *, capitalised: bool = False) -> None:
        """Add all but names and abbreviations. `capitalised` takes `Haus` for a word."""
        for entry in entries:
            stem = entry.stem
            if any(map(str.isupper, stem[1:] if capitalised else stem)):
                self.names.add(stem)
            elif not (entry.is_symbol and len(stem) <= _LONGEST_SYMBOL):
                self.words |= entry.forms
                if stem in entry.forms and not entry.is_taboo:
                    self.headwords.add(stem)
