"""The base of every table, and the columns that tell the host whose data a row is."""

from typing import Any, ClassVar, Self

import peewee

from parlorbot.api import statements

database = peewee.DatabaseProxy()


class Model(peewee.Model):
    """A peewee model in the bot's database. Its table's name starts with its game's.

    `get`, `get_or_none` and `get_or_create` with keywords, `get_by_id`, `create` and `save` reuse
    their SQL, so they cost a fraction of a query built with `select` or `update`.
    """

    DoesNotExist: ClassVar[type[peewee.DoesNotExist]]
    _dirty: set[str]

    class Meta:
        database = database
        only_save_dirty = True
        legacy_table_names = False  # so that indexes are named after the table, and can't clash

    @classmethod
    def get(cls, *query: Any, **filters: Any) -> Any:
        if query or not statements.can_match(cls, filters):
            return super().get(*query, **filters)
        if (row := statements.find(cls, filters)) is None:
            raise cls.DoesNotExist(f"No {cls.__name__} has that {', '.join(filters)}.")
        return row

    @classmethod
    def get_by_id(cls, pk: Any) -> Any:
        values = pk if cls._meta.composite_key else [pk]
        return cls.get(**dict(zip(statements.key_names(cls), values, strict=True)))

    @classmethod
    def get_or_create(cls, **kwargs: Any) -> tuple[Self, bool]:
        wanted = {name: value for name, value in kwargs.items() if name != "defaults"}
        row = statements.find(cls, wanted) if statements.can_match(cls, wanted) else None
        return super().get_or_create(**kwargs) if row is None else (row, False)

    def save(self, force_insert: bool = False, only: Any = None) -> Any:
        table, data = type(self), self.__data__
        related_unsaved = any(data.get(name) is None for name in self.__rel__)
        if only is not None or related_unsaved or not statements.can_write(table, data):
            return super().save(force_insert, only)
        keys = statements.key_names(table)
        has_key, changed = None not in map(data.get, keys), self._dirty.difference(keys)
        if force_insert and has_key and all(each.name in data for each in self._meta.defaults):
            statements.insert(table, data)
            rows = 1
        elif has_key and changed and not force_insert:
            rows = statements.update(table, changed, data)
        else:
            return super().save(force_insert, only)
        self._dirty.clear()
        return rows


class ServerField(peewee.BigIntegerField):
    """A server's id. The row is deleted 30 days after that server removes the bot.

    A table without one belongs to the same server as the row that its foreign key leads to.
    """


class MemberField(peewee.BigIntegerField):
    """A member's id. `/privacy export` gives them the row, and `/privacy forget` deletes it.

    With `null=True` the row is not theirs: it stays, and only this column is emptied.
    """
