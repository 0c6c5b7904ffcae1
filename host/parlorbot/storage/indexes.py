"""These functions index the columns that erasure goes by, so that no game has to remember to."""

from collections.abc import Iterable, Iterator
from zlib import crc32

import peewee

from parlorbot.storage.model import MemberField, Model, ServerField

_PREFIX = "host_derived_"


def add_indexes(opened: peewee.Database, models: Iterable[type[Model]]) -> None:
    with opened.atomic():
        for model in models:
            for column in _unindexed(model):
                table = model._meta.table_name
                name = f"{_PREFIX}{crc32(f'{table}.{column}'.encode()):08x}"  # names are short
                opened.execute_sql(f'CREATE INDEX IF NOT EXISTS {name} ON "{table}" ("{column}")')


def drop_indexes(opened: peewee.Database, owner: str) -> None:
    """Drop them before an owner's migrations run, since those know nothing of them."""
    for table in (each for each in opened.get_tables() if each.startswith(f"{owner}_")):
        for index in opened.get_indexes(table):
            if index.name.startswith(_PREFIX):
                opened.execute_sql(f"DROP INDEX {index.name}")


def _unindexed(model: type[Model]) -> Iterator[str]:
    meta = model._meta
    leading = {each[0][0] for each in meta.indexes if isinstance(each, tuple | list)}
    leading |= {each.name for each in meta.get_primary_keys()[:1] if each}
    for field in meta.sorted_fields:
        # A member who is only mentioned, such as a chain's last player, changes with every move.
        is_owner = isinstance(field, MemberField) and not field.null
        is_wanted = is_owner or isinstance(field, ServerField | peewee.ForeignKeyField)
        if is_wanted and not (field.index or field.unique or field.name in leading):
            yield field.column_name
