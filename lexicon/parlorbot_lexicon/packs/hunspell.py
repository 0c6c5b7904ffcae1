"""This module spells out the words of a Hunspell dictionary. It needs `spylls`, to parse it."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spylls.hunspell.readers import read_aff, read_dic
from spylls.hunspell.readers.file_reader import BaseReader

from parlorbot_lexicon.packs.rules import PackError

_DECLARED = re.compile(rb"(?:^|[\r\n])(?:\xef\xbb\xbf)?[ \t]*SET[ \t]+(?:microsoft-)?(\S+)")
_JOINS_TWO_WORDS = re.compile(r"[-'’.]")


@dataclass(frozen=True)
class Entry:
    """An entry is a line of the .dic file, with all that the affixes make of it."""

    stem: str
    forms: frozenset[str]
    """The stem is among these, unless it is no word by itself."""
    is_taboo: bool
    """The dictionary knows it, but would never suggest it."""
    is_symbol: bool
    """Its case is fixed, as that of `km` is."""


def read_hunspell(dic: Path) -> Iterator[Entry]:
    """Read a .dic file and the .aff beside it.

    Compounds are not made, as there is no end to them. Nor is an affix used that has a hyphen
    or an apostrophe, as it mostly joins two words: `l'arbre`, `dá-lo`, `cat's`.
    """
    aff, words = _parse(dic)
    affixes = _Affixes(aff)
    forbidden = {
        form
        for word in words
        if aff.FORBIDDENWORD in word.flags
        for form in affixes.forms(word.stem, word.flags)
    }
    # A wrong word's inflection may happen to be listed as a right one.
    forbidden -= {word.stem for word in words if aff.FORBIDDENWORD not in word.flags}
    spell = aff.OCONV or str
    for word in words:
        if not word.flags.isdisjoint({aff.FORBIDDENWORD, aff.ONLYINCOMPOUND, aff.SUBSTANDARD}):
            continue
        yield Entry(
            spell(word.stem),
            frozenset(map(spell, set(affixes.forms(word.stem, word.flags)) - forbidden)),
            is_taboo=aff.NOSUGGEST in word.flags,
            is_symbol=aff.KEEPCASE in word.flags,
        )


class _Affixes:
    """These are the rules of an .aff file, which add a prefix and up to two suffixes to a stem."""

    def __init__(self, aff: Any) -> None:
        self._aff = aff
        self._prefixes = {flag: self._usable(rules) for flag, rules in aff.PFX.items()}
        self._suffixes = {flag: self._usable(rules) for flag, rules in aff.SFX.items()}

    def forms(self, stem: str, flags: set[str]) -> Iterator[str]:
        has_prefixes = not flags.isdisjoint(self._prefixes)
        for form, suffixes in self._suffixed(stem, flags):
            granted = {flag for suffix in suffixes for flag in suffix.flags}
            last = suffixes[-1].flags if suffixes else flags
            is_half = self._aff.CIRCUMFIX in granted
            if self._aff.NEEDAFFIX not in last and not is_half:
                yield form
            if (has_prefixes or granted) and all(suffix.crossproduct for suffix in suffixes):
                for prefixed, prefix in self._prefixed(form, flags | granted):
                    fits = prefix.crossproduct if suffixes else self._stands_alone(prefix)
                    if fits and is_half == (self._aff.CIRCUMFIX in prefix.flags):
                        yield prefixed
        if has_prefixes:
            yield from self._suffixed_by_leave_of_a_prefix(stem, flags)

    def _suffixed_by_leave_of_a_prefix(self, stem: str, flags: set[str]) -> Iterator[str]:
        for prefixed, prefix in self._prefixed(stem, flags):
            for form, suffix in self._with_suffix(prefixed, prefix.flags):
                halves = (self._aff.CIRCUMFIX in affix.flags for affix in (prefix, suffix))
                if prefix.crossproduct and suffix.crossproduct and len(set(halves)) == 1:
                    yield form

    def _suffixed(self, stem: str, flags: set[str]) -> Iterator[tuple[str, tuple[Any, ...]]]:
        yield stem, ()
        for once, first in self._with_suffix(stem, flags):
            yield once, (first,)
            for twice, second in self._with_suffix(once, first.flags):
                yield twice, (first, second)

    def _with_suffix(self, word: str, flags: Iterable[str]) -> Iterator[tuple[str, Any]]:
        for flag in flags:
            for rule in self._suffixes.get(flag, ()):
                if word.endswith(rule.strip) and self._applies(rule, word):
                    yield word.removesuffix(rule.strip) + rule.add, rule

    def _prefixed(self, word: str, flags: Iterable[str]) -> Iterator[tuple[str, Any]]:
        for flag in flags:
            for rule in self._prefixes.get(flag, ()):
                if word.startswith(rule.strip) and self._applies(rule, word):
                    yield rule.add + word.removeprefix(rule.strip), rule

    def _applies(self, rule: Any, word: str) -> bool:
        return bool((word != rule.strip or self._aff.FULLSTRIP) and rule.cond_regexp.search(word))

    def _stands_alone(self, prefix: Any) -> bool:
        return self._aff.NEEDAFFIX not in prefix.flags

    def _usable(self, rules: Iterable[Any]) -> list[Any]:
        barred = {self._aff.ONLYINCOMPOUND, self._aff.FORBIDDENWORD, self._aff.SUBSTANDARD}
        return [
            rule
            for rule in rules
            if rule.flags.isdisjoint(barred) and not _JOINS_TWO_WORDS.search(rule.add)
        ]


class _Lines(BaseReader):  # type: ignore[misc]
    """This gives spylls text that is already decoded, as its own reader hides bad bytes."""

    def __init__(self, path: Path, encoding: str) -> None:
        data = _bytes(path)
        try:
            text = data.decode("utf-8-sig" if data.startswith(codecs.BOM_UTF8) else encoding)
            if "\0" in text:
                raise UnicodeError
        except UnicodeError as error:
            raise PackError(
                f"{path} is not in {encoding}. Save it so, or name its encoding in the .aff "
                "file, with a line like SET ISO8859-1."
            ) from error
        if not text.strip():
            raise PackError(f"{path} is empty. Copy it from the dictionary again.")
        super().__init__(io.StringIO(unicodedata.normalize("NFC", text), newline=None))

    def reset_encoding(self, encoding: str) -> None:
        pass


def _parse(dic: Path) -> tuple[Any, list[Any]]:
    if dic.suffix.lower() != ".dic":
        raise PackError(f"{dic} is not a .dic file. Give the one that lies beside the .aff file.")
    path = dic.with_suffix(".AFF" if dic.suffix.isupper() else ".aff")
    declared = _DECLARED.search(_bytes(path))
    encoding = declared[1].decode("ascii", "replace") if declared else "UTF-8"
    try:
        codecs.lookup(encoding)
    except LookupError as error:
        raise PackError(f"{path}: Python can't read {encoding}. Convert it to UTF-8.") from error
    rules, stems = _Lines(path, encoding), _Lines(dic, encoding)
    reading = rules
    try:
        aff, context = read_aff(rules)
        reading = stems
        return aff, read_dic(stems, aff=aff, context=context).words
    except (ValueError, TypeError, LookupError, re.error) as error:
        where = f"{path if reading is rules else dic}, line {reading.line_no}"
        raise PackError(f"{where} is not as Hunspell's format asks. Mend or remove it.") from error


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise PackError(f"{path} can't be read: {error.strerror}.") from error
