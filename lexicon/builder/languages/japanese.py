"""Building the Japanese pack from EDICT: nouns by their reading, and how their kanji are read."""

import functools
import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import log10
from pathlib import Path

import parlorbot_lexicon
from builder.sources import CACHE, own
from parlorbot_lexicon.packs.offence import Offence
from parlorbot_lexicon.packs.rules import RARE, read_rules
from parlorbot_lexicon.packs.writing import Written, write_pack

DATA = Path(parlorbot_lexicon.__file__).parent / "data"
RULES = read_rules(DATA / "ja")

_PACKAGE = "edict=2021.02.03-1"
_SHARE = CACHE / "edict" / "usr" / "share"
_LINE = re.compile(r"(\S+) (?:\[(\S+)\] )?/(.+)/")
_SENSE = re.compile(r"(?:^|/)((?:\([\w,-]+\) )+)")
_KATAKANA = str.maketrans({chr(code): chr(code + 0x60) for code in range(0x3041, 0x3097)})
_NOUN = {"n", "n-t", "n-adv", "pn"}
_MISREAD = {"ok", "ik"}
_DATED = {"arch", "obs", "obsc"}
_RUDE = {"vulg", "derog", "X"}
_EXCLAIMED = {"int", "exp"}
_SAID_ALONE = {"adj-i", "adj-ix", "adj-na", "adv", "adv-to", "conj", "pn", *_EXCLAIMED}
_TOUCHY = re.compile(
    r"\b(sex|erotic|porn|prostitut|rape\b|genital|penis|vagin|murder|kill|suicid|massacre|corpse"
    r"|tortur|slave|terroris|narcotic|excrement|feces|faeces|urin|cancer)"
)
# By a verb's last kana, what replaces it in the past tense.
_PAST = {"く": "いた", "ぐ": "いだ", "す": "した"}
_PAST |= dict.fromkeys("うつる", "った") | dict.fromkeys("ぬぶむ", "んだ")
_NOTICE = """
The Japanese pack is licensed apart from parlorbot's code, under Creative Commons
Attribution-ShareAlike 4.0 International (licences/cc-by-sa-4.0.txt), as section 4(b) of
version 3.0 allows for an adaptation. None of the authors below endorses it.

EDICT of 2021-02-03, copyright James William Breen and the Electronic Dictionary Research and
Development Group (http://www.edrdg.org/), from Debian's package edict.
    The nouns, their spellings and readings, and which are common. They were selected, written in
    hiragana and stripped of their meanings. The Group keeps its copyright over this material.
    CC BY-SA 3.0 (http://creativecommons.org/licenses/by-sa/3.0/), on the Group's terms.
    Its licence statement is licences/edict.txt, and its documentation is licences/edict_doc.html.
    See also http://www.csse.monash.edu.au/~jwb/edict.html.
    Those terms ask software to acknowledge EDICT in its documentation and publicity, and a web
    server to do so on each page that shows words from it.

wordfreq 3.1.1, by Robyn Speer.
    How common each word is. Its data is CC BY-SA 4.0. ../NOTICE names what it draws on.

The lists in lexicon/builder/lists/ja were written for this project, and are model-written.
"""


@dataclass(frozen=True)
class Entry:
    """One line of EDICT: a spelling with one of its readings."""

    spelling: str
    reading: str
    senses: tuple[frozenset[str], ...]
    """The marks of each sense, such as its parts of speech."""
    meaning: str
    is_common: bool

    @property
    def is_noun(self) -> bool:
        is_kana = RULES.letters.issuperset(self.reading) and not RULES.loses(self.reading[:1])
        return is_kana and any(sense & _NOUN for sense in self.senses)

    @property
    def rank(self) -> tuple[bool, bool]:
        return not self.is_common, self.is_dated

    @property
    def is_dated(self) -> bool:
        return all(sense & _DATED for sense in self.senses)

    @property
    def zipf(self) -> float:
        """The score of its spelling, or of its katakana if it is usually written in kana."""
        in_kana = [self.reading.translate(_KATAKANA)] if "uk" in self.senses[0] else []
        return max(_zipfs().get(form, 0) for form in (self.spelling, *in_kana))


def build(folder: Path = DATA / "ja") -> Written:
    """Write the pack. Its picks come back commonest first."""
    every = list(_entries())
    spelled = _by_spelling([entry for entry in every if entry.is_noun])
    nouns = [entry for entries in spelled.values() for entry in entries]
    # A spelling's frequency belongs to its usual readings only.
    usual = [it for group in spelled.values() for it in group if it.is_common or len(group) == 1]
    usual.sort(key=lambda entry: -entry.zipf)
    spellings = {
        spelling: [first.reading, *(each.reading for each in others if not each.is_dated)]
        for spelling, (first, *others) in spelled.items()
    }
    things = sorted(own("ja/nouns"))
    plain = [spellings.get(RULES.fold(each), [RULES.fold(each)])[0] for each in things]
    tiers = dict.fromkeys(plain, 2)
    for entry in usual:
        tiers[entry.reading] = min(_tier(entry), tiers.get(entry.reading, RARE))
    never = Offence(map(RULES.fold, own("ja/never-pick")))
    rude = {entry.reading for entry in every if entry.senses[0] & _RUDE}
    picks = [entry.reading for entry in usual if _may_pick(entry)] + plain
    _copy_licences(folder)
    return write_pack(
        folder,
        words=(entry.reading for entry in nouns),
        tiers=tiers,
        picks=(word for word in picks if word not in rude and not never.matches(word)),
        offensive=own("ja/offensive") | _only_rude(nouns),
        nouns=things,
        spellings=spellings,
        chat=_said_alone(every) & {*spellings, *(entry.reading for entry in nouns)},
        notice=_NOTICE,
    )


