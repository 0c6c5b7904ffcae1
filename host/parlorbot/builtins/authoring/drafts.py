"""This module writes a game's next migration."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import peewee
from playhouse.migrations import template
from playhouse.schema_diff import diff_models

from parlorbot.admin import Schema
from parlorbot.builtins.authoring import schema
from parlorbot.builtins.authoring.renames import Answers, Rename, apply_renames


class Draft(NamedTuple):
    """A draft is a new migration's file, with what its author should check."""

    path: str
    renames: list[Rename]
    drops: list[str]


def write_draft(game: Schema, words: list[str], said: Answers) -> Draft:
    """Write the next migration, for tables, columns and indexes that come, go or are renamed."""
    with (
        schema.migrated(game, exact_types=True) as built,
        schema.declared(game, exact_types=True) as wanted,
    ):
        renames = apply_renames(built, wanted, said)
        first = [*(each.step for each in renames), *_drop_misnamed_indexes(built, wanted)]
        diff = diff_models(built, game.models)
        diff = diff._replace(add_columns=list(map(_with_stored_default, diff.add_columns)))
        gone = _children_first(built, schema.tables(built) - schema.tables(wanted))
        body = _body(diff, first, [("drop_table", name) for name in gone])
        source = _with_imports(_frozen(body, game), " ".join(words).capitalize())
        path = game.runner(built).create("_".join(words), source)
    return Draft(str(path), renames, [*map(".".join, diff.drop_columns), *gone])


def _drop_misnamed_indexes(
    built: peewee.Database, wanted: peewee.Database
) -> list[tuple[str, ...]]:
    """An index is named after its table and columns, so a rename has it dropped and made again."""
    steps: list[tuple[str, ...]] = []
    for table in sorted(schema.tables(built) & schema.tables(wanted)):
        names = {each.name for each in wanted.get_indexes(table)}
        for index in built.get_indexes(table):
            if index.name not in names and not index.name.startswith("sqlite_"):
                built.execute_sql(f'DROP INDEX "{index.name}"')
                steps.append(("drop_index", table, index.name))
    return steps


def _children_first(opened: peewee.Database, tables: set[str]) -> list[str]:
    """PostgreSQL won't drop a table while another refers to it."""
    parents = {
        it.dest_table
        for each in tables
        for it in opened.get_foreign_keys(each)
        if it.dest_table != each
    }
    children = tables - parents or tables
    return [*sorted(children), *_children_first(opened, tables - children)] if tables else []


def _with_stored_default(field: Any) -> Any:
    """A field class of someone's own may store a value as another, and peewee's own would not."""
    if type(field) is _peewee_class(field) or field.default is None:
        return field
    copy = field.clone()
    copy.default = field.db_value(field.default() if callable(field.default) else field.default)
    return copy


def _body(diff: Any, first: Iterable[Sequence[str]], last: Iterable[Sequence[str]]) -> str:
    def lines(steps: Iterable[Sequence[str]]) -> str:
        calls = (f"{method}({', '.join(map(repr, arguments))})" for method, *arguments in steps)
        return "".join(f"\n    migrator.migrate(migrator.{each})" for each in calls)

    written = template(diff).partition("from peewee import *\n")[2].partition("\n\n\ndef down(")[0]
    head, up, steps = re.sub(r"# TODO: .*down\(\).*\n", "", written).partition(
        "def up(migrator, db):"
    )
    steps = lines(first) + steps.removesuffix("\n    pass") + lines(last)
    for model in diff.create_tables:
        for key in (each for each in model._meta.refs if not each.index):
            line = rf"(class {model.__name__}\(Model\):.*?    {key.name} = [^\n]*)\)\n"
            steps = re.sub(line, r"\1, index=False)\n", steps, count=1, flags=re.DOTALL)
    for key in diff.add_columns:
        if isinstance(key, peewee.ForeignKeyField) and not key.index:
            line = rf"(add_column\({key.model._meta.table_name!r}, {key.column_name!r}, .*)\)\)\)"
            steps = re.sub(line, r"\1, index=False)))", steps)
    steps = re.sub(r"( +)table_name = .*", r"\g<0>\n\1legacy_table_names = False", steps)
    steps = re.sub(r"\n( +class Meta:| +db\.create_tables)", r"\n\g<0>", steps)
    steps = re.sub(r"(?<=\S)\n    class ", "\n\n    class ", steps.replace("):\n\n", "):\n"))
    steps = re.sub(r"""(?<=[ (=])'([\w ]*)'(?=[,)\n])""", r'"\1"', steps)
    return head + up + (steps or "\n    pass")


def _frozen(body: str, game: Schema) -> str:
    """A released migration must mean the same for good, so it uses nothing but peewee's own."""
    for field in _fields(game):
        own, plain = type(field), _peewee_class(field)
        if own is not plain and own.field_type == plain.field_type:
            body = body.replace(f"from {own.__module__} import {own.__name__}\n", "")
            body = re.sub(rf"(?<=[=,] ){own.__name__}\(", f"{plain.__name__}(", body)
    return body


def _fields(game: Schema) -> Iterator[peewee.Field]:
    for model in game.models:
        yield from model._meta.sorted_fields


def _peewee_class(field: peewee.Field) -> Any:
    return next(each for each in type(field).__mro__ if each.__module__ == "peewee")


def _with_imports(body: str, title: str) -> str:
    head, up, steps = body.partition("def up(")
    used = set(re.findall(r"\b[A-Z]\w+(?=\(|\):)", steps)) - set(re.findall(r"class (\w+)", steps))
    names = ", ".join(sorted(used & set(peewee.__all__)))
    groups = [
        [f'"""{title}."""'],
        re.findall(r"(?m)^import .*", head),
        [*[f"from peewee import {names}"] * bool(names), *re.findall(r"(?m)^from .*", head)],
        re.findall(r"(?m)^# TODO: .*", head),
    ]
    return "\n\n".join("\n".join(each) for each in groups if each) + f"\n\n\n{up}{steps}\n"
