"""These are the host's own tables."""

from peewee import (
    BigIntegerField,
    BooleanField,
    CompositeKey,
    Database,
    DoubleField,
    IntegerField,
    TextField,
)

from parlorbot.storage.model import MemberField, Model, ServerField
from parlorbot.storage.sql_cache import statements_for


class HostRow(Model):
    """This base names the host's tables: `ServerRow` is in host_server."""

    class Meta:
        @staticmethod
        def table_function(model: type) -> str:
            return f"host_{model.__name__.removesuffix('Row').lower()}"


class ServerRow(HostRow):
    """A row is a server that the bot has met."""

    server = ServerField(primary_key=True)
    prefix = TextField(null=True)
    welcomed = BooleanField(default=False)
    removed_at = DoubleField(null=True)
    timezone = TextField(null=True)


class SwitchRow(HostRow):
    """A row says whether a game is enabled in a server."""

    server = ServerField()
    game = TextField()
    enabled = BooleanField()
    # Buttons carry this number, so raising it retires all that were posted.
    generation = IntegerField()

    class Meta:
        primary_key = CompositeKey("server", "game")


class SettingRow(HostRow):
    """A row is a value that a server chose for a game's setting, as text."""

    server = ServerField()
    game = TextField()
    name = TextField()
    value = TextField()

    class Meta:
        primary_key = CompositeKey("server", "game", "name")


class OverrideRow(HostRow):
    """A row is a value that one channel has for a game's setting, in place of its server's."""

    server = ServerField()
    game = TextField()
    channel = BigIntegerField()
    name = TextField()
    value = TextField()
    # A thread's channel, or 0 if it isn't known whether this is a thread.
    parent = BigIntegerField(null=True)

    class Meta:
        primary_key = CompositeKey("server", "game", "channel", "name")


class ClaimRow(HostRow):
    """A row says which game holds a channel."""

    channel = BigIntegerField(primary_key=True)
    server = ServerField()
    game = TextField()
    parent = BigIntegerField(null=True)
    # The newest message that has been handled. Newer ones are fetched after downtime.
    last_message_id = BigIntegerField(null=True, column_name="heard")
    # The newest that got a routine reaction. Players go by it, so it is checked after downtime.
    last_move_id = BigIntegerField(null=True)


class PlaceRow(HostRow):
    """A row is a shared match, or a thread that a game has opened."""

    id = BigIntegerField(primary_key=True)
    server = ServerField()
    game = TextField()
    channel = BigIntegerField()
    parent = BigIntegerField(null=True)
    match = BigIntegerField()
    name = TextField()
    is_private = BooleanField()
    thread = BigIntegerField(null=True)
    is_open = BooleanField()


class TimerRow(HostRow):
    """A row is a timer that has yet to fire."""

    channel = BigIntegerField()
    game = TextField()
    name = TextField()
    key = TextField()
    server = ServerField(index=True)
    due = DoubleField()
    arguments = TextField()
    # For a raced timer, when the bot was last known to be running it. Otherwise null.
    alive_at = DoubleField(null=True)

    class Meta:
        primary_key = CompositeKey("channel", "game", "name", "key")


class MessageRow(HostRow):
    """A row is the message that a game's key stands for."""

    channel = BigIntegerField()
    game = TextField()
    key = TextField()
    server = ServerField()
    message = BigIntegerField()
    # If it was too big for one message, the ids of the others, with spaces between them.
    others = TextField(null=True)
    used_at = DoubleField(null=True)

    class Meta:
        primary_key = CompositeKey("channel", "game", "key")


class OutboxRow(HostRow):
    """A row is an effect that has been committed, and is not yet known to have been delivered."""

    server = ServerField()
    id = BigIntegerField()
    channel = BigIntegerField()
    game = TextField()
    key = TextField(null=True)
    effect = TextField()
    committed_at = DoubleField()
    # If it has been posted after all, its message is newer than this one.
    newer_than = BigIntegerField()
    # Posts that could be taken for each other in a channel's history have the same.
    gist = BigIntegerField()
    # What it acts on, once the key no longer says: a message, or 0 for none.
    message = BigIntegerField(null=True)
    others = TextField(null=True)

    class Meta:
        primary_key = CompositeKey("server", "id")


class MemberRow(HostRow):
    """A row has the names of someone who has used the bot, which can't list members itself."""

    server = ServerField()
    member = MemberField()
    name = TextField()
    username = TextField()
    is_bot = BooleanField()

    class Meta:
        primary_key = CompositeKey("server", "member")


class CommandsRow(HostRow):
    """A row is a digest of the slash commands that Discord has for a server, or for 0, globally."""

    server = ServerField(primary_key=True)
    digest = TextField()
    # Discord's id for each name, as JSON.
    ids = TextField(null=True)


class TopicRow(HostRow):
    """A row has the times of the bot's last two edits of a topic. Discord allows only two."""

    channel = BigIntegerField(primary_key=True)
    server = ServerField()
    earlier = DoubleField()
    later = DoubleField()


class ErasureRow(HostRow):
    """A row is a member who asked elsewhere to be forgotten, until this server has done it."""

    server = ServerField()
    member = MemberField()

    class Meta:
        primary_key = CompositeKey("server", "member")


class RelayRow(HostRow):
    """A row is a click in a DM, on its way to the process that serves its server."""

    id = BigIntegerField(primary_key=True)
    server = ServerField()
    member = MemberField()
    payload = TextField()


class SecretRow(HostRow):
    """A row is a key of the bot's own, such as the one for fingerprints."""

    name = TextField(primary_key=True)
    value = TextField()


TABLES: tuple[type[Model], ...] = tuple(HostRow.__subclasses__())


def upsert(table: type[HostRow], **values: object) -> None:
    """Insert a row, or overwrite the one with its primary key."""
    statements_for(table).upsert(values)


def delete_row(table: type[HostRow], *key: object) -> None:
    """Delete the row with that primary key, if there is one."""
    statements_for(table).delete(key)


def change_row(table: type[HostRow], **values: object) -> None:
    """Change the row whose primary key is among the values."""
    statements = statements_for(table)
    statements.update(values.keys() - statements.keys, values)


def migrate_channel_setting(
    db: Database, game: str, server_id: int, channel_id: int, name: str, text: str
) -> None:
    """In a migration, turn a value that a game kept for a channel into that channel's setting.

    `text` is what `/games set` would take, with a role or a channel as its id. A value that the
    channel has already is kept.
    """
    where = {"server": server_id, "game": game, "channel": channel_id, "parent": 0}
    OverrideRow.insert(**where, name=name, value=text).on_conflict_ignore().execute(db)
