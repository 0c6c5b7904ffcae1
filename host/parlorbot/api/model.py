"""The base of every table."""

import peewee

database = peewee.DatabaseProxy()


class Model(peewee.Model):
    """A peewee model in the bot's database. Its table's name starts with its game's."""

    class Meta:
        database = database
        only_save_dirty = True
        legacy_table_names = False  # so that indexes are named after the table, and can't clash
