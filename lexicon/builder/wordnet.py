"""WordNet's database files."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from builder.sources import DEBIAN

_FOLDER = DEBIAN / "wordnet"
_FILES = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}
_BY_DIGIT = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}
# WordNet's own numbering of its lexicographer files, in words that can serve as a clue.
_CATEGORIES = [
    *["description", "relating to something", "manner", "general idea", "action", "animal"],
    *["made thing", "quality", "body", "thought", "communication", "event", "feeling", "food"],
    *["group", "place", "motive", "natural object", "person", "phenomenon", "plant"],
    *["money and possessions", "process", "quantity", "relation", "shape", "state", "substance"],
    *["time", "body", "change", "thought", "communication", "competition", "eating and using"],
    *["contact", "creation", "feeling", "motion", "perception", "money and possessions"],
    *["social life", "state", "weather", "description"],
]
_SUFFIXES = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh oes:o men:man ies:y",
    "verb": "s: ies:y es:e es: ed:e ed: ing:e ing: ied:y",
    "adjective": "er: est: er:e est:e ier:y iest:y",
    "adverb": "",
}


@dataclass(frozen=True, eq=False)
class Synset:
    part_of_speech: str
    category: str
    lemmas: tuple[str, ...]
    """As written, with capitals, and with _ for a space."""
    pointers: tuple[tuple[str, str], ...]
    gloss: str

    def linked(self, symbol: str) -> list["Synset"]:
        """By `@` to what it is a kind of, `@i` to what it is one of, `;u` to a note on usage."""
        return [synsets()["noun", offset] for each, offset in self.pointers if each == symbol]

    @property
    def is_unique_thing(self) -> bool:
        return bool(self.linked("@i"))

    @property
    def usage(self) -> set[str]:
        return {note.lemmas[0] for note in self.linked(";u")}

    def is_a(self, *kinds: str) -> bool:
        return self.lemmas[0] in kinds or any(each.is_a(*kinds) for each in self.linked("@"))

    @property
    def definition(self) -> str:
        """The gloss without its examples."""
        return re.split(r'[;:,]? *"', self.gloss)[0].strip(" ;:").replace("`", "'")


@dataclass(frozen=True)
class Sense:
    synset: Synset
    number: int
    uses: int
    """How often the word had this sense in WordNet's tagged texts."""


@functools.cache
def synsets() -> dict[tuple[str, str], Synset]:
    found = {}
    for part, name in _FILES.items():
        for line in (_FOLDER / f"data.{name}").read_text().splitlines():
            if line.startswith(" "):
                continue
            head, _, gloss = line.partition(" | ")
            offset, category, _, count, *rest = head.split()
            end = 2 * int(count, 16)
            lemmas = tuple(re.sub(r"\(\w+\)$", "", each) for each in rest[:end:2])
            links = [rest[end + 1 + 4 * n : end + 4 + 4 * n] for n in range(int(rest[end]))]
            pointers = tuple((symbol, to) for symbol, to, kind in links if kind == "n")
            found[part, offset] = Synset(part, _CATEGORIES[int(category)], lemmas, pointers, gloss)
    return found


@functools.cache
def senses() -> dict[str, list[Sense]]:
    """For each lemma in lower case, its senses with the main one first."""
    found: dict[str, list[Sense]] = defaultdict(list)
    for line in (_FOLDER / "index.sense").read_text().splitlines():
        key, offset, number, uses = line.split()
        lemma, _, rest = key.partition("%")
        found[lemma].append(Sense(synsets()[_BY_DIGIT[rest[0]], offset], int(number), int(uses)))
    for lemma, each in found.items():
        found[lemma] = sorted(each, key=functools.partial(_rank, each))
    return dict(found)


def common_senses(word: str) -> list[Sense]:
    """Those in which it is written in lower case."""
    return [sense for sense in senses().get(word, ()) if word in sense.synset.lemmas]


def uses(word: str, part: str) -> int:
    return sum(s.uses for s in common_senses(word) if s.synset.part_of_speech == part)


def bases(word: str) -> Iterator[tuple[str, str]]:
    """Each other lemma, with its part of speech, that the word may be an inflection of."""
    for part, rules in _SUFFIXES.items():
        candidates = list(_exceptions(part).get(word, ()))
        for ending, replacement in (rule.split(":") for rule in rules.split()):
            if word.endswith(ending) and not word.endswith("ss") and candidates[:1] != [word]:
                candidates.append(word.removesuffix(ending) + replacement)
        for base in candidates:
            parts = {sense.synset.part_of_speech for sense in common_senses(base)}
            if base != word and len(base) > 1 and part in parts:
                yield base, part


def _rank(all_senses: list[Sense], sense: Sense) -> tuple[int, int, int, int]:
    part = sense.synset.part_of_speech
    alike = [each for each in all_senses if each.synset.part_of_speech == part]
    return -sum(each.uses for each in alike), -len(alike), list(_FILES).index(part), sense.number


@functools.cache
def _exceptions(part: str) -> dict[str, list[str]]:
    lines = (_FOLDER / f"{_FILES[part]}.exc").read_text().splitlines()
    return {form: others for form, *others in map(str.split, lines)}
