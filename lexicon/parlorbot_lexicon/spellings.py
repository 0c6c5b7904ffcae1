"""These functions fit a word chain to a stored language, whose pack may have been removed."""

from unicodedata import east_asian_width

from parlorbot_lexicon.language import Language, get_language, languages
from parlorbot_lexicon.packs.finding import ENGLISH
from parlorbot_lexicon.words import is_offensive, is_word

__all__ = [
    "ENGLISH", "in_own_letters", "is_known", "is_rude", "losing_letters", "readings", "spelling_of",
]  # fmt: skip


def spelling_of(code: str) -> Language:
    """Get a stored language. English stands in for one whose pack has been removed since."""
    return get_language(code if _is_installed(code) else ENGLISH)


def readings(typed: str, spelling: Language) -> tuple[str, ...]:
    """List the words that a move may stand for, commonest first."""
    return (typed,) if spelling.code == ENGLISH else spelling.readings(typed) or (typed,)


def is_known(word: str, code: str) -> bool:
    return _is_installed(code) and is_word(word, code)


def is_rude(word: str, code: str) -> bool:
    """True for an offensive word, and for any that can no longer be checked."""
    return not _is_installed(code) or is_offensive(word, code)


def in_own_letters(letters: int, spelling: Language) -> int:
    """Fit a length to a language. A kana is a whole syllable, so it stands for two letters."""
    return (letters + 1) // 2 if east_asian_width(spelling.alphabet[0]) == "W" else letters


def losing_letters(spelling: Language) -> list[str]:
    return [each for each in spelling.alphabet if spelling.loses(each)]


def _is_installed(code: str) -> bool:
    return code == ENGLISH or code in languages()
