"""These functions fit the game to a language's way of writing."""

from string import ascii_lowercase
from unicodedata import east_asian_width

from parlorbot_lexicon import Language, get_language, is_offensive, is_word, languages, read_message

ENGLISH = "en"
_OTHER_SCRIPT = "?"
ANY_ENDING = ascii_lowercase + _OTHER_SCRIPT
"""These are the endings that `read_ignored` can give."""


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


def read_ignored(text: str) -> str | None:
    """Read a banned member's message, whose language the referee doesn't say."""
    is_foreign_word = len(text.split()) == 1 and any(map(str.isalpha, text)) and not text.isascii()
    return read_message(text).word or (_OTHER_SCRIPT if is_foreign_word else None)


def _is_installed(code: str) -> bool:
    return code == ENGLISH or code in languages()
