"""This module answers questions from one pack. Each file is opened when it is first needed."""

from functools import cached_property
from pathlib import Path

from parlorbot_lexicon.packs.choices import Choices
from parlorbot_lexicon.packs.graph import Graph
from parlorbot_lexicon.packs.offence import Offence
from parlorbot_lexicon.packs.rules import RARE, PackError, read_rules
from parlorbot_lexicon.packs.spellings import Spellings

_FILES = ("words.dawg", "tiers.dawg", "picks.txt", "offensive.txt", "nouns.txt")


class Pack:
    """A pack is a folder with one language's rules and words."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.rules = read_rules(folder)

    def check_files(self) -> None:
        needed = (*_FILES, "spellings.zip") if self.rules.other_scripts else _FILES
        if missing := [name for name in needed if not (self.folder / name).is_file()]:
            lacks = f"{self.folder} has no {', '.join(missing)}"
            raise PackError(f"{lacks}. Install or build the pack again.")

    def readings(self, text: str) -> tuple[str, ...]:
        """List the words that text may stand for, commonest first. A word stands for itself."""
        word = self.rules.fold(text.strip())
        if self._words.get(word) is not None:
            return (word,)
        if self.rules.other_scripts and not self.rules.letters.issuperset(word):
            return self._spellings.readings(word)
        if not self._accented:
            return ()
        found = self._words.spelled_from(self._accented.get(letter, letter) for letter in word)
        return tuple(sorted(found, key=self._tier))

    def tier(self, text: str) -> int | None:
        return next(map(self._tier, self.readings(text)), None)

    def is_offensive(self, text: str) -> bool:
        word, readings = self.rules.fold(text.strip()), self.readings(text)
        if self._accented and not readings:
            return self._offence_without_accents.matches(self.rules.link(word))
        return any(map(self._offence.matches, {word, *readings[:1]}))

    def is_chat(self, word: str) -> bool:
        """Whether a folded word is more often exclaimed than played."""
        return word in self._chat

    def nouns(self) -> list[str]:
        return self._lines("nouns.txt")

    @cached_property
    def choices(self) -> Choices:
        return Choices(self.folder / "picks.txt", self.rules)

    def _tier(self, word: str) -> int:
        return self._tiers.get(word) or RARE

    def _lines(self, name: str) -> list[str]:
        try:
            return (self.folder / name).read_text(encoding="utf-8-sig").splitlines()
        except (OSError, UnicodeError) as error:
            path = self.folder / name
            raise PackError(f"{path} can't be read. Install or build the pack again.") from error

    @cached_property
    def _words(self) -> Graph:
        return Graph(self.folder / "words.dawg")

    @cached_property
    def _tiers(self) -> Graph:
        return Graph(self.folder / "tiers.dawg")

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(self.folder / "spellings.zip")

    @cached_property
    def _offence(self) -> Offence:
        return Offence(self._lines("offensive.txt"))

    @cached_property
    def _offence_without_accents(self) -> Offence:
        return Offence(map(self.rules.link, self._lines("offensive.txt")))

    @cached_property
    def _chat(self) -> frozenset[str]:
        built = self._lines("chat.txt") if (self.folder / "chat.txt").exists() else []
        return frozenset(map(self.rules.fold, self.rules.chat)).union(built)

    @cached_property
    def _accented(self) -> dict[str, str]:
        """For each plain letter, these are all the letters that it may stand for."""
        letters: dict[str, str] = {}
        for letter in self.rules.optional_accents:
            plain = self.rules.links[letter]
            letters[plain] = letters.get(plain, plain) + letter
        return letters
