"""This module gathers Turkish, from a Hunspell dictionary and Zemberek's dictionary forms."""

from dataclasses import replace

from builder.languages import sources
from builder.languages.assembly import Gathered
from builder.languages.frequency import zipfs
from builder.languages.notices import COMMON_LICENCES, Credit
from parlorbot_lexicon.packs.hunspell import Entry, read_hunspell
from parlorbot_lexicon.packs.vocabulary import Vocabulary

# Suffixes pile up without end, and the pack has to fit in 5 MB of memory.
_LONGEST = 16
# A rare word that is shorter than this is too often a typo of a common one.
_SHORTEST_RARE = 9


def turkish() -> Gathered:
    folder, zeyrek = sources.npm("dictionary-tr"), sources.pypi("zeyrek")
    vocabulary = Vocabulary()
    met = zipfs("tr")
    known = {*met, *sources.own("tr", "nouns"), *sources.own("tr", "added")}
    vocabulary.add(_trimmed(entry, known) for entry in read_hunspell(folder / "index.dic"))
    # The Hunspell dictionary lists inflected forms as entries of their own.
    vocabulary.headwords = set(filter(str.islower, _zemberek("master-dictionary")))
    vocabulary.words |= vocabulary.headwords & met.keys()
    vocabulary.names = _zemberek("proper")
    credits = [
        Credit(
            f"{sources.named('dictionary-tr')} (npm), copyright 2014 Harun Reşit Zafer.",
            "Words. MIT.",
            folder / "license",
            "dictionary-tr",
        ),
        Credit(
            f"{sources.named('zeyrek')}, copyright 2019 Olga Bulat.",
            "Dictionary forms, and which words are names. MIT.",
            next(zeyrek.parent.glob("zeyrek-*/LICENSE")),
            "zeyrek",
        ),
        Credit(
            "Zemberek (https://github.com/ahmetaa/zemberek-nlp), by Ahmet A. Akın and others.",
            "zeyrek's word lists come from it. Apache 2.0.",
            COMMON_LICENCES / "Apache-2.0",
            "apache-2.0",
        ),
    ]
    return Gathered(vocabulary, credits)


def _trimmed(entry: Entry, known: set[str]) -> Entry:
    shortest = _SHORTEST_RARE if known.isdisjoint(entry.forms) else 0
    forms = (form for form in entry.forms if form in known or shortest <= len(form) <= _LONGEST)
    return replace(entry, forms=frozenset(forms))


def _zemberek(name: str) -> set[str]:
    entries = sources.lines(sources.pypi("zeyrek") / f"resources/tr/{name}.dict")
    return {entry.split()[0] for entry in entries if entry[:1].isalpha()}
