"""The words that the bot may choose, and how common each word is."""

import fnmatch
import functools
import re

from builder import playable, sources, wordnet
from builder.sources import own, scowl, zipf
from parlorbot_lexicon import Tier

_OFFENSIVE_USAGE = {"disparagement", "ethnic_slur", "obscenity"}
_INSULTING_GLOSS = re.compile(
    r"(offensive|derogatory|disparaging|obscene|vulgar) (term|name|word|slang|reference)"
    r"|\([^)]*(slur|offensive|derogatory|disparaging)"
)
_EXPLICIT_GLOSS = re.compile(
    r"sexual (intercourse|activity|desire|arousal|pleasure|gratification|act|relations|behavior)"
    r"|sexually|masturbat|prostitut|pornograph|copulat|\berotic|\bpenis|\bvagina|\bgenitals"
)
_ENDINGS = (
    *("s", "es", "ed", "ing", "er", "est", "y", "ie", "ier", "iest", "ly", "ily", "ness", "iness"),
    *("ish", "ishly", "ishness", "ism", "ist", "ise", "ize", "dom", "hood", "ess", "ry", "ery"),
    *("like", "ous"),
)
# Frequency alone would make "john" and "china" everyday words, so SCOWL has to agree.
_TIERS = ((Tier.EVERYDAY, 4.0, 20), (Tier.COMMON, 3.0, 40), (Tier.UNCOMMON, 2.0, 60))
_NOUN_CATEGORIES = ("animal", "made thing", "body", "food", "natural object", "plant", "substance")


@functools.cache
def offensive() -> frozenset[str]:
    words = playable.every_word()
    listed = {word for word, sureness in sources.profanity().items() if sureness}
    listed |= {entry for entry in own("offensive") if "*" not in entry}
    patterns = re.compile("|".join(fnmatch.translate(e) for e in own("offensive") if "*" in e))
    found = {word for word in listed if re.fullmatch(r"[a-z-]+", word)}
    found |= {word for word in words if patterns.match(word) or _means_offence(word)}
    found -= own("harmless")
    forms = {form for word in found for form in playable.conjugate(word) & words}
    # The filter lists know few rare words, so those are judged by what they are made from.
    rare = words - playable.in_wide_use()
    derived = {form for word in found if len(word) > 3 for form in _derivatives(word)} & rare
    forms |= derived | {form for word in derived for form in playable.conjugate(word) & rare}
    forms |= {word for word in words if "-" in word and found.intersection(word.split("-"))}
    return frozenset((found | forms) - own("harmless"))


def tier(word: str) -> Tier:
    size = scowl("words").get(word, 99)
    fitting = (tier for tier, least, largest in _TIERS if zipf(word) >= least and size <= largest)
    return next(fitting, Tier.RARE)


@functools.cache
def choosable() -> frozenset[str]:
    """In one spelling, well enough known for nobody to doubt them, and safe to say and explain."""
    sizes = scowl("words", american=True)
    return frozenset(
        word
        for word in playable.established() - offensive()
        if len(word) >= 3
        and zipf(word)
        and sizes.get(word, 99) <= (70 if zipf(word) >= 1.5 else 60)
        if not (sizes[word] > 35 and word in playable.proper_names())
        if not any(base in offensive() for base, _ in wordnet.bases(word))
    )


def nouns() -> list[str]:
    """Concrete things that everyone knows."""
    sizes, strength = scowl("words", american=True), sources.sensory_strength()
    found = {
        word
        for word in choosable()
        if len(word) <= 12
        and sizes[word] <= 40
        and zipf(word) >= 2.5
        and strength.get(word, 0) >= 3.5
        if (senses := wordnet.common_senses(word)) and senses[0].synset.part_of_speech == "noun"
        if senses[0].synset.category in _NOUN_CATEGORIES and not any(wordnet.bases(word))
    }
    return sorted((found - own("nouns-dropped")) | own("nouns-added"))


def is_insult(sense: wordnet.Synset) -> bool:
    return bool(sense.usage & _OFFENSIVE_USAGE or _INSULTING_GLOSS.search(sense.definition))


def _derivatives(word: str) -> set[str]:
    stems = {word, word + word[-1], word.removesuffix("e"), re.sub("y$", "i", word)}
    return {stem + ending for stem in stems for ending in _ENDINGS}


def _means_offence(word: str) -> bool:
    senses = wordnet.common_senses(word) or wordnet.senses().get(word)
    if not senses:
        return False
    main = senses[0].synset
    return is_insult(main) or bool(_EXPLICIT_GLOSS.search(main.definition))
