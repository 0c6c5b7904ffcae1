"""These functions read a server's uploaded list, and the word that a player means."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from parlorbot import Refused, md
from parlorbot.kit import nearest

LONGEST_WORD = 30
_LONGEST_TYPED = 300  # with any accents, spaces and invisible characters

_SEPARATOR = re.compile(r"[,;\t，、]")
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)]) ")
# A comment, a code fence, or Excel's note of its separator.
_NOT_WORDS = re.compile(r"\s*(#(\s|#|$)|```\w*\s*$|sep=.\s*$)")
_HEADINGS = {"word", "words", "noun", "nouns", "word list", "wordlist"}
_AROUND_AN_ENTRY = ' "“”'
_AROUND_A_GUESS = " *_~|`\"'“”‘.,!?"
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts


@dataclass(frozen=True)
class Reading:
    """A reading is a list's words, with counts of what was left out."""

    words: list[str]
    repeats: int
    without_letters: int


def read_list(text: str) -> Reading:
    """One word a line, or with commas, semicolons or tabs between them."""
    entries = []
    for number, line in enumerate(text.splitlines(), 1):
        pieces = _SEPARATOR.split(line) if line and not _NOT_WORDS.match(line) else ()
        for piece in filter(None, pieces):
            entry = _BULLET.sub("", _tidy(piece).strip(_AROUND_AN_ENTRY))
            if len(entry) > LONGEST_WORD or len(piece.strip()) > _LONGEST_TYPED:
                raise Refused(
                    md(
                        "Line {:,} has {:code}, which is over {} characters. Put one word on each "
                        "line, or commas between them.",
                        number,
                        entry[:LONGEST_WORD] + "…",
                        LONGEST_WORD,
                    )
                )
            if entry:
                entries.append(entry)
    words = [entry for entry in entries if any(map(str.isalpha, entry))]
    without_letters = len(entries) - len(words)
    if words and words[0].removesuffix(":") in _HEADINGS:
        del words[0]
    distinct: dict[str, str] = {}
    for word in words:
        distinct.setdefault(word.casefold(), word)
    return Reading(list(distinct.values()), len(words) - len(distinct), without_letters)


def find(typed: str, words: Sequence[str]) -> str:
    """The listed word that was typed, whatever its letter case and the marks around it."""
    listed = {word.casefold(): word for word in words}
    wanted = _tidy(typed).casefold()
    bare = wanted.strip(_AROUND_A_GUESS)
    if word := listed.get(wanted) or listed.get(bare):
        return word
    near = nearest(bare, listed, cutoff=0.75)
    hint = md("Did you mean **{}**?", listed[near]) if near else md("See `/shibboleth words`.")
    raise Refused(md("{:code} isn't on the list, so that cost you nothing. {}", typed, hint))


def _tidy(text: str) -> str:
    """Lower case, single spaces, and nothing that can't be seen or typed."""
    # Cut first, since normalising a long run of accents takes quadratic time.
    spaced = " ".join(unicodedata.normalize("NFKC", text.strip()[:_LONGEST_TYPED]).split())
    if not spaced.isprintable():
        visible = (each for each in spaced if each.isprintable() or each in _JOINERS)
        spaced = " ".join("".join(visible).split())
    return spaced.lower().replace("’", "'")
