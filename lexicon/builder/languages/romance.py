"""This module gathers Spanish, French and Portuguese, each from its Hunspell dictionaries."""

import re
from collections.abc import Iterator
from dataclasses import replace

from builder.languages import sources
from builder.languages.assembly import Gathered
from builder.languages.frequency import zipfs
from builder.languages.notices import Credit
from parlorbot_lexicon.packs.hunspell import Entry, read_hunspell
from parlorbot_lexicon.packs.vocabulary import Vocabulary

_OF_THREE = "Of its three licences, MPL 1.1 is chosen, and used in its later version 2.0."
_SPANISH = {
    "dictionary-es": "Spain",
    "dictionary-es-mx": "Mexico",
    "dictionary-es-ar": "Argentina",
    "dictionary-es-co": "Colombia",
}
_DIMINUTIVE = re.compile(r"(\w{3,}?)(?:e?c)?(?:it|ísim)[oa]s?")
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")
_STRESSED = {"ar": "á", "er": "ê"}


def spanish() -> Gathered:
    vocabulary, credits = Vocabulary(), []
    for package, region in _SPANISH.items():
        vocabulary.add(_read(package))
        work = f"LibreOffice's dictionary for {region}, by Santiago Bosio and contributors"
        credits.append(_credit(package, work, _OF_THREE))
    vocabulary.words |= set(_diminutives_in_use(vocabulary))
    return Gathered(vocabulary, credits, is_mpl=True)


def french() -> Gathered:
    vocabulary = Vocabulary()
    vocabulary.add(_read("dictionary-fr"))
    work = "Dictionnaires orthographiques français 7.5, by Olivier R. and contributors"
    return Gathered(vocabulary, [_credit("dictionary-fr", work, "MPL 2.0.")], is_mpl=True)


def portuguese() -> Gathered:
    vocabulary = Vocabulary()
    vocabulary.add(_read("dictionary-pt-pt"))
    # Most of the Brazilian entries are so rare that they would only let typos in.
    met = zipfs("pt")
    in_use = (entry for entry in _read("dictionary-pt") if entry.stem.lower() in met)
    vocabulary.add(map(_without_clipped_forms, in_use))
    brazil = "VERO, copyright 2006-2013 Raimundo Santos Moura and his team"
    portugal = (
        "copyright 2006-2009 José João de Almeida, Rui Vilela and Alberto Simões, "
        "Universidade do Minho"
    )
    credits = [
        _credit("dictionary-pt", brazil, "Of its two licences, the MPL is chosen."),
        _credit("dictionary-pt-pt", portugal, _OF_THREE),
    ]
    return Gathered(vocabulary, credits, is_mpl=True)


def _diminutives_in_use(vocabulary: Vocabulary) -> Iterator[str]:
    """The dictionary leaves out `gatito` and `bellísimo`, which everyone says."""
    bases = {word.translate(_UNSTRESSED) for word in vocabulary.headwords}
    names = {name.lower() for name in vocabulary.names}
    for word, zipf in zipfs("es").items():
        if zipf >= 1.5 and word not in names and (match := _DIMINUTIVE.fullmatch(word)):
            root = match[1]
            roots = {root, *(re.sub(*change, root) for change in (("qu$", "c"), ("gu$", "g")))}
            roots |= {f"{root}z", f"{root}c"}
            if not bases.isdisjoint(each + end for each in roots for end in ("", "a", "e", "o")):
                yield word


def _without_clipped_forms(entry: Entry) -> Entry:
    """`usá` and `usamo` are listed only for the sake of `usá-lo` and `usamo-nos`."""
    if not entry.stem.endswith("r"):
        return entry
    clipped = {form[:-1] for form in entry.forms if form.endswith("mos")}
    if ending := _STRESSED.get(entry.stem[-2:]):
        clipped |= {form[:-2] + ending for form in entry.forms if form.endswith(entry.stem[-3:])}
    return replace(entry, forms=entry.forms - clipped)


def _read(package: str) -> Iterator[Entry]:
    return read_hunspell(sources.npm(package) / "index.dic")


def _credit(package: str, work: str, licence: str) -> Credit:
    title = f"{sources.named(package)} (npm): {work}."
    return Credit(title, f"Words. {licence}", sources.npm(package) / "license", package)
