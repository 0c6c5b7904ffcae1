"""This module compares a game's models with what its migrations build, and drafts the rest."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager

import peewee
from playhouse.migrations import template
from playhouse.schema_diff import diff_models

from parlorbot.admin import Schema


def differences(game: Schema) -> list[str]:
    """List where the migrations and the models disagree."""
    models = list(game.models)
    with _migrated(game) as built, closing(peewee.SqliteDatabase(":memory:")) as declared:
        with declared.bind_ctx(models):
            declared.create_tables(models)
        have, want = set(_facts(built)), set(_facts(declared))
    return [f"Only the models have {fact}." for fact in sorted(want - have)] + [
        f"Only the migrations have {fact}." for fact in sorted(have - want)
    ]


def write_draft(game: Schema, words: list[str]) -> str:
    """Write the next migration, for tables, columns and indexes that come or go. Gives its path."""
    with _migrated(game) as built:
        source = _draft(built, game, " ".join(words).capitalize())
        return str(game.runner(built).create("_".join(words), source))


def _draft(built: peewee.Database, game: Schema, title: str) -> str:
    diff = diff_models(built, game.models)
    dropped = _tables(built) - {model._meta.table_name for model in game.models}
    _, _, body = template(diff).partition("from peewee import *\n")
    body = body.partition("\n\n\ndef down(")[0].removesuffix("\n    pass" if dropped else "")
    for name in sorted(dropped):
        body += f"\n    migrator.migrate(migrator.drop_table({name!r}))"
    # A released migration must mean the same for good, so it uses nothing but peewee's own.
    body = re.sub(r"from parlorbot\.\S+ import \w+\n", "", body)
    body = re.sub(r"\b(?:Member|Server)Field\(", "BigIntegerField(", body)
    for model in diff.create_tables:
        for key in (each for each in model._meta.refs if not each.index):
            line = rf"(class {model.__name__}\(Model\):.*?    {key.name} = [^\n]*)\)\n"
            body = re.sub(line, r"\1, index=False)\n", body, count=1, flags=re.DOTALL)
    body = re.sub(r"( +)table_name = .*", r"\g<0>\n\1legacy_table_names = False", body)
    body = re.sub(r"\n( +class Meta:| +db\.create_tables)", r"\n\g<0>", body)
    body = re.sub(r"'(\w*)'", r'"\1"', body).replace("\ndef up(", "\n\ndef up(")
    used = sorted(
        set(re.findall(r"\b[A-Z]\w+(?=\(|\):)", body)) & set(peewee.__all__) - _defined(body)
    )
    imports = f"\nfrom peewee import {', '.join(used)}\n" if used else ""
    return f'"""{title}."""\n{imports}{body}\n'


def _defined(source: str) -> set[str]:
    return set(re.findall(r"class (\w+)", source))


@contextmanager
def _migrated(game: Schema) -> Iterator[peewee.Database]:
    with closing(peewee.SqliteDatabase(":memory:")) as scratch:
        if game.migrations:
            game.runner(scratch).up()
        yield scratch


def _tables(opened: peewee.Database) -> set[str]:
    return {name for name in opened.get_tables() if not re.match(r"sqlite_|[^_]+_migration$", name)}


def _facts(opened: peewee.Database) -> Iterator[str]:
    for table in _tables(opened):
        for column in opened.get_columns(table):
            traits = [column.data_type, *["null"] * column.null, *["key"] * column.primary_key]
            yield f"the column {table}.{column.name} ({', '.join(traits)})"
        for index in opened.get_indexes(table):
            kind = "unique index" if index.unique else "index"
            named = "" if index.name.startswith("sqlite_") else f" {index.name}"
            yield f"the {kind}{named} on {table} ({', '.join(map(str, index.columns))})"
        for key in opened.execute_sql(f'PRAGMA foreign_key_list("{table}")'):
            yield f"the foreign key {table}.{key[3]} to {key[2]}, on delete {key[6]}"
