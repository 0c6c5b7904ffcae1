"""This module gathers Russian, from Lebedev's dictionary and, for newer words, OpenCorpora."""

from typing import Any

from builder.languages import sources
from builder.languages.assembly import Gathered
from builder.languages.frequency import zipfs
from builder.languages.notices import Credit
from parlorbot_lexicon.packs.hunspell import read_hunspell
from parlorbot_lexicon.packs.vocabulary import Vocabulary

_NAMES = {"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"}
_NOT_WORDS = _NAMES | {"Abbr", "Init", "Erro", "Dist", "Hypo"}
_PICKED = {"NOUN", "INFN", "ADJF", "ADVB"}
_LEAST_ADDED = 2


def russian() -> Gathered:
    from pymorphy3 import MorphAnalyzer

    folder = sources.npm("dictionary-ru")
    vocabulary = Vocabulary()
    vocabulary.add(read_hunspell(folder / "index.dic"))
    # Lebedev lists irregular forms as entries of their own.
    vocabulary.headwords.clear()
    analyser = MorphAnalyzer()
    lexemes = set()
    for word, zipf in zipfs("ru").items():
        if zipf < _LEAST_ADDED or not analyser.word_is_known(word):
            continue
        likeliest = analyser.parse(word)[0]
        if not _is_word(likeliest):
            vocabulary.names.add(word)
            continue
        if likeliest.word == likeliest.normal_form and likeliest.tag.POS in _PICKED:
            vocabulary.headwords.add(word)
        if word not in vocabulary.words and likeliest.normal_form not in lexemes:
            lexemes.add(likeliest.normal_form)
            vocabulary.words.update(form.word for form in likeliest.lexeme if _is_word(form))
    credits = [
        Credit(
            f"{sources.named('dictionary-ru')} (npm), copyright 1997-2008 Alexander I. Lebedev.",
            "Words. BSD-style licence.",
            folder / "license",
            "dictionary-ru",
        ),
        Credit(
            "OpenCorpora 0.92 (http://opencorpora.org), by its contributors, from "
            "pymorphy3-dicts-ru 2.4.417150.4580142.",
            "More words, dictionary forms, and which words are names. "
            "CC BY-SA 3.0 (https://creativecommons.org/licenses/by-sa/3.0/).",
        ),
    ]
    return Gathered(vocabulary, credits)


def _is_word(parse: Any) -> bool:
    return _NOT_WORDS.isdisjoint(parse.tag.grammemes)
