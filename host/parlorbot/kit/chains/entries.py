"""An entry is a word as a server's lists and appeals store it, with its language."""

from typing import NamedTuple

ENGLISH = "en"


class Entry(NamedTuple):
    """An entry's language is None in a game that has no languages."""

    word: str
    language: str | None

    @property
    def key(self) -> str:
        """This is what the `word` column and a button hold: `gift`, or `de:gift` in German."""
        return self.word if self.language in (None, ENGLISH) else f"{self.language}:{self.word}"

    @property
    def arguments(self) -> tuple[str, ...]:
        """These are what the game's functions are called with."""
        return (self.word, self.language) if self.language else (self.word,)


def read_key(key: str, has_languages: bool) -> Entry:
    if not has_languages:
        return Entry(key, None)
    language, _, word = key.rpartition(":")
    return Entry(word, language or ENGLISH)
