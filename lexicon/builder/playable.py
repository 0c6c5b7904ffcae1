"""The words that a player may play."""

import functools
import re
from collections.abc import Iterable, Iterator

from builder import sources, wordnet
from builder.sources import own, scowl, zipf
from parlorbot_lexicon import fold

SUPPLEMENT_WITH_PLURALS = ("nouns-of-today", "hyphenated-nouns", "peoples")
SUPPLEMENT = ("slang", "words-of-today", "hyphenated", "frequent", "contractions")

_SHAPE = re.compile(r"[a-z]+(?:['-][a-z]+)*")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_PREFIXES = (
    *("anti", "bi", "co", "counter", "de", "ex", "extra", "hyper", "inter", "mega", "micro", "mid"),
    *("mini", "multi", "neo", "non", "over", "post", "pre", "pro", "pseudo", "re", "self", "semi"),
    *("sub", "super", "trans", "ultra", "under"),
)
_PARTICLES = ("away", "back", "down", "in", "off", "out", "over", "through", "up")
_IRREGULAR_ENDINGS = {
    **{"man": "men", "child": "children", "foot": "feet", "tooth": "teeth", "mouse": "mice"},
    **{"knife": "knives", "leaf": "leaves", "scarf": "scarves", "shelf": "shelves"},
    **{"wife": "wives", "wolf": "wolves"},
}
_OTHER_NAME_LOCALES = ("de_DE", "en_IN", "es_ES", "es_MX", "fr_FR", "it_IT", "pt_BR", "sv_SE")


@functools.cache
def established() -> frozenset[str]:
    """These lower-case words are in wide use. The bot's own picks come from them alone."""
    listed = _lower_case(scowl("words"))
    base = {word for word, size in listed.items() if size <= 70}
    wider = {word for word, size in listed.items() if size == 80}
    wider |= {fold(each) for each in sources.cspell() if each.islower() and each.isalpha()}
    # cspell has some names in lower case too, which SCOWL knows only with a capital.
    wider -= {fold(each) for each in scowl("proper-names")} - set(listed)
    wider -= proper_names() | sources.misspellings()
    base |= {word for word in wider if len(word) >= 4 and zipf(word)}
    base |= {word for word in wider if len(word) >= 5 and _inflects(word, base)}
    base |= own("words-of-today") | with_plurals(own("nouns-of-today"))
    base |= {form for verb in own("verbs-of-today") for form in conjugate(verb)}
    return _checked(word for word in base if word.isalpha())


@functools.cache
def ordinary() -> frozenset[str]:
    """These words are written in lower case, with no hyphen. Only they count as anagrams."""
    words = {*established(), *_rare(), *_compounds(), *own("compounds")}
    words |= {form for noun in own("compound-nouns") for form in (noun, _compound_plural(noun))}
    return _checked(words | with_plurals(own("former-names")))


@functools.cache
def every_word() -> frozenset[str]:
    return ordinary() | in_wide_use()


@functools.cache
def in_wide_use() -> frozenset[str]:
    """These are the established words, with hyphenated words, names, acronyms and slang."""
    words = set(established())
    words |= {fold(each) for each, size in scowl("contractions").items() if size <= 60}
    words |= {*_hyphenated(), *_capitalised(), *_acronyms(), *_given_names()}
    words |= {word for name in SUPPLEMENT for word in own(name)}
    words |= {word for name in SUPPLEMENT_WITH_PLURALS for word in with_plurals(own(name))}
    words |= {form for verb in own("verbs-of-today") for form in conjugate(verb)}
    return _checked(words | own("two-letter"))


def plural(noun: str) -> str:
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if re.search(r"(s|x|z|ch|sh)$", noun) else "s")


def with_plurals(nouns: Iterable[str]) -> set[str]:
    return {form for noun in nouns for form in (noun, plural(noun))}


