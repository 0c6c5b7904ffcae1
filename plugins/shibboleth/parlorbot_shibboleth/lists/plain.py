"""These functions read and write a plain list, in which every cell is a word."""

import csv
import re
from collections.abc import Iterator, Sequence

from parlorbot_shibboleth.lists import entries
from parlorbot_shibboleth.lists.entries import LONGEST_WORD, Cell

_SEPARATORS = ",;\t，、"
_SEPARATOR = re.compile(f"[{_SEPARATORS}]")
_QUOTED_CELL_OR_SEPARATOR = re.compile(
    rf'(?<![^{_SEPARATORS}]) *+(?:("(?:[^"]|"")*+")|“([^“”"]*+)”) *+|[{_SEPARATORS}]'
)
# A comment, a code fence, or Excel's note of its separator.
_NOT_WORDS = re.compile(r"\s*(#(\s|#|$)|// |```\w*\s*$|sep=.\s*$)")
_NEEDS_NO_QUOTES = re.compile(rf'\w[^{_SEPARATORS}"“”|=]*')
_FEWEST_IN_A_QUOTED_LIST = 4


def lines_of(text: str) -> list[str]:
    """Split a file into lines. Those that hold no words are left blank, to keep the count."""
    return ["" if line and _NOT_WORDS.match(line) else line for line in text.splitlines()]


def cells(lines: Sequence[str]) -> Iterator[Cell]:
    """One word a line, or with commas, semicolons or tabs between them."""
    for number, line in enumerate(lines, 1):
        if line:
            pieces = _with_quotes(line) if '"' in line or "“" in line else _SEPARATOR.split(line)
            yield from ((number, each) for each in pieces if each)


def write(words: Sequence[str]) -> str:
    """Write a list that reads in again as the same words."""
    heading = ["Words"] if entries.is_heading(words[0]) else []
    return "".join(f"{_quoted(each)}\n" for each in [*heading, *words])


def _quoted(word: str) -> str:
    return word if _NEEDS_NO_QUOTES.fullmatch(word) else '"{}"'.format(word.replace('"', '""'))


def _with_quotes(line: str) -> Iterator[str]:
    """A list may mix separators and kinds of quote, where the CSV reader takes one of each."""
    if line.count('"') <= 2 and not _SEPARATOR.search(line):  # one cell, with nothing to unescape
        yield line
        return
    uniform = _QUOTED_CELL_OR_SEPARATOR.sub(_as_csv, entries.BULLETS.sub("", line, count=1))
    try:
        row = next(csv.reader([uniform], strict=True))
    except csv.Error:  # a stray quote holds nothing together
        row = _SEPARATOR.split(line)
    for cell in row:
        # A spreadsheet puts quotes around a whole list that was pasted into one cell.
        pieces = _SEPARATOR.split(cell) if len(cell) > LONGEST_WORD else []
        yield from pieces if len(pieces) >= _FEWEST_IN_A_QUOTED_LIST else [cell]


def _as_csv(found: re.Match[str]) -> str:
    return found[1] or ("," if found[2] is None else f'"{found[2]}"')
