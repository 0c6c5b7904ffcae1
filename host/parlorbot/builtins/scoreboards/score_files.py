"""These functions read and write files of scores: CSV, and Countr's JSON."""

import csv
import io
import json
import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from parlorbot import Attachment, Markdown, Member, Refused, md, tr
from parlorbot.admin import name_key
from parlorbot.kit import clip, lines

HIGHEST_SCORE = 1_000_000_000
MOST_ROWS = 50_000
_MOST_LINES = 4 * MOST_ROWS  # blank ones included
_MOST_PROBLEMS, _MOST_TITLE_ROWS, _COLUMNS_READ = 10, 20, 100
_ID_HEADINGS = ("mention", "id", "userid", "memberid", "discordid", "discorduserid", "playerid")
_NAME_HEADINGS = ("username", "member", "user", "player", "name", "displayname", "nickname")
_SCORE_HEADINGS = ("score", "scores", "points", "total", "count", "counts")
_ID = re.compile(r"(?:<@!?|=\"|')?([0-9]{17,19})(?:>|\"|\.0+)?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+)?e\+?1[5-9]", re.IGNORECASE)
_WHOLE = re.compile(r"([0-9]{1,3}(?:[,.'’\s][0-9]{3})+|[0-9]{1,20})(?:[.,]0{1,2})?")
_ROUNDED = tr(
    "A spreadsheet has rounded the ids in that file (such as {id:code}), so they no longer say "
    "who is meant. Nothing was changed. Start again from the original file, and open it with "
    "the id column set to **Text**."
)
_NO_COLUMNS = tr(
    "I can't find the scores in that file. It needs a column `id` with members' Discord ids, and "
    "a column `score`. `/games scores export` gives one to start from."
)


class _Row(NamedTuple):
    """A row is one member's part of a file, as it was written."""

    number: int
    who: str
    score: str
    decimal_mark: str = "."
    is_json: bool = False

    @property
    def place(self) -> str:
        # Translators: these say where in a file a fault is. A JSON file has entries.
        label = tr("Entry {number}") if self.is_json else tr("Line {number}")
        return label.format(number=self.number)


def write(scores: Iterable[tuple[int, int]], names: Mapping[int, str]) -> bytes:
    """Write CSV. A spreadsheet rounds `id` but leaves `mention` alone, so that is read first."""
    rows = ([it, _as_text(names.get(it, "")), score, f"<@{it}>"] for it, score in scores)
    csv.writer(text := io.StringIO()).writerows([["id", "name", "score", "mention"], *rows])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles names


def read(
    file: Attachment, score_name: str, members: Sequence[Member], code_page: str = "cp1252"
) -> dict[int, int]:
    """Get each member's score. Raises `Refused` with what is wrong, if anything is."""
    if file.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refused(tr("That is a workbook. Save it as CSV, and attach that."))
    text = re.sub(r"\A\s*```\w*\s|```\s*\Z", "", file.text(code_page))  # as copied from a chat
    rows = _json_rows(text) if text.lstrip()[:1] in ("{", "[") else _csv_rows(text, score_name)
    if not rows:
        raise Refused(tr("That file has no scores in it."))
    if len(rows) > MOST_ROWS:
        advice = tr("That file has over {most:,} scores. Split it, and import each part.")
        raise Refused(md(advice, most=MOST_ROWS))
    _refuse_rounded([each.who for each in rows], {each.id for each in members})
    return _scores(rows, members)


def _as_text(name: str) -> str:
    """Keep a spreadsheet from taking a name for a formula, a number, a date or a truth value."""
    is_plain = name[:1].isalpha() and not re.fullmatch(r"(?i)true|false|[a-z]{3,9}\W?\d+", name)
    # Where the separator is a semicolon or a tab, what follows one would be a cell of its own.
    name = re.sub(r"(?<=[;\t\r\n])(?=[\s\"]*[=+\-@])", "'", name)
    return name if is_plain or not name else f"'{name}"


def _json_rows(text: str) -> list[_Row]:
    try:
        pairs = json.loads(text, object_pairs_hook=tuple, parse_float=str, parse_int=str)
    except json.JSONDecodeError as error:
        advice = tr(
            "That file is not valid JSON: see line {line}, column {column}. Export it again."
        )
        raise Refused(md(advice, line=error.lineno, column=error.colno)) from None
    except RecursionError:
        pairs = None
    if not isinstance(pairs, tuple) or any(isinstance(it, tuple | list) for _, it in pairs):
        advice = tr("JSON must be one object from user id to score, such as {example:code}.")
        raise Refused(md(advice, example='{"123456789012345678": 42}'))
    cells = ((who.strip(), "" if it is None else str(it).strip()) for who, it in pairs)
    return [_Row(number, *each, is_json=True) for number, each in enumerate(cells, 1)]


def _csv_rows(text: str, score_name: str) -> list[_Row]:
    text = text.rstrip(",;|\t\r\n ")  # a spreadsheet may save any number of empty rows at the end
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        advice = tr("That file has over {most:,} lines. Split it, and import each part.")
        raise Refused(md(advice, most=_MOST_LINES))
    try:
        for separator in ",;\t|":
            reader = csv.reader(
                io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
            )
            mark = "," if separator == ";" else "."  # semicolons are used where commas are taken
            table = ((reader.line_num, list(map(str.strip, row))) for row in filter(any, reader))
            filled = ((number, cells) for number, cells in table if any(cells))
            for number, cells in islice(filled, _MOST_TITLE_ROWS):
                if heading := _headed_columns(cells[:_COLUMNS_READ], score_name):
                    return _rows(islice(filled, MOST_ROWS + 1), heading, len(cells), mark)
                if bare := _bare_columns(cells[:_COLUMNS_READ]):
                    rest = islice(filled, MOST_ROWS)
                    return _rows([(number, cells), *rest], bare, len(cells), mark)
    except csv.Error:
        raise Refused(
            tr("I can't read that file as CSV. Look for a quote that isn't closed.")
        ) from None
    raise Refused(md(_NO_COLUMNS))


