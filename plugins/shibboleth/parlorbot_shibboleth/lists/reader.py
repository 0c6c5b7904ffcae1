"""This module chooses how to read a file's text: as a plain list, or by one of its columns."""

from itertools import islice

from parlorbot_shibboleth.alphabets import ENGLISH, with_small_i
from parlorbot_shibboleth.lists import entries, json_lists, plain, tables
from parlorbot_shibboleth.lists.entries import Reading
from parlorbot_shibboleth.lists.tables import Column

EVERY_COLUMN = 0


class ListFile:
    """A list file is an upload's text. Making one raises `Refused` for JSON that has no list."""

    def __init__(self, text: str, language: str = ENGLISH) -> None:
        self.language = language
        self._lines = plain.lines_of(with_small_i(text, language))
        from_json = json_lists.find(self._lines)
        self._table = from_json or tables.find(self._lines)
        self.may_be_plain = from_json is None

    @property
    def columns(self) -> list[Column]:
        return self._table.columns if self._table else []

    @property
    def likely_column(self) -> int | None:
        """This is the number of the column to read, or `EVERY_COLUMN`, or None to ask."""
        if not (self._table and self._table.is_certain):
            return EVERY_COLUMN
        column = self._table.word_column
        return column.number if column else None

    def column(self, number: int) -> Column | None:
        return next((each for each in self.columns if each.number == number), None)

    def may_hide_heading(self, number: int) -> bool:
        """True for a column whose first row is read as a word, though it may be a heading."""
        column = self.column(number)
        return bool(column and self.may_be_plain and not column.heading)

    def read(self, number: int, *, skip_heading: bool = False) -> Reading:
        if column := self.column(number):
            cells = islice(column.cells(), skip_heading, None)
            return entries.read(
                cells, self.language, may_have_heading=self.may_hide_heading(number)
            )
        return entries.read(plain.cells(self._lines), self.language, may_have_heading=True)
