"""Definitions, and the headwords that make fair puzzles, with their clues."""

import functools
import re
from collections.abc import Iterator
from dataclasses import replace
from os.path import commonprefix

from builder import choices, playable, sources, wordnet, written_clues
from builder.sources import own, zipf
from parlorbot_lexicon import Puzzle, Tier

MASK = "___"
_LONGEST_DEFINITION = 130
_BY_PRODUCT = re.compile(r"\b(fur|pelt|flesh|wood|tentacles|stems) of|leather made|informal terms")
_EMPTY_WORDS = {
    *("a", "an", "the", "of", "or", "to", "in", "by", "with", "and", "is", "be", "being", "s"),
    *("act", "manner", "relating", "pertaining", "quality", "state", "who", "someone", "person"),
    *("not", "that", "something", "make", "having", "characteristic", "one", "way", "for"),
    *("as", "characterized", "marked", "into", "become", "cause", "related", "from", "at", "on"),
}
_LANGUAGES = {
    **{"lat": "Latin", "grc": "Greek", "ell": "Greek", "ang": "Old English", "non": "Old Norse"},
    **dict.fromkeys(("fra", "fro", "frm", "xno"), "French"),
    **dict.fromkeys(("deu", "goh", "gmh", "gml", "nds"), "German"),
    **dict.fromkeys(("nld", "dum"), "Dutch"),
    **{"ita": "Italian", "spa": "Spanish", "por": "Portuguese", "ara": "Arabic", "fas": "Persian"},
    **{"heb": "Hebrew", "hin": "Hindi", "san": "Sanskrit", "jpn": "Japanese", "rus": "Russian"},
    **{"tur": "Turkish", "yid": "Yiddish", "gle": "Irish", "gla": "Scottish Gaelic"},
    **{"cym": "Welsh", "swe": "Swedish", "nor": "Norwegian", "msa": "Malay", "nci": "Nahuatl"},
    **{"cmn": "Chinese", "yue": "Chinese", "haw": "Hawaiian", "afr": "Afrikaans", "tam": "Tamil"},
}


@functools.cache
def main_sense(word: str) -> wordnet.Synset | None:
    """Never one person or place, nor an insult that a harmless word is sometimes used as."""
    senses = wordnet.common_senses(word)
    if not senses and word not in playable.established():
        senses = wordnet.senses().get(word, [])
    senses = [each for each in senses if not each.synset.is_unique_thing]
    if word not in choices.offensive():
        senses = [each for each in senses if not choices.is_insult(each.synset)]
    if piece := _chosen_senses().get(word):
        return next(each.synset for each in senses if piece in each.synset.definition)
    # WordNet has no pronouns or conjunctions, only the rare nouns that are spelled like them.
    if not senses or (zipf(word) >= 5.5 and not any(each.uses for each in senses)):
        return None
    if word in _things():
        senses = [each for each in senses if each.synset.part_of_speech == "noun"] or senses
    # With no counts to go by, WordNet often lists an otter's fur before the otter.
    likely = (s for s in senses if s.uses > 1 or not _BY_PRODUCT.search(s.synset.definition))
    return next(likely, senses[0]).synset


@functools.cache
def _things() -> frozenset[str]:
    return frozenset(choices.nouns())


@functools.cache
def _chosen_senses() -> dict[str, str]:
    return dict(entry.replace("_", " ").split(":") for entry in own("senses"))


def headword(word: str) -> str | None:
    """The word itself if it has a meaning of its own, else what it is a form of."""
    # Otherwise `housekeeping` would be explained as a form of the rare `housekeep`.
    known = playable.in_wide_use() if word in playable.in_wide_use() else playable.every_word()
    bases = [base for base, _ in wordnet.bases(word) if base in known]
    if main_sense(word) and not (bases and is_inflection(word)):
        return word
    return max(bases, key=zipf) if bases and word in playable.ordinary() else None


def definition(sense: wordnet.Synset) -> str:
    """Its first clauses, as many as make a short line."""
    text, *others = re.split(r"; (?![^(]*\))", sense.definition)
    for clause in others:
        if len(text) + len(clause) > _LONGEST_DEFINITION // 2:
            break
        text += f"; {clause}"
    if len(text) > _LONGEST_DEFINITION:
        text = text[:_LONGEST_DEFINITION].rpartition(" ")[0] + "…"
    return text


