"""This module has the base of every table, and the columns that say whose data a row is."""

from typing import Any, ClassVar, Self

import peewee

from parlorbot.storage.peewee_internals import row_state
from parlorbot.storage.sql_cache import IdField, statements_for

database = peewee.DatabaseProxy()


class Model(peewee.Model):
    """This is a peewee model in the bot's database. Its table's name starts with its game's.

    `get`, `get_or_none` and `get_or_create` with keywords, `get_by_id`, `create` and `save` reuse
    their SQL, so they cost a fraction of a query built with `select` or `update`.
    """

    DoesNotExist: ClassVar[type[peewee.DoesNotExist]]

    class Meta:
        database = database
        only_save_dirty = True
        legacy_table_names = False  # so that indexes are named after the table, and can't clash

    @classmethod
    def get(cls, *query: Any, **filters: Any) -> Self:
        cache = statements_for(cls)
        if query or not cache.can_find(filters):
            return super().get(*query, **filters)
        if (row := cache.find(filters)) is None:
            raise cls.DoesNotExist(f"No {cls.__name__} has that {', '.join(filters)}.")
        return row

    @classmethod
    def get_or_none(cls, *query: Any, **filters: Any) -> Self | None:
        cache = statements_for(cls)
        if query or not cache.can_find(filters):
            return super().get_or_none(*query, **filters)
        return cache.find(filters)

    @classmethod
    def get_by_id(cls, pk: Any) -> Self:
        keys = statements_for(cls).keys
        return cls.get(**{keys[0]: pk}) if len(keys) == 1 else super().get_by_id(pk)

    @classmethod
    def get_or_create(cls, **kwargs: Any) -> tuple[Self, bool]:
        cache, wanted = statements_for(cls), kwargs.copy()
        wanted.pop("defaults", None)
        row = cache.find(wanted) if cache.can_find(wanted) else None
        return super().get_or_create(**kwargs) if row is None else (row, False)

    def save(self, force_insert: bool = False, only: Any = None) -> Any:
        cache, (data, unsaved, related) = statements_for(type(self)), row_state(self)
        changed = unsaved.difference(cache.keys)
        is_simple = only is None and cache.can_write(data) and None not in map(data.get, cache.keys)
        if not is_simple or None in map(data.get, related):  # it may refer to an unsaved row
            return super().save(force_insert, only)
        if force_insert and all(each.name in data for each in self._meta.defaults):
            cache.insert(data)
            rows = 1
        elif changed and not force_insert and self._meta.only_save_dirty:
            rows = cache.update(changed, data)
        else:
            return super().save(force_insert, only)
        unsaved.clear()
        return rows


class GlobalModel(Model):
    """This table belongs to no server: a row is a user's if it has a `MemberField`, or the bot's.

    Handlers that use one take turns, in all servers and shards, so none loses another's change.
    """

    @classmethod
    def select(cls, *args: Any, **kwargs: Any) -> Any:
        _take_turn(cls)
        return super().select(*args, **kwargs)

    @classmethod
    def insert(cls, *args: Any, **kwargs: Any) -> Any:
        _take_turn(cls)
        return super().insert(*args, **kwargs)

    @classmethod
    def update(cls, *args: Any, **kwargs: Any) -> Any:
        _take_turn(cls)
        return super().update(*args, **kwargs)

    @classmethod
    def delete(cls) -> Any:
        _take_turn(cls)
        return super().delete()


def _take_turn(table: type[Model]) -> None:
    """Lock a game's global tables until the commit. SQLite has only one writer anyway."""
    if isinstance(database.obj, peewee.PostgresqlDatabase) and database.in_transaction():
        game = table._meta.table_name.partition("_")[0]
        database.execute_sql("SELECT pg_advisory_xact_lock(hashtext(%s))", [f"parlorbot {game}"])


class ServerField(IdField):
    """This column holds a server's id. The row goes 30 days after that server removes the bot.

    A table without one belongs to the same server as the row that its foreign key leads to.
    """


class MemberField(IdField):
    """This column holds a member's id.

    `/privacy forget` deletes the row, or with `null=True` empties this column. The first one that
    can't be null says whose row it is: `/privacy export` gives it to them.
    """
