"""This module reads a pack's pack.toml, which holds a language's rules as data."""

import codecs
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any, get_origin

FORMAT = 1
RARE = 4
"""This is the tier of a word that a pack gives no other."""
JOINERS = "-'"
# These are settled before Unicode's own folding, which would turn some into a space and a mark.
_MARKS = str.maketrans("’‘ʼ´‐‑–゛゜", "''''---\u3099\u309a")
_KINDS = {str: "text in quotes", bool: "true or false", int: "a number", list: "a list of texts"}


class PackError(ValueError):
    """A pack can't be used. The message names the file and the fix."""


@dataclass(frozen=True)
class Rules:
    """The rules say how a language's words are written and linked. Each field is a TOML key."""

    name: str
    """This is the language's name for itself."""
    english_name: str
    alphabet: str
    """These are its letters, in lower case. Any other letter loses its accents."""
    credit: str
    """This names the sources and their licences in a line. NOTICE has the rest."""
    format: int = FORMAT
    code_page: str = "cp1252"
    """This is how Windows saves plain text in this language."""
    lower: dict[str, str] = field(default_factory=dict)
    """These capitals have another small letter than Unicode gives them."""
    upper: dict[str, str] = field(default_factory=dict)
    """These small letters have another capital than Unicode gives them."""
    same: dict[str, str] = field(default_factory=dict)
    """Each of these letters is only another way to write its value."""
    links: dict[str, str] = field(default_factory=dict)
    """Each of these letters tells words apart, but links as its value."""
    optional_accents: str = ""
    """Players may type these letters as what they link as."""
    step_back: str = ""
    """At the end of a word, these letters are passed over."""
    losing_endings: list[str] = field(default_factory=list)
    other_scripts: list[str] = field(default_factory=list)
    """Words may be spelled in these too. Each is the first word of its letters' Unicode names."""
    has_spaces: bool = True
    """Without spaces, a sentence looks like a word, so only a known word is surely a move."""
    chat: list[str] = field(default_factory=list)
    """These words are more often exclaimed than played, so they never cost a player anything."""

    @cached_property
    def letters(self) -> frozenset[str]:
        return frozenset(self.alphabet).union(self.links)

    def fold(self, text: str) -> str:
        """Write a word as the pack holds it, so that two ways to type it are equal."""
        if self.letters.issuperset(text):
            return text
        whole = unicodedata.normalize("NFKC", text.translate(_MARKS))
        small = whole.translate(self._lower).lower().translate(self._same)
        return small if self.letters.issuperset(small) else "".join(map(self._plain, small))

    def link(self, word: str) -> str:
        return self.fold(word).translate(self._links)

    def ending(self, word: str, letters: int = 1) -> str:
        linked = self.link(word)
        return (linked.rstrip(self.step_back + JOINERS) or linked)[-letters:]

    def loses(self, word: str) -> bool:
        return self.link(word).endswith(tuple(self.losing_endings))

    def is_entry(self, word: str) -> bool:
        """Whether a folded word has two letters or more, with hyphens or apostrophes inside."""
        parts = word.replace("'", "-").split("-")
        return len(word) > 1 and all(part and self.letters.issuperset(part) for part in parts)

    def is_in_other_script(self, text: str) -> bool:
        """Whether it has a letter of one of the `other_scripts`."""
        scripts = tuple(self.other_scripts)
        names = (unicodedata.name(char, "") for char in text if char.isalpha())
        return bool(scripts) and any(name.startswith(scripts) for name in names)

    def _plain(self, char: str) -> str:
        if char in self.letters:
            return char
        apart = unicodedata.normalize("NFD", char)
        bare = "".join(part for part in apart if not unicodedata.combining(part))
        bare = bare.translate(self._same)
        return bare if self.letters.issuperset(bare) else char

    @cached_property
    def _lower(self) -> Mapping[int, str]:
        return str.maketrans(self.lower)

    @cached_property
    def _same(self) -> Mapping[int, str]:
        return str.maketrans(self.same)

    @cached_property
    def _links(self) -> Mapping[int, str]:
        return str.maketrans(self.links)


def read_rules(folder: Path) -> Rules:
    """Read and check a pack's rules."""
    path = folder / "pack.toml"
    try:
        given = tomllib.loads(unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig")))
        _check_keys(given)
        rules = Rules(**given)
        _check_letters(rules)
        codecs.lookup(rules.code_page)
    except OSError as error:
        raise PackError(f"{path} can't be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise PackError(f"{path} is not in UTF-8. Save it as UTF-8.") from error
    except LookupError as error:
        raise PackError(f'{path}: `code_page` must name an encoding, like "cp1252".') from error
    except ValueError as error:
        raise PackError(f"{path}: {error}") from error
    return rules


def _check_keys(given: dict[str, Any]) -> None:
    if given.get("format", FORMAT) != FORMAT:
        raise ValueError(f"this parlorbot reads only format {FORMAT}. Upgrade it, or the pack.")
    known = {each.name: each for each in fields(Rules)}
    for key, value in given.items():
        if key not in known:
            raise ValueError(f"`{key}` is not a key. The keys are {', '.join(known)}.")
        kind: Any = get_origin(known[key].type) or known[key].type
        inside = value.values() if type(value) is dict else value if type(value) is list else ()
        if type(value) is not kind or not all(isinstance(each, str) for each in inside):
            raise ValueError(f"`{key}` must be {_KINDS.get(kind, 'a table of texts')}.")
        if kind is dict and any(len(letter) != 1 for letter in value):
            raise ValueError(f"each key of `{key}` must be one letter.")
    for key, each in known.items():
        if each.default is MISSING and each.default_factory is MISSING and not given.get(key):
            raise ValueError(f"`{key}` is missing. Add it.")


def _check_letters(rules: Rules) -> None:
    if rules.alphabet != "".join(rules.alphabet.lower().split()):
        raise ValueError("write `alphabet` in lower case, without spaces.")
    if both := sorted(rules.letters.intersection(rules.same)):
        raise ValueError(f"{both[0]} is in `same`, so take it out of `alphabet` and `links`.")
    for key, used, allowed, where in (
        ("same", "".join(rules.same.values()), rules.letters, "alphabet"),
        ("links", "".join(rules.links.values()), rules.alphabet, "alphabet"),
        ("step_back", rules.step_back, rules.alphabet, "alphabet"),
        ("losing_endings", "".join(rules.losing_endings), rules.alphabet, "alphabet"),
        ("optional_accents", rules.optional_accents, rules.links, "links"),
    ):
        if strays := [letter for letter in used if letter not in allowed]:
            raise ValueError(f"`{key}` has {strays[0]}, which is not in `{where}`.")