def conjugate(entry: str) -> set[str]:
    """A verb's regular forms. A + after it doubles its last letter, as in `vlog+`."""
    verb = entry.removesuffix("+")
    stem = verb + verb[-1] if entry.endswith("+") else verb.removesuffix("e")
    past = stem[:-1] + "ied" if re.search(r"[^aeiou]y$", stem) else stem + "ed"
    return {verb, plural(verb), past, (verb if verb.endswith("ee") else stem) + "ing"}


def _checked(words: Iterable[str]) -> frozenset[str]:
    shaped = {word for word in words if _SHAPE.fullmatch(word)} - own("refused")
    return frozenset(word for word in shaped if len(word) > 2 or word in own("two-letter"))


def _lower_case(entries: dict[str, int]) -> dict[str, int]:
    """Possessives are dropped whole: stripping their endings would invent plurals."""
    by_size = sorted(entries.items(), key=lambda entry: -entry[1])
    return {fold(each): size for each, size in by_size if each.islower() and "'" not in each}


@functools.cache
def proper_names() -> frozenset[str]:
    listed = {**scowl("upper"), **scowl("proper-names")}
    names = {each for each, size in listed.items() if size <= 70}
    names |= {each for each in sources.cspell() if each.istitle()}
    return frozenset(map(fold, names))


def _inflects(word: str, known: set[str]) -> bool:
    stems = {word[:-cut] + end for cut in range(1, 5) for end in ("", "e", "y")} & known
    return any(word in conjugate(stem) | conjugate(stem + "+") for stem in stems if len(stem) > 3)


def _rare() -> Iterator[str]:
    """Yield the rest of SCOWL's word-game lists, apart from misspellings and well-known names."""
    for word, size in _lower_case(scowl("words")).items():
        # Nearly any three letters are a word to some dictionary, and a slip to everyone else.
        if size > 80 or len(word) < 4 or not word.isalpha():
            continue
        is_refused = word in sources.misspellings() or _is_known_name(word)
        if word in in_wide_use() or not is_refused:
            yield word


def _is_known_name(word: str) -> bool:
    """Whether its player would mean the name, though an einstein is also a unit of light."""
    is_unique = any(sense.synset.is_unique_thing for sense in wordnet.senses().get(word, ()))
    return word in proper_names() and (is_unique or zipf(word) >= 2.5)


def _compounds() -> Iterator[str]:
    """Yield each pair of everyday words that a dictionary lists and people write as one word."""
    sizes = _lower_case(scowl("words"))
    parts = {
        word
        for word, size in sizes.items()
        if size <= 35 and len(word) >= 3 and zipf(word) >= 3 and wordnet.common_senses(word)
    }
    endings = with_plurals(parts)
    categories = {
        re.sub("[-_]", "", lemma): sense.synset.category
        for lemma in wordnet.senses()
        if len(re.findall("[-_]", lemma)) == 1
        for sense in reversed(wordnet.common_senses(lemma))
        if sense.synset.part_of_speech == "noun"
    }
    names = {fold(each) for each in (*scowl("upper"), *scowl("proper-names"))} | proper_names()
    listed = set(categories) | set(sources.etymologies()["eng"])
    for word in listed - names - sources.misspellings() - in_wide_use() - own("refused"):
        cuts = range(3, len(word) - 2)
        if any(word[:cut] in parts and word[cut:] in endings for cut in cuts) and zipf(word):
            yield word
            # Other nouns' plurals must be in use, or `selfesteems` would count.
            is_thing = categories.get(word) in ("made thing", "animal") and word[-1] != "s"
            many = _compound_plural(word)
            if (is_thing or zipf(many)) and many not in names:
                yield many


def _compound_plural(noun: str) -> str:
    for one, many in _IRREGULAR_ENDINGS.items():
        if noun.endswith(one):
            return noun.removesuffix(one) + many
    return plural(noun)


