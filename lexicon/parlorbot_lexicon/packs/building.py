"""This module builds a pack from Hunspell dictionaries and an author's word lists."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from parlorbot_lexicon.packs.hunspell import read_hunspell
from parlorbot_lexicon.packs.offence import Offence
from parlorbot_lexicon.packs.rules import PackError, Rules, read_rules
from parlorbot_lexicon.packs.vocabulary import Vocabulary
from parlorbot_lexicon.packs.writing import write_pack

# These are about the ranks at which wordfreq's Zipf score falls below 4, 3 and 2.
_TIER_ENDS = (7_000, 30_000, 100_000)
_MOST_PICKS = 20_000
_SHORTEST_PICK = 3
_FIELD = re.compile(r'[^\s,;|"]+')
_WRITTEN_LISTS = ("nouns.txt", "offensive.txt", "picks.txt", "chat.txt")


def build(
    folder: Path,
    dictionaries: Sequence[Path],
    frequent: Path,
    offensive: Path | None,
    never_pick: Path | None,
    nouns: Path | None,
    capitalised: bool,
) -> Iterator[str]:
    """Write the pack, and say what went into it and what didn't."""
    rules, notice = read_rules(folder), _text(folder / "NOTICE")
    written_over = {(folder / name).resolve() for name in _WRITTEN_LISTS}
    for path in filter(None, (frequent, offensive, never_pick, nouns)):
        if path.resolve() in written_over:
            raise PackError(f"{path} would be written over. Keep your lists outside {folder}.")
    ranked = dict.fromkeys(rules.fold(row[0]) for row in _rows(frequent))
    avoided = Offence(map(rules.fold, _entries(never_pick)))
    offences, things = _entries(offensive), _entries(nouns)

    vocabulary = Vocabulary()
    for path in dictionaries:
        vocabulary.add(read_hunspell(path), capitalised=capitalised)
        if not vocabulary.words:
            raise PackError(f"{path} has no words. Entries with capitals are taken for names.")
    words = set(map(rules.fold, vocabulary.words))
    yield from _stray_letters(rules, words)
    headwords = set(map(rules.fold, vocabulary.headwords))
    headwords -= set(map(rules.fold, vocabulary.names))
    picks = [
        word
        for word in ranked
        if word in headwords and len(word) >= _SHORTEST_PICK and not avoided.matches(word)
    ]
    if not picks:
        raise PackError(f"{frequent} has no word that the bot could pick. Put one on each line.")
    written = write_pack(
        folder,
        words=words,
        tiers={word: 1 + bisect(_TIER_ENDS, rank) for rank, word in enumerate(ranked)},
        picks=picks[:_MOST_PICKS],
        offensive=offences,
        nouns=things,
        notice=notice,
    )
    if written.refused_nouns:
        yield f"These nouns are unknown or offensive: {', '.join(written.refused_nouns)}."
    if not written.nouns:
        yield "The pack has no nouns, which Shibboleth needs. Give it some with --nouns."
    if not offences:
        yield "The bot may say anything that is frequent. List what it mustn't with --offensive."
    yield (
        f"{rules.english_name} has {written.words:,} words, {len(written.picks):,} picks and "
        f"{len(written.nouns):,} nouns, in {written.size / 1e6:.1f} MB."
    )


def _stray_letters(rules: Rules, words: set[str]) -> Iterator[str]:
    left_out = [word for word in words if word.isalpha() and not rules.letters.issuperset(word)]
    letters = Counter(letter for word in sorted(left_out) for letter in word)
    if strays := [letter for letter, _ in letters.most_common() if letter not in rules.letters]:
        yield f"Words left out, as `alphabet` lacks {', '.join(strays[:10])}: {len(left_out):,}."


def _entries(path: Path | None) -> list[str]:
    return [entry for row in _rows(path) for entry in row] if path else []


def _rows(path: Path) -> list[list[str]]:
    """These are the words of each line, without its comment, and without ranks or counts."""
    lines = (_FIELD.findall(line.partition("#")[0]) for line in _text(path).splitlines())
    rows = ([field for field in line if any(map(str.isalpha, field))] for line in lines)
    return [row for row in rows if row]


def _text(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig")
        if "\0" in text:
            raise UnicodeError
    except OSError as error:
        raise PackError(f"{path} can't be read: {error.strerror}.") from error
    except UnicodeError as error:
        raise PackError(f"{path} is not in UTF-8. Save it as UTF-8.") from error
    return text
