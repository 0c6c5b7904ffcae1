"""These functions read a JSON list of words, or of records that have a word each."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from parlorbot import Refused, md, tr
from parlorbot_shibboleth.lists.entries import Cell, clean, has_letters, is_heading
from parlorbot_shibboleth.lists.tables import MOST_COLUMNS, ROWS_JUDGED, Column, Table

# A plain list may begin with a bracket too, as "[sic]" does.
_START = re.compile(r"""\s*+(?:[\[{]\s*+["'\[\]{}]|\[[^\[\],]*+,[^\[\]]*+\]\s*+\Z)""")
_EXAMPLE = '["cat", "dog"]'


def find(lines: list[str]) -> Table | None:
    """Get the table that a JSON file holds, or None for a file of another kind."""
    if not _START.match(text := "\n".join(lines)):
        return None
    items = _list_in(_parse(text))
    if all(isinstance(each, str | None) for each in items):
        return Table([Column(1, "", [], partial(_strings, items))], is_certain=True)
    if not all(isinstance(each, dict) for each in items):
        raise _no_list()
    keys = sorted(items[0], key=lambda each: not is_heading(clean(each)))[:MOST_COLUMNS]
    columns = []
    for number, key in enumerate(keys, 1):
        texts = (clean(text) for _, text in _values(items[:ROWS_JUDGED], key))
        if samples := list(filter(has_letters, texts))[:3]:
            columns.append(Column(number, clean(key), samples, partial(_values, items, key)))
    if not columns:
        raise _no_list()
    return Table(columns, is_certain=True)


def _parse(text: str) -> Any:
    try:
        return json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        why = tr(
            "That looks like JSON, but line {line:,} is not valid. Write it like {example:code}."
        )
        raise Refused(md(why, line=error.lineno, example=_EXAMPLE)) from None
    except RecursionError:
        raise _no_list() from None


def _list_in(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    lists = {key: each for key, each in value.items() if isinstance(each, list)}
    found = [each for key, each in lists.items() if is_heading(key.lower())] or [*lists.values()]
    if len(found) != 1:
        raise _no_list()
    return found[0]


def _strings(items: list[str | None]) -> Iterator[Cell]:
    return ((0, each) for each in items if each)


def _values(records: list[dict[str, Any]], key: str) -> Iterator[Cell]:
    return ((0, value) for each in records if isinstance(value := each.get(key), str))


def _no_list() -> Refused:
    return Refused(
        md(
            tr("That JSON doesn't hold one list of words. Write it like {example:code}."),
            example=_EXAMPLE,
        )
    )
