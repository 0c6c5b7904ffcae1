"""This module reads the model-written clues in the folder `clues`.

A line is `word | part of speech | topic | clue`. A noun may name one of `KINDS`, as in
`noun: food`. The topic is one of `lists/topics.txt`, or `-` for a word that makes a poor puzzle.
"""

import functools
import re
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
KINDS = (
    *("animal", "body", "feeling", "food", "made thing"),
    *("person", "place", "plant", "substance", "time"),
)
"""These are the broad categories that a quest is likeliest to ask for."""


class WrittenClue(NamedTuple):
    """A written clue defines the sense of a word that people think of first."""

    part_of_speech: str
    kind: str | None
    topic: str | None
    text: str


@functools.cache
def by_word() -> dict[str, WrittenClue]:
    topics = {"-", *re.split(r" *[;\n] *", "\n".join(_lines(HERE / "lists" / "topics.txt")))}
    found = {}
    for path in sorted((HERE / "clues").glob("*.txt")):
        for line in _lines(path):
            cells = [each.strip() for each in line.split("|")]
            if len(cells) != 4 or cells[0] in found:
                raise SystemExit(f"{path.name}: give each word one line of four cells: {line}")
            word, grammar, topic, text = cells
            part, _, kind = grammar.partition(": ")
            if topic not in topics or kind not in ("", *KINDS):
                raise SystemExit(f"{path.name}: {word} has an unknown topic or kind.")
            found[word] = WrittenClue(part, kind or None, None if topic == "-" else topic, text)
    return found


def _lines(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]
