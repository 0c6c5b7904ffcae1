"""This module turns a language's vocabulary and this project's lists into a pack."""

import importlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass

from builder.languages import notices, sources
from builder.languages.frequency import is_more_english, zipfs
from builder.languages.sources import own
from parlorbot_lexicon.packs.offence import Offence
from parlorbot_lexicon.packs.rules import Rules, read_rules
from parlorbot_lexicon.packs.vocabulary import Vocabulary
from parlorbot_lexicon.packs.writing import Written, write_pack
from parlorbot_lexicon.store import PATH

DATA = PATH.parent
_LEAST_PICKED = 2.7
_PICKED_LENGTHS = range(3, 16)
_VOWEL = re.compile("[aeiouyàáâãäąèéêëęìíîïıòóôõöùúûüаеиоуыэюя]")
_LOCALES = {"pt": "pt_BR"}


@dataclass(frozen=True)
class Gathered:
    vocabulary: Vocabulary
    credits: list[notices.Credit]
    is_mpl: bool = False


def assemble(code: str, gathered: Gathered) -> Written:
    folder = DATA / code
    rules = read_rules(folder)
    words = _words(code, rules, gathered.vocabulary.words)
    scores: dict[str, float] = {}
    for word, zipf in zipfs(code).items():
        if (folded := rules.fold(word)) in words:
            scores.setdefault(folded, zipf)
    nouns = own(code, "nouns")
    if unknown := [noun for noun in nouns if rules.fold(noun) not in words]:
        print(f"{code}: these nouns are in no dictionary, and are left out: {' '.join(unknown)}")
    return write_pack(
        folder,
        words=words,
        tiers={word: max(1, 5 - int(zipf)) for word, zipf in scores.items() if zipf >= 2},
        picks=_picks(code, rules, gathered.vocabulary, scores),
        offensive=own(code, "offensive"),
        nouns=nouns,
        notice=notices.write_licences(folder, code, gathered.credits, is_mpl=gathered.is_mpl),
    )


def _words(code: str, rules: Rules, found: Iterable[str]) -> set[str]:
    """Dictionaries list `km` and `ca` as words, so the shortest come from a list of our own."""
    words = {word for word in map(rules.fold, found) if len(word) > 2 and _VOWEL.search(word)}
    words -= set(map(rules.fold, own(code, "refused")))
    return words | set(map(rules.fold, own(code, "added")))


def _picks(code: str, rules: Rules, vocabulary: Vocabulary, scores: dict[str, float]) -> list[str]:
    """These are frequent dictionary forms that nobody would take for a name or for English."""
    nouns = _folded_without_loss(rules, own(code, "nouns"))
    headwords = _folded_without_loss(rules, vocabulary.headwords)
    names = set(map(rules.fold, [*vocabulary.names, *_given_names(code)]))
    avoided = Offence(map(rules.fold, own(code, "never-pick")))
    naughty = json.loads((sources.npm("naughty-words") / f"{code}.json").read_bytes())
    doubtful = names.union(map(rules.fold, [*naughty, *rules.chat]))
    return [
        word
        for word, zipf in scores.items()
        if len(word) in _PICKED_LENGTHS and not avoided.matches(word)
        if word in nouns
        or (
            zipf >= _LEAST_PICKED
            and word in headwords
            and word not in doubtful
            and not is_more_english(code, word)
        )
    ]


def _folded_without_loss(rules: Rules, words: Iterable[str]) -> set[str]:
    """The bot says words as they are folded, and `strasse` or `coeur` would look misspelled."""
    # Russian is mostly printed without ё.
    return {
        rules.fold(word) for word in words if rules.fold(word) == word.lower().replace("ё", "е")
    }


def _given_names(code: str) -> Iterable[str]:
    locale = _LOCALES.get(code, f"{code}_{code.upper()}")
    names = importlib.import_module(f"faker.providers.person.{locale}").Provider.first_names
    return [str(name) for name in names]