def _hyphenated() -> Iterator[str]:
    words = established()
    yield from (f"{tens}-{unit}" for tens in _TENS for unit in (*_UNITS, *_ORDINALS))
    yield from (fold(each) for each in sources.cspell() if "-" in each and each.islower())

    for lemma in wordnet.senses():
        senses = wordnet.common_senses(lemma)
        parts = re.split("[-_]", lemma)
        if len(parts) == 1 or not senses:
            continue
        # A set phrase of everyday words is hyphenated as often as not: ice-cream, last-minute.
        everyday = all(part in words and zipf(part) >= 3.7 for part in parts)
        is_species = senses[0].synset.category in ("animal", "plant")
        if "_" in lemma and (is_species or len(parts) > 2 or not everyday):
            continue
        yield (compound := "-".join(parts))
        if senses[0].synset.part_of_speech == "noun" and plural(parts[-1]) in words:
            yield plural(compound)

    for entry in (*sources.etymologies()["eng"], *sources.syllables()):
        first, *others = entry.split("-")
        if others and (first in words or first in _PREFIXES) and set(others) <= words:
            yield entry

    # Writers disagree on the hyphen after a prefix and before a particle: re-enter, make-up.
    for word in words:
        if zipf(word) >= 2:
            for prefix in _PREFIXES:
                if word.startswith(prefix) and _stands_alone(rest := word.removeprefix(prefix), 4):
                    yield f"{prefix}-{rest}"
            for particle in with_plurals(_PARTICLES):
                if word.endswith(particle) and _stands_alone(
                    rest := word.removesuffix(particle), 3
                ):
                    yield f"{rest}-{particle}"


def _stands_alone(part: str, shortest: int) -> bool:
    return len(part) >= shortest and part in established() and zipf(part) >= 3


def _capitalised() -> Iterator[str]:
    """Capitalised words that name no single thing: days, months, peoples, languages, faiths."""
    listed = {fold(each) for each, size in scowl("upper").items() if size <= 70}
    listed |= {fold(each) for each in sources.cspell() if each.istitle()}
    wider = listed | {fold(each) for each, size in scowl("upper").items() if size <= 80}
    for ism in (word for word in wider if word.endswith("ism") and zipf(word)):
        yield from {ism, ism[:-1] + "t", ism[:-1] + "ts"} & wider
    for word in listed & set(wordnet.senses()):
        synsets = [sense.synset for sense in wordnet.senses()[word]]
        kinds = [each for each in synsets if _names_a_kind(each)]
        # Chad is a language too, but whoever plays it means the country.
        if kinds and not any(each.is_unique_thing for each in synsets):
            yield word
            if any(each.category in ("person", "time") for each in kinds):
                yield from {plural(word), word.replace("man", "men")} & listed


def _names_a_kind(synset: wordnet.Synset) -> bool:
    if synset.part_of_speech != "noun":
        return synset.part_of_speech == "adjective"
    kinds = ("natural_language", "religion", "doctrine", "political_orientation", "people")
    in_general = synset.is_a("person", "calendar_day", "calendar_month", "day_of_the_week", *kinds)
    return in_general and not synset.is_unique_thing


def _acronyms() -> Iterator[str]:
    listed = {**scowl("upper"), **scowl("abbreviations"), **scowl("proper-names")}
    entries = {entry for entry, size in listed.items() if size <= 80} | sources.cspell()
    entries |= {lemma for synset in wordnet.synsets().values() for lemma in synset.lemmas}
    for word in (entry.lower() for entry in entries if entry.isupper() and len(entry) <= 6):
        if zipf(word) >= 2.3 and not _is_place(word) and word not in sources.misspellings():
            yield word
    yield from own("acronyms")


def _given_names() -> Iterator[str]:
    names = {name for name in sources.english_given_names() if zipf(name) >= 2}
    names |= {name for name in sources.faker_given_names(*_OTHER_NAME_LOCALES) if zipf(name) >= 2.4}
    yield from (name for name in names if name.isalpha() and not _is_place(name))
    yield from own("given-names")


def _is_place(word: str) -> bool:
    return any(
        sense.synset.is_unique_thing
        and sense.synset.category in ("place", "natural object")
        and word.title() in sense.synset.lemmas
        for sense in wordnet.senses().get(word, ())
    )