def _headed_columns(cells: list[str], score_name: str) -> tuple[list[int], int] | None:
    """Find the columns that say who, the best first, and the one with the score."""
    headings = [re.sub(r"[\W_]", "", each).casefold() for each in cells]
    who = [headings.index(it) for it in (*_ID_HEADINGS, *_NAME_HEADINGS) if it in headings]
    wanted = (score_name.replace("_", "").replace("-", ""), *_SCORE_HEADINGS)
    score = next((headings.index(it) for it in wanted if it in headings), None)
    return (who, score) if who and score is not None else None


def _bare_columns(cells: list[str]) -> tuple[list[int], int] | None:
    """Find them in a row with no known heading above it, if it has one id and one number."""
    ids = [n for n, it in enumerate(cells) if _ID.fullmatch(it) or _SCIENTIFIC.fullmatch(it)]
    numbers = [n for n, it in enumerate(cells) if _WHOLE.fullmatch(it) and n not in ids]
    if len(ids) == 1 and len(numbers) > 1:  # a later row must not pass for the first
        raise Refused(md(_NO_COLUMNS))
    return (ids, numbers[0]) if len(ids) == len(numbers) == 1 else None


def _rows(
    table: Iterable[tuple[int, list[str]]], columns: tuple[list[int], int], width: int, mark: str
) -> list[_Row]:
    found = []
    for number, cells in table:
        # An unquoted 1,234 has become two cells, and must not be read as 1.
        has_spilt, cells = any(cells[width:]), cells + [""] * _COLUMNS_READ
        who = next(filter(None, (cells[each] for each in columns[0])), "")
        score = ", ".join(filter(None, cells[columns[1] :])) if has_spilt else cells[columns[1]]
        found.append(_Row(number, who, score, mark))
    return found


def _refuse_rounded(cells: list[str], known: Collection[int]) -> None:
    """Refuse ids that lost their last digits. A true id may look so, but only now and then."""
    if example := next(filter(_SCIENTIFIC.fullmatch, cells), None):
        raise Refused(md(_ROUNDED, id=example))
    ids = [int(found[1]) for found in map(_ID.fullmatch, cells) if found]
    ids = [each for each in ids if each not in known]
    to_15_digits = [each for each in ids if not str(each)[15:].strip("0")]
    as_doubles = [each for each in ids if Decimal(repr(float(each))) == each]
    for suspects, by_chance in (
        (to_15_digits, sum(10.0 ** (15 - len(str(each))) for each in ids)),
        (as_doubles, sum(1 / math.ulp(each) for each in ids)),
    ):
        is_all = len(suspects) == len(cells) and (suspects is to_15_digits or len(cells) > 1)
        if is_all or len(suspects) > 2 + 4 * by_chance:
            raise Refused(md(_ROUNDED, id=suspects[0]))


def _scores(rows: list[_Row], members: Sequence[Member]) -> dict[int, int]:
    named: dict[str, set[int]] = {}
    for member in members if any(not _ID.fullmatch(each.who) for each in rows) else ():
        for name in (member.name, member.username):
            named.setdefault(name_key(name), set()).add(member.id)
    scores: dict[int, int] = {}
    problems: list[Markdown] = []
    for row in rows:
        try:
            if (member_id := _member(row.who, named)) in scores:
                advice = tr("{member:code} is in the file twice. Keep one.")
                raise Refused(md(advice, member=clip(row.who, 40)))
            scores[member_id] = _score(row.score, row.decimal_mark)
        except Refused as refusal:
            problems.append(md("- {}: {}", row.place, refusal.reason))
        if len(problems) == _MOST_PROBLEMS:
            problems.append(md(tr("I stopped reading there.")))
            break
    if problems:
        raise Refused(
            lines([tr("Nothing was changed. Mend these, then import it again:"), *problems])
        )
    return scores


def _member(text: str, named: Mapping[str, set[int]]) -> int:
    if (found := _ID.fullmatch(text)) and 0 < int(found[1]) < 2**63:
        return int(found[1])
    fitting = named.get(name_key(text)) or named.get(name_key(text.lstrip("'@")), set())
    if len(fitting) == 1:
        return min(fitting)
    if fitting:
        advice = tr("Several members are called {name:code}. Give the id.")
        raise Refused(md(advice, name=clip(text, 40)))
    if not text:
        raise Refused(tr("It doesn't say whose score it is. Give their id, or remove the line."))
    advice = tr("{text:code} is no Discord id, and nobody I know. Give the id.")
    raise Refused(md(advice, text=clip(text, 40)))


def _score(text: str, decimal_mark: str) -> int:
    found = _WHOLE.fullmatch(text.removeprefix("'")[:40])
    is_whole = found and found[1].count(decimal_mark) != 1
    if found and is_whole and (score := int(re.sub(r"\D", "", found[1]))) <= HIGHEST_SCORE:
        return score
    if not text:
        raise Refused(tr("The score is missing."))
    advice = tr("{text:code} won't do as a score. Write a whole number from 0 to {most}.")
    raise Refused(md(advice, text=clip(text, 40), most=HIGHEST_SCORE))
