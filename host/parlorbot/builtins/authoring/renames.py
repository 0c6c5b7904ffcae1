"""This module tells a renamed table or column from one that has gone, so that its data is kept."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

import peewee
from playhouse.migrate import SchemaMigrator

from parlorbot.admin import CannotRun
from parlorbot.builtins.authoring.schema import tables

Shapes = Mapping[str, Hashable]
"""This has the type of each column, or the columns of each table, by name."""


class Rename(NamedTuple):
    """A rename is of one of a table's columns, or with no `table` of a table."""

    table: str
    old: str
    new: str
    is_guess: bool

    @property
    def place(self) -> str:
        return _place(self.table, self.old)

    @property
    def step(self) -> tuple[str, ...]:
        """This is the migrator's method, and then its arguments."""
        start = ("rename_column", self.table) if self.table else ("rename_table",)
        return (*start, self.old, self.new)


class Answers:
    """These are what the author has said of things that are gone, with --rename and --drop."""

    def __init__(self, renames: Sequence[str] = (), drops: Sequence[str] = ()) -> None:
        self.unused: dict[str, str | None] = dict.fromkeys(drops)
        for each in renames:
            old, _, new = each.partition("=")
            if not (old and new):
                raise CannotRun(f"--rename {each} lacks a name. Write TABLE.OLD=NEW for a column.")
            if old in self.unused:
                raise CannotRun(f"{old} is named twice. Give it one --rename, or one --drop.")
            self.unused[old] = new.rpartition(".")[2]


def apply_renames(built: peewee.Database, wanted: peewee.Database, said: Answers) -> list[Rename]:
    """Rename in `built` what `wanted` calls something else. Raises `CannotRun` if unsure."""
    migrator, done = SchemaMigrator.from_database(built), []

    def apply(table: str, before: Shapes, after: Shapes) -> None:
        for each in list(_match(table, before, after, said)):
            method, *arguments = each.step
            migrator.migrate(getattr(migrator, method)(*arguments))
            done.append(each)

    apply("", _table_shapes(built), _table_shapes(wanted))
    for table in sorted(tables(built) & tables(wanted)):
        apply(table, _column_shapes(built, table), _column_shapes(wanted, table))
    for place in said.unused:
        raise CannotRun(
            f"{place} is not a table or a column that the models have lost. "
            "Write a column as TABLE.COLUMN, with the table's name of today."
        )
    return done


def _match(table: str, before: Shapes, after: Shapes, said: Answers) -> Iterator[Rename]:
    gone = [name for name in sorted(before) if name not in after]
    new = [name for name in sorted(after) if name not in before]
    for old in [each for each in gone if _place(table, each) in said.unused]:
        gone.remove(old)
        if name := said.unused.pop(_place(table, old)):
            if name not in new:
                choices = f"Choose from {', '.join(new)}." if new else "Change the model first."
                raise CannotRun(
                    f"{_place(table, old)} can't become {name}: it isn't new. {choices}"
                )
            new.remove(name)
            yield Rename(table, old, name, is_guess=False)
    for old in gone:
        fitting = [each for each in new if after[each] == before[old]]
        if len(fitting) == 1 == sum(before[each] == before[old] for each in gone):
            yield Rename(table, old, fitting[0], is_guess=True)
        elif fitting:
            place = _place(table, old)
            raise CannotRun(
                f"{place} is gone, and may have become {' or '.join(fitting)}. Nothing is drafted. "
                f"Add --rename {place}={fitting[0]} to keep its data, or --drop {place} to lose it."
            )


def _place(table: str, name: str) -> str:
    return f"{table}.{name}" if table else name


def _table_shapes(opened: peewee.Database) -> Shapes:
    return {
        table: frozenset((each.name, each.data_type) for each in opened.get_columns(table))
        for table in tables(opened)
    }


def _column_shapes(opened: peewee.Database, table: str) -> Shapes:
    leads_to = {key.column: key.dest_table for key in opened.get_foreign_keys(table)}
    return {it.name: (it.data_type, leads_to.get(it.name)) for it in opened.get_columns(table)}
