"""This module writes a language pack's data. It needs `dawg2`, which playing does not."""

import zipfile
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from parlorbot_lexicon.packs.offence import Offence
from parlorbot_lexicon.packs.rules import RARE, PackError, Rules, read_rules

_SPELLINGS_IN_A_BLOCK = 400


@dataclass(frozen=True)
class Written:
    """This says what went into a pack."""

    words: int
    picks: tuple[str, ...]
    """These are the picks that were kept, folded, in the order given."""
    nouns: tuple[str, ...]
    refused_nouns: tuple[str, ...]
    """These nouns were left out, as offensive or not among the words."""
    size: int
    """This is the size of the whole folder, in bytes."""


def write_pack(
    folder: Path | str,
    *,
    words: Iterable[str],
    tiers: Mapping[str, int],
    picks: Iterable[str],
    offensive: Iterable[str] = (),
    nouns: Iterable[str] = (),
    spellings: Mapping[str, Sequence[str]] | None = None,
    chat: Iterable[str] = (),
    notice: str,
) -> Written:
    """Write a pack's data beside its pack.toml. The same input gives the same files.

    Give every word as it is spelled, in any case and order: each is folded by the pack's rules
    (`Straße` is kept as `strasse`, `año` as `año`). `read_rules(folder).fold` does the same.

    Args:
        folder: It already holds pack.toml, whose keys are the fields of `rules.Rules`.
        words: All that a player may play, with inflections. Leave names and abbreviations out.
            Single letters are dropped, as are words with anything but the language's letters
            and inner hyphens or apostrophes.
        tiers: How common words are: 1 (wordfreq's Zipf score is 4 or more), 2 (3 or more) or
            3 (2 or more). Any other word is rare. What is not in `words` is ignored.
        picks: What the bot may play, best kept to some tens of thousands of frequent words.
            One is dropped unless it is in `words`, all letters, inoffensive and doesn't lose.
        offensive: Entries are `word`, or `stem*` for all that starts so. Players may still
            play them, but the bot never does.
        nouns: Familiar things that can be pictured, spelled as they are to be shown. One is
            dropped unless it is an inoffensive word.
        spellings: For a language with `other_scripts`, the words that each spelling may be
            read as, commonest first.
        chat: More words like those of `chat` in pack.toml, where there are too many to list.
        notice: The text of NOTICE, with each source, its authors and its licence. Put the
            licences' own texts in the folder too.
    """
    try:
        import dawg
    except ImportError as error:
        raise PackError("Writing a pack needs dawg2. Run: pip install dawg2") from error
    folder = Path(folder)
    rules = read_rules(folder)
    known = set(filter(rules.is_entry, map(rules.fold, words)))
    if not known:
        raise PackError(f"No word is written in the `alphabet` of {folder / 'pack.toml'}.")
    tier_of: dict[str, int] = {}
    for word, tier in zip(map(rules.fold, tiers), tiers.values(), strict=True):
        if word in known and 0 < tier < tier_of.get(word, RARE):
            tier_of[word] = int(tier)
    readings = _readings(rules, spellings or {}, known)
    entries = sorted({rules.fold(entry.strip()) for entry in offensive} - {"", "*"})
    offence = Offence(entries)

    def may_say(word: str) -> bool:
        read_as = word if word in known else readings.get(word, [""])[0]
        return bool(read_as) and not (offence.matches(word) or offence.matches(read_as))

    chosen = tuple(
        word
        for word in dict.fromkeys(map(rules.fold, picks))
        if word in known and rules.letters.issuperset(word)
        if may_say(word) and not rules.loses(word)
    )
    shown = {rules.fold(noun): noun for noun in nouns}
    kept = tuple(shown[word] for word in sorted(shown) if may_say(word))

    dawg.DAWG(known).save(str(folder / "words.dawg"))
    dawg.IntDAWG(tier_of).save(str(folder / "tiers.dawg"))
    _write_lines(folder / "picks.txt", _pick_lines(rules, chosen, tier_of))
    _write_lines(folder / "offensive.txt", entries)
    _write_lines(folder / "nouns.txt", kept)
    _write_lines(folder / "NOTICE", [notice.strip()])
    (folder / "chat.txt").unlink(missing_ok=True)
    if exclaimed := sorted(set(map(rules.fold, chat))):
        _write_lines(folder / "chat.txt", exclaimed)
    _write_spellings(folder / "spellings.zip", readings)
    refused = tuple(noun for word, noun in shown.items() if not may_say(word))
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    return Written(len(known), chosen, kept, refused, size)


def _readings(
    rules: Rules, spellings: Mapping[str, Sequence[str]], known: set[str]
) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for spelling, words in spellings.items():
        key = rules.fold(spelling)
        read_as = [word for word in map(rules.fold, words) if word in known]
        if read_as and key.isalpha() and key not in known:
            found[key] = list(dict.fromkeys(found.get(key, []) + read_as))
    return found


def _pick_lines(rules: Rules, picks: Iterable[str], tier_of: Mapping[str, int]) -> list[str]:
    """Each line has a first letter, an ending, a tier, a length, a width in bytes, and words."""
    runs = defaultdict(list)
    for word in sorted(picks):
        tier, width = tier_of.get(word, RARE), len(word.encode())
        runs[rules.link(word)[:1], rules.ending(word), tier, len(word), width].append(word)
    lines = (" ".join([*map(str, key), *words]) for key, words in sorted(runs.items()) if key[0])
    return ["first last tier length width words", *lines]


def _write_spellings(path: Path, readings: Mapping[str, list[str]]) -> None:
    """Sorted lines go in small blocks, each named by its first, so a look-up unpacks just one."""
    path.unlink(missing_ok=True)
    if not readings:
        return
    keys = sorted(readings)
    with zipfile.ZipFile(path, "w") as archive:
        for start in range(0, len(keys), _SPELLINGS_IN_A_BLOCK):
            block = keys[start : start + _SPELLINGS_IN_A_BLOCK]
            text = "".join(f"\n{key} {' '.join(readings[key])}" for key in block)
            archive.writestr(zipfile.ZipInfo(block[0]), text, zipfile.ZIP_DEFLATED, 9)


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_bytes("".join(f"{line}\n" for line in lines).encode())