def _entries() -> Iterator[Entry]:
    if not _SHARE.exists():
        CACHE.mkdir(exist_ok=True)
        subprocess.run(["apt-get", "download", _PACKAGE], cwd=CACHE, check=True)
        subprocess.run(["dpkg", "-x", next(CACHE.glob("edict_*.deb")), CACHE / "edict"], check=True)
    for line in (_SHARE / "edict" / "edict").read_text(encoding="euc_jp").splitlines()[1:]:
        if found := _LINE.fullmatch(line):
            spelling, reading, text = found.groups()
            senses = tuple(frozenset(re.findall(r"[\w-]+", each)) for each in _SENSE.findall(text))
            if senses and not senses[0] & _MISREAD:
                word = RULES.fold(reading or spelling).replace("・", "")
                yield Entry(spelling, word, senses, _SENSE.sub("", text), text.endswith("/(P)"))


def _by_spelling(nouns: list[Entry]) -> dict[str, list[Entry]]:
    """Group nouns by folded spelling, commonest reading first.

    One whose usual reading is a single kana (木) is left out, or it would be misread.
    """
    grouped = defaultdict(list)
    for entry in sorted(nouns, key=lambda entry: entry.rank):
        grouped[RULES.fold(entry.spelling)].append(entry)
    return {spelling: group for spelling, group in grouped.items() if group[0].reading[1:]}


def _tier(entry: Entry) -> int:
    by_score = next((tier for tier in (1, 2, 3) if entry.zipf >= 5 - tier), RARE)
    return min(by_score, 3) if entry.is_common else max(by_score, 2)


def _may_pick(entry: Entry) -> bool:
    """Common nouns and well-known loanwords, without names or touchy subjects."""
    is_loanword = entry.spelling == entry.reading.translate(_KATAKANA)
    first = entry.senses[0]
    return (
        (entry.is_common or (is_loanword and entry.zipf >= 3.3 and len(entry.reading) > 3))
        and "n" in first
        and not first & {*_DATED, *_SAID_ALONE, "adj-f", "sl"}
        and not any(sense & {*_RUDE, "sens"} for sense in entry.senses)
        and not entry.meaning[0].isupper()
        and not _TOUCHY.search(entry.meaning)
    )


def _only_rude(nouns: list[Entry]) -> set[str]:
    """The readings and spellings that are first of all rude, whichever noun they stand for."""
    rude: set[str] = set()
    decent: set[str] = set()
    for entry in nouns:
        forms = entry.reading, RULES.fold(entry.spelling)
        (rude if entry.senses[0] & _RUDE else decent).update(forms)
    return rude - decent


def _said_alone(entries: list[Entry]) -> set[str]:
    """What may be a whole remark: exclamations, adjectives, adverbs and verbs."""
    common: set[str] = set()
    rare: set[str] = set()
    for entry in entries:
        first = entry.senses[0]
        is_verb = any(re.match("v[15k]|vs-", mark) for mark in first)
        if is_verb or first & _SAID_ALONE or any(sense & _EXCLAIMED for sense in entry.senses):
            (common if entry.is_common else rare).add(RULES.fold(entry.spelling))
            if entry.is_common or "uk" in first:
                (common if entry.is_common else rare).add(entry.reading)
        if is_verb and entry.is_common:
            past = "た" if "v1" in first else _PAST.get(entry.reading[-1], "た")
            common.add(entry.reading[:-1] + past)
    # A rare remark, such as the bang ぱん, gives way to a common noun.
    nouns = [entry for entry in entries if entry.is_common and entry.is_noun]
    return common | rare.difference(*((it.reading, RULES.fold(it.spelling)) for it in nouns))


def _copy_licences(folder: Path) -> None:
    licences = folder / "licences"
    licences.mkdir(exist_ok=True)
    shutil.copyfile(_SHARE / "doc/edict/copyright", licences / "edict.txt")
    shutil.copyfile(_SHARE / "doc/edict/edict_doc.html", licences / "edict_doc.html")
    shutil.copyfile(DATA / "licences/cc-by-sa-4.0.txt", licences / "cc-by-sa-4.0.txt")


@functools.cache
def _zipfs() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return {word: log10(share) + 9 for word, share in get_frequency_dict("ja").items()}
