"""The base of every table, and the columns that tell the host whose data a row is."""

import peewee

database = peewee.DatabaseProxy()


class Model(peewee.Model):
    """A peewee model in the bot's database. Its table's name starts with its game's."""

    class Meta:
        database = database
        only_save_dirty = True
        legacy_table_names = False  # so that indexes are named after the table, and can't clash


class ServerField(peewee.BigIntegerField):
    """A server's id. The row is deleted 30 days after that server removes the bot.

    A table without one belongs to the same server as the row that its foreign key leads to.
    """


class MemberField(peewee.BigIntegerField):
    """A member's id. `/privacy export` gives them the row, and `/privacy forget` deletes it.

    With `null=True` the row is not theirs: it stays, and only this column is emptied.
    """
