"""These functions tell a table from a plain list, and find its column of words."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, pairwise

from parlorbot import Refused, md, tr
from parlorbot_shibboleth.lists.entries import LONGEST_WORD, Cell, clean, has_letters, is_heading

MOST_COLUMNS = 24
"""A menu has room for these, and for taking them all."""
ROWS_JUDGED = 200

_DELIMITERS = "\t;|,，"
_WIDEST_ROW, _MOST_TITLE_ROWS, _FEWEST_ROWS = 100, 10, 3
_OTHER_HEADINGS = {
    "id", "no", "no.", "#", "number", "index", "rank", "type", "kind", "category",
    "group", "theme", "topic", "tag", "tags", "pos", "part of speech", "definition", "meaning",
    "description", "translation", "hint", "clue", "note", "notes", "example", "difficulty",
    "level", "length", "count", "frequency", "score", "language", "source",
}  # fmt: skip
_USUAL_HEADINGS = _OTHER_HEADINGS | {"name", "term"}


@dataclass(frozen=True)
class Column:
    """A column is one that has text in it. Its `heading` is empty if it has none."""

    number: int
    heading: str
    samples: list[str]
    cells: Callable[[], Iterable[Cell]]


@dataclass(frozen=True)
class Table:
    """A table is a file's columns. Unless it `is_certain`, it may be a plain list in even rows."""

    columns: list[Column]
    is_certain: bool

    @property
    def word_column(self) -> Column | None:
        """This is the column to take without asking, if there is one."""
        headed = [each for each in self.columns if is_heading(each.heading)]
        sole = self.columns[:1] if not self.columns[1:] else []
        found = headed or [each for each in sole if each.heading not in _OTHER_HEADINGS]
        return found[0] if self.is_certain and len(found) == 1 else None


def find(lines: Sequence[str]) -> Table | None:
    """Judge by the first rows, with each delimiter that they have."""
    first = list(islice(filter(str.strip, lines), ROWS_JUDGED))
    used = [each for each in _DELIMITERS if sum(each in line for line in first) > 1]
    found = [table for each in used if (table := _judge(lines, each))]
    return max(found, key=lambda each: each.is_certain, default=None)


def _judge(lines: Sequence[str], delimiter: str) -> Table | None:
    try:
        sample = list(islice(_rows(lines, delimiter, strict=False), ROWS_JUDGED))
    except Refused:
        return None
    if any(len(row) > _WIDEST_ROW for _, row in sample):
        return None
    rows = [[clean(cell) for cell in row] for _, row in sample]
    if (start := _first_row(rows)) is None:
        return None
    top, body = rows[start], rows[start + 1 :]
    below = [[row[at] for row in body if row[at:] and row[at]] for at in range(len(top))]
    is_even = sum(len(row) == len(top) for row in body) >= max(_FEWEST_ROWS, 0.8 * len(body))
    is_named = bool(body) and _names_the_words(top, body)
    if not (is_named or is_even):
        return None
    is_headed = is_named or _has_headings(top, below)
    first_line = sample[start + is_headed][0]
    texts = {
        at: words
        for at, cells in enumerate(below)
        if (words := [*filter(has_letters, cells if is_headed else [top[at], *cells])])
    }
    columns = [
        Column(
            at + 1,
            top[at] if is_headed else "",
            words[:3],
            partial(_column, lines, delimiter, first_line, at, len(top)),
        )
        for at, words in texts.items()
    ]
    if not columns or not (is_headed or columns[1:]):
        return None
    has_words = not all(map(_describes, texts.values()))
    is_paired = len(top) == 2  # nobody writes a plain list two words a line
    is_certain = is_headed or (has_words and (is_paired or any(map(_describes, texts.values()))))
    columns.sort(key=lambda each: not is_heading(each.heading))
    return Table(columns[:MOST_COLUMNS], is_certain)


def _first_row(rows: list[list[str]]) -> int | None:
    """Find where the table begins, under any title."""
    first = rows[: _MOST_TITLE_ROWS + 1]
    wide = [at for at, row in enumerate(first) if sum(map(bool, row)) > 1]
    return next((at for at in wide if _is_usual_heading_row(rows[at])), wide[0] if wide else None)


def _is_usual_heading_row(row: list[str]) -> bool:
    return any(map(is_heading, row)) and not _USUAL_HEADINGS.isdisjoint(row)


def _names_the_words(top: list[str], body: list[list[str]]) -> bool:
    """Any list may have "word" in it, so that alone makes a heading only over two columns."""
    width = max(at for at, cell in enumerate(top, 1) if cell)
    fits = sum(not any(row[width:]) for row in body) >= 0.8 * len(body)
    names = [each for each in top if each]
    if len(names) == 2:
        is_paired = fits and sum(len(row) > 1 for row in body) > len(body) / 2
        return _is_usual_heading_row(top) or (is_paired and is_heading(names[0]))
    usual = sum(is_heading(each) or each in _USUAL_HEADINGS for each in names)
    return fits and any(map(is_heading, names)) and usual > len(names) / 2


def _has_headings(top: list[str], below: list[list[str]]) -> bool:
    """True if the first row is unlike those below it."""
    if all(each in _USUAL_HEADINGS or is_heading(each) for each in top if each):
        return True
    for name, cells in zip(top, below, strict=True):
        if cells[_FEWEST_ROWS - 1 :] and has_letters(name) and not any(map(has_letters, cells)):
            return True
    described = [top[at] for at, cells in enumerate(below) if _describes(cells)]
    is_named = any(map(is_heading, top)) or not _USUAL_HEADINGS.isdisjoint(described)
    return bool(described) and is_named


def _describes(cells: list[str]) -> bool:
    """True of categories and definitions, which no list of words looks like."""
    repeats = len(cells) >= _FEWEST_ROWS and len(set(cells)) <= 0.6 * len(cells)
    return repeats or sum(len(each) > LONGEST_WORD for each in cells) > 1


def _column(
    lines: Sequence[str], delimiter: str, first_line: int, at: int, width: int
) -> Iterator[Cell]:
    rows = chain(_rows(lines, delimiter, strict=True), [(0, [])])
    for (line, row), (next_line, _) in pairwise(rows):
        if line < first_line or (not next_line and _is_total(row)):
            continue
        if at and any(map(str.strip, row[width:])):  # its cells may have moved along
            why = tr(
                "Line {line:,} has too many columns. Put quotes around any entry that has "
                "{mark:code}."
            )
            raise Refused(md(why, line=line, mark=delimiter))
        if at < len(row):
            yield line, row[at]


def _is_total(row: list[str]) -> bool:
    first, *sums = map(clean, row)
    return first in ("total", "totals", "total:") and any(sums) and not any(map(has_letters, sums))


def _rows(lines: Sequence[str], delimiter: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Read the rows that have something in them, each with the line that it begins on."""
    padding = re.compile(rf'" ++(?={re.escape(delimiter)}|$)')
    ended = ((padding.sub('"', each) if '" ' in each else each) + "\n" for each in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in reader:
            if "".join(row).strip(" -:"):  # also leaves out the rule in a Markdown table
                yield line, row
            line = reader.line_num + 1
    except csv.Error:
        why = tr(
            "I can't read line {line:,} as CSV. Check that its quotes are closed, and try again."
        )
        raise Refused(md(why, line=line)) from None
