"""Write the data file and its licence texts, to the package or to the path that is given."""

import shutil
import sqlite3
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any

from builder import choices, meanings, playable, sources, written_clues
from parlorbot_lexicon.store import PATH, letters_key

SCHEMA = """
-- Keyed by a checksum of a word's sorted letters, so that its anagrams lie beside it.
CREATE TABLE word (letters INT, word TEXT, tier INT, ordinary INT, sense INT, base TEXT,
    PRIMARY KEY (letters, word)) WITHOUT ROWID;
CREATE TABLE sense (id INTEGER PRIMARY KEY, part_of_speech TEXT, definition TEXT);
CREATE TABLE offensive (word TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE noun (word TEXT PRIMARY KEY) WITHOUT ROWID;

-- Rows that are alike have consecutive ids, and a run says where each such stretch lies.
CREATE TABLE choice (id INTEGER PRIMARY KEY, word TEXT);
CREATE TABLE choice_run (first TEXT, last TEXT, tier INT, length INT, start INT, count INT,
    PRIMARY KEY (first, last, tier, length)) WITHOUT ROWID;
-- A null clue is the definition unchanged. Poor puzzles come last, and are in no run.
CREATE TABLE puzzle (id INTEGER PRIMARY KEY, word TEXT UNIQUE, origin TEXT, category TEXT,
    syllables INT, clue TEXT, topic TEXT, poor INT);
CREATE TABLE puzzle_run (category TEXT, tier INT, length INT, start INT, count INT,
    PRIMARY KEY (category, tier, length)) WITHOUT ROWID;
"""


def main(path: Path) -> None:
    sources.fetch()
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(SCHEMA)
        _write_words(db)
        _insert(db, "offensive", [(word,) for word in sorted(choices.offensive())])
        _insert(db, "noun", [(word,) for word in choices.nouns()])
        words = [(word,) for word in choices.choosable()]
        _write_runs(db, "choice", words, lambda w: (w[0], w[-1], choices.tier(w), len(w)))
        _write_puzzles(db)
        db.commit()
        path.unlink(missing_ok=True)
        db.execute("VACUUM INTO ?", [str(path)])
        for table in ("word", "sense", "choice", "puzzle", "noun", "offensive"):
            print(f"{table}: {db.execute(f'SELECT count(*) FROM {table}').fetchone()[0]:,}")
    print(f"{path.name}: {path.stat().st_size:,} bytes")
    _copy_licences(path.parent / "licences")


def _write_words(db: sqlite3.Connection) -> None:
    senses: dict[tuple[str, str], int] = {}
    rows = []
    for word in sorted(playable.every_word()):
        head, sense_id = meanings.headword(word), None
        if head and (sense := meanings.main_sense(head)):
            meaning = (sense.part_of_speech, meanings.definition(sense))
            if written := written_clues.by_word().get(head):
                meaning = (written.part_of_speech, written.text)
            sense_id = senses.setdefault(meaning, len(senses))
        base = head if head != word else None
        ordinary = word in playable.ordinary()
        rows.append((letters_key(word), word, choices.tier(word), ordinary, sense_id, base))
    _insert(db, "word", sorted(rows))
    _insert(db, "sense", [(sense_id, *meaning) for meaning, sense_id in senses.items()])


def _write_puzzles(db: sqlite3.Connection) -> None:
    puzzles = {each.word: each for each in meanings.puzzles()}
    rows: list[tuple[Any, ...]] = []
    poor: list[tuple[Any, ...]] = []
    for p in puzzles.values():
        masked = p.clue if meanings.MASK in p.clue else None
        row = (p.word, p.origin, p.category, p.syllables, masked, p.topic, p.is_poor)
        (poor if p.is_poor else rows).append(row)
    _write_runs(db, "puzzle", rows, lambda w: (puzzles[w].category, puzzles[w].tier, len(w)))
    _insert(db, "puzzle", [(number, *row) for number, row in enumerate(poor, len(rows))])


def _write_runs(
    db: sqlite3.Connection,
    table: str,
    rows: Iterable[tuple[Any, ...]],
    traits: Callable[[str], tuple[Any, ...]],
) -> None:
    ordered = sorted(rows, key=lambda row: (traits(row[0]), row[0]))
    _insert(db, table, [(number, *row) for number, row in enumerate(ordered)])
    runs, start = [], 0
    for shared, alike in groupby(traits(row[0]) for row in ordered):
        count = len(list(alike))
        runs.append((*shared, start, count))
        start += count
    _insert(db, f"{table}_run", runs)


def _insert(db: sqlite3.Connection, table: str, rows: Sequence[tuple[Any, ...]]) -> None:
    db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def _copy_licences(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, path in sources.licences().items():
        shutil.copyfile(path, folder / f"{name}.txt")


main(Path(sys.argv[1]) if sys.argv[1:] else PATH)
