"""These functions find the listed word that a player means."""

import unicodedata
from collections.abc import Sequence

from parlorbot import Refused, md, tr
from parlorbot.kit import nearest

LONGEST_TYPED = 300  # with any accents, spaces and invisible characters

_AROUND_A_GUESS = " *_~|`\"'“”‘.,!?"
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts


def find(typed: str, words: Sequence[str]) -> str:
    """The listed word that was typed, whatever its letter case and the marks around it."""
    listed = {word.casefold(): word for word in words}
    wanted = tidy(typed).casefold()
    bare = wanted.strip(_AROUND_A_GUESS)
    if word := listed.get(wanted) or listed.get(bare):
        return word
    near = nearest(bare, listed, cutoff=0.75)
    hint = (
        md(tr("Did you mean **{word}**?"), word=listed[near])
        if near
        else md(tr("See `/shibboleth words`."))
    )
    raise Refused(
        md(
            "{} {}",
            md(tr("{word:code} isn't on the list, so that cost you nothing."), word=typed),
            hint,
        )
    )


def tidy(text: str) -> str:
    """Lower case, single spaces, and nothing that can't be seen or typed."""
    # Cut first, since normalising a long run of accents takes quadratic time.
    spaced = " ".join(unicodedata.normalize("NFKC", text.strip()[:LONGEST_TYPED]).split())
    if not spaced.isprintable():
        visible = (each for each in spaced if each.isprintable() or each in _JOINERS)
        spaced = " ".join(unicodedata.normalize("NFKC", "".join(visible)).split())
    return spaced.lower().replace("’", "'")
