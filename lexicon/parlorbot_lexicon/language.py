"""This module lists the languages, and gives each one's rules for word chains."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from string import ascii_lowercase

from parlorbot_lexicon.moves import fold
from parlorbot_lexicon.packs.finding import ENGLISH, get_pack, installed
from parlorbot_lexicon.packs.pack import Pack
from parlorbot_lexicon.words import is_word


@dataclass(frozen=True)
class Language:
    """A language says how its words are written and linked. Get one from `get_language`."""

    code: str
    name: str
    """This is its name for itself, such as "Deutsch"."""
    english_name: str
    alphabet: str
    """These are its small letters. Every ending of a word is made of them."""
    code_page: str
    """This is the encoding in which Windows saves its plain text, such as "cp1251"."""
    credit: str
    """This names the sources of its words, in a line."""
    _pack: Pack | None = field(default=None, repr=False, compare=False)

    def is_letters(self, text: str) -> bool:
        """Whether text is all this language's letters, or is a word's spelling in kanji."""
        word = fold(text, self.code)
        if not self._pack:
            return word.isascii() and word.isalpha()
        rules = self._pack.rules
        if rules.letters.issuperset(word):
            return bool(word)
        return bool(rules.other_scripts and word.isalpha() and self.readings(word))

    def readings(self, word: str) -> tuple[str, ...]:
        """List the dictionary's words that typed text may stand for, folded, commonest first.

        A word stands only for itself. `林檎` stands for `りんご`, and `camion` for `camión`.
        """
        if self._pack:
            return self._pack.readings(word)
        return (fold(word.strip()),) if is_word(word) else ()

    def link(self, word: str) -> str:
        """Write a word for linking: it follows if `link(word).startswith(ending(previous))`."""
        return self._pack.rules.link(self._read(word)) if self._pack else fold(word)

    def ending(self, word: str, letters: int = 1) -> str:
        """Say what the next word must start with."""
        if letters < 1:
            raise ValueError(f"An ending has one letter or more, not {letters}.")
        if self._pack:
            return self._pack.rules.ending(self._read(word), letters)
        return fold(word)[-letters:]

    def loses(self, word: str) -> bool:
        """Whether playing it loses, as a Japanese word that ends in ん does."""
        return self._pack.rules.loses(self._read(word)) if self._pack else False

    def upper(self, text: str) -> str:
        """Write text in this language's capitals."""
        special = self._pack.rules.upper if self._pack else {}
        return "".join(special.get(char, char) for char in text).upper()

    def _read(self, word: str) -> str:
        """A spelling in another script links by its commonest reading."""
        is_spelled = self._pack and self._pack.rules.is_in_other_script(word)
        return next(iter(self.readings(word)), word) if is_spelled else word


_ENGLISH = Language(
    ENGLISH, "English", "English", ascii_lowercase, "cp1252", "SCOWL, WordNet and others"
)


def languages() -> Mapping[str, str]:
    """Map each language's code to its own name, with English first. No words are read."""
    packs, _ = installed()
    return {ENGLISH: _ENGLISH.name} | {code: pack.rules.name for code, pack in packs.items()}


def get_language(code: str) -> Language:
    """Get a language's rules. A code that `languages` lacks raises a ValueError that says why."""
    if code == ENGLISH:
        return _ENGLISH
    pack = get_pack(code)
    it = pack.rules
    return Language(code, it.name, it.english_name, it.alphabet, it.code_page, it.credit, pack)