def is_inflection(word: str) -> bool:
    forms = list(wordnet.bases(word))
    if not forms or word in own("inflections"):
        return word in own("inflections")
    has_noun = any(s.synset.part_of_speech == "noun" for s in wordnet.common_senses(word))
    plural_in_use = has_noun and zipf(playable.plural(word)) >= max(2, zipf(word) - 1.2)
    if word.endswith("ing"):
        return not plural_in_use
    if word.endswith("er") and all(part == "adjective" for _, part in forms):
        mostly_noun = wordnet.uses(word, "noun") >= wordnet.uses(word, "adjective")
        return not (has_noun and mostly_noun and plural_in_use)
    return word.endswith("s") or not plural_in_use


def puzzles() -> Iterator[Puzzle]:
    """Everyday and common words must have a written clue, which replaces WordNet's."""
    for found in _wordnet_puzzles():
        word, written = found.word, written_clues.by_word().get(found.word)
        if written is None and found.tier <= Tier.COMMON:
            raise SystemExit(f"Write a clue for {word} in clues/{word[0]}.txt.")
        if written is None:
            yield found
            continue
        if MASK in mask(f"{written.topic or ''} {written.text}", word):
            raise SystemExit(f"The clue or the topic of {word} holds the word or its stem.")
        yield replace(
            found,
            part_of_speech=written.part_of_speech,
            category=written.kind or _category(found, written.part_of_speech),
            clue=written.text,
            topic=written.topic,
            is_poor=written.topic is None,
        )


def _category(found: Puzzle, part_of_speech: str) -> str:
    """Choose a broad category for a written sense that is none of the kinds."""
    senses = (each.synset for each in wordnet.common_senses(found.word))
    categories = [found.category] if found.part_of_speech == part_of_speech else []
    categories += [each.category for each in senses if each.part_of_speech == part_of_speech]
    usual = {"noun": "general idea", "verb": "action", "adjective": "description"}
    others = (each for each in categories if each not in written_clues.KINDS)
    return next(others, usual.get(part_of_speech, "manner"))


def _wordnet_puzzles() -> Iterator[Puzzle]:
    for word in sorted(choices.choosable()):
        sense = main_sense(word)
        if not (sense and 4 <= len(word) <= 15 and zipf(word) >= 1.5) or is_inflection(word):
            continue
        syllables = sources.syllables().get(word)
        if syllables is None and zipf(word) < 2:
            continue
        clue = mask(definition(sense), word)
        words_of_clue = set(re.findall(r"[a-z]+", clue.lower()))
        if words_of_clue & choices.offensive() or len(words_of_clue - _EMPTY_WORDS) <= (
            MASK in clue
        ):
            continue
        yield Puzzle(
            word=word,
            tier=choices.tier(word),
            part_of_speech=sense.part_of_speech,
            origin=origin(word),
            category=sense.category,
            syllables=syllables or None,
            clue=clue,
        )


def mask(text: str, word: str) -> str:
    """Hide each word of the text that holds the answer or shares its stem."""

    def gives_away(other: str) -> bool:
        shared = len(commonprefix([word, other]))  # noqa: RUF071 (letters are what is compared)
        same_stem = shared >= 4 and shared >= min(len(word), len(other)) / 2
        is_most_of_it = len(other) >= max(4, len(word) / 2) and other in word
        is_stem = len(other) == 3 and word.startswith(other) and other not in _EMPTY_WORDS
        return word in other or same_stem or is_most_of_it or is_stem

    return re.sub(
        r"[A-Za-z]+", lambda found: MASK if gives_away(found[0].lower()) else found[0], text
    )


def origin(word: str, language: str = "eng", depth: int = 0) -> str | None:
    """The language that English took the word, or its stem, from."""
    if language not in ("eng", "enm"):
        return _LANGUAGES.get(language)
    parents = sources.etymologies().get(language, {}).get(word, []) if depth < 5 else []
    stems = [pair for each in parents for pair in each.items() if pair[0].strip("-") == pair[0]]
    found = {origin(stem, source, depth + 1) for stem, source in stems} - {None}
    return found.pop() if len(found) == 1 else None  # two answers would mean two different words
