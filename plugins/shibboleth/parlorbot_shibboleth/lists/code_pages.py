"""These functions read a file that is not Unicode, and so doesn't say how it was saved."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from parlorbot import Attachment, Refused
from parlorbot_lexicon import fold, get_language, is_word, languages
from parlorbot_shibboleth.lists.entries import LONGEST_WORD

WORDS_JUDGED = 40
ENOUGH_KNOWN = 0.25
"""A dictionary must know over this share of the words, to vouch for a reading."""

_PIECE = re.compile(r"[^\x00-@\[-`{-\x7f“”‘’«»„–—•…、，\s]+")


@dataclass(frozen=True)
class ListText:
    """This is a file's text, with the language that it was read in."""

    text: str
    language: str
    is_unicode: bool


def read(file: Attachment, language: str) -> ListText:
    """Read in the language's code page, unless the words are plainly another language's.

    A list often comes before the setting does, and `кот` in cp1251 is `êîò` to English.
    """
    with suppress(Refused):
        return ListText(file.text("ascii"), language, is_unicode=True)
    if _share_known(file, language, is_word) <= 0.5:
        language = _likeliest(file, language)
    return ListText(file.text(_code_page(language)), language, is_unicode=False)


def at_risk(text: str) -> list[str]:
    """List the first words that another code page could spell otherwise."""
    pieces = (found[0] for found in _PIECE.finditer(text))
    first = islice((each for each in pieces if not each.isascii()), WORDS_JUDGED)
    return list(dict.fromkeys(each[:LONGEST_WORD] for each in first))


def _likeliest(file: Attachment, language: str) -> str:
    own = _code_page(language)
    shares = {language: max(ENOUGH_KNOWN, _share_known(file, language, is_word))}
    # The first wins a tie, so those with the same code page go first.
    for each in sorted(languages(), key=lambda each: _code_page(each) != own):
        shares.setdefault(each, _share_known(file, each, _is_native))
    best = max(shares, key=shares.__getitem__)
    return language if _code_page(best) == own else best


def _share_known(file: Attachment, language: str, is_known: Callable[[str, str], bool]) -> float:
    try:
        words = at_risk(file.text(_code_page(language)))
    except Refused:
        return 0
    return sum(is_known(each, language) for each in words) / len(words) if words else 1


def _is_native(word: str, language: str) -> bool:
    """A dictionary overlooks foreign accents, so only its own letters are evidence."""
    return not fold(word, language).isascii() and is_word(word, language)


def _code_page(language: str) -> str:
    return get_language(language).code_page
