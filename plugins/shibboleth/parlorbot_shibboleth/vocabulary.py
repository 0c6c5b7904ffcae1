"""These functions find the listed word that a player means."""

import unicodedata
from collections.abc import Iterator, Sequence

from parlorbot import Markdown, Refused, md, tr
from parlorbot.kit import listing, nearest
from parlorbot_lexicon import fold, get_language
from parlorbot_shibboleth.alphabets import ENGLISH, with_small_i

LONGEST_TYPED = 300  # with any accents, spaces and invisible characters

_AROUND_A_GUESS = " *_~|`\"'“”‘.,!?"
_AROUND_IN_OTHER_LANGUAGES = _AROUND_A_GUESS + "„‚«»‹›¿¡「」『』。、"
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts


def find(typed: str, words: Sequence[str], language: str = ENGLISH) -> str:
    """The listed word that was typed, whatever its letter case and the marks around it."""
    listed = {word.casefold(): word for word in words}
    wanted = tidy(with_small_i(typed, language))
    bare = wanted.strip(_AROUND_A_GUESS if language == ENGLISH else _AROUND_IN_OTHER_LANGUAGES)
    if word := listed.get(wanted.casefold()) or listed.get(bare.casefold()):
        return word
    near = []
    if language != ENGLISH:
        fitting = next(filter(None, _fitting(fold(bare, language), words, language)), [])
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            why = tr(
                "{word:code} could be {choices}, so that cost you nothing. Type it as it is listed."
            )
            raise Refused(md(why, word=typed, choices=_either(fitting)))
        near = _alike(bare, words, language)
    if not near and (slip := nearest(bare.casefold(), listed, cutoff=0.75)):
        near = [listed[slip]]
    why = tr("{word:code} isn't on the list, so that cost you nothing.")
    hint = (
        md(tr("Did you mean {choices}?"), choices=_either(near))
        if near
        else md(tr("See `/shibboleth words`."))
    )
    raise Refused(md("{} {}", md(why, word=typed), hint))


def tidy(text: str) -> str:
    """Lower case, single spaces, and nothing that can't be seen or typed."""
    # Cut first, since normalising a long run of accents takes quadratic time.
    spaced = " ".join(unicodedata.normalize("NFKC", text.strip()[:LONGEST_TYPED]).split())
    if not spaced.isprintable():
        visible = (each for each in spaced if each.isprintable() or each in _JOINERS)
        spaced = " ".join(unicodedata.normalize("NFKC", "".join(visible)).split())
    return spaced.lower().replace("’", "'")


def _fitting(typed: str, words: Sequence[str], language: str) -> Iterator[list[str]]:
    """Give the words that folded text fits, by the strictest rule first."""
    rules, folded = get_language(language), {word: fold(word, language) for word in words}
    yield [word for word in words if folded[word] == typed]
    # Kana stand for kanji and kanji for kana, but never kanji for others that sound the same.
    readings = rules.readings(typed)
    yield [it for it in words if folded[it] in readings or typed in rules.readings(it)]
    # A guess ends the round, so "ano" is never taken for "año". An accent makes no new letter in
    # "papá", which "papa" therefore fits.
    plain = fold(typed)
    yield [
        word
        for word in words
        if fold(folded[word]) == plain
        and (typed not in readings or typed == plain == rules.link(word))
    ]


def _alike(typed: str, words: Sequence[str], language: str) -> list[str]:
    """List the words that look or sound like the text, though it doesn't fit them."""
    read = get_language(language).readings
    plain, sounds = fold(typed), set(read(typed))
    return [word for word in words if fold(word) == plain or sounds.intersection(read(word))]


def _either(words: list[str]) -> Markdown:
    return listing((md("**{}**", word) for word in words), "or")
