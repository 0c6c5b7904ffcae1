"""The host's own tables."""

from peewee import BigIntegerField, BooleanField, CompositeKey, DoubleField, IntegerField, TextField

from parlorbot.storage.model import MemberField, Model, ServerField


class ServerRow(Model):
    server = ServerField(primary_key=True)
    prefix = TextField(null=True)
    welcomed = BooleanField(default=False)
    removed_at = DoubleField(null=True)

    class Meta:
        table_name = "host_server"


class SwitchRow(Model):
    server = ServerField()
    game = TextField()
    enabled = BooleanField()
    # Buttons carry this number, so raising it retires all that were posted.
    generation = IntegerField()

    class Meta:
        table_name = "host_switch"
        primary_key = CompositeKey("server", "game")


class SettingRow(Model):
    server = ServerField()
    game = TextField()
    name = TextField()
    value = TextField()

    class Meta:
        table_name = "host_setting"
        primary_key = CompositeKey("server", "game", "name")


class ClaimRow(Model):
    channel = BigIntegerField(primary_key=True)
    server = ServerField()
    game = TextField()
    parent = BigIntegerField(null=True)
    # The newest message that the game has handled, if it catches up on those it misses.
    last_message_id = BigIntegerField(null=True, column_name="heard")

    class Meta:
        table_name = "host_claim"


class TimerRow(Model):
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
        table_name = "host_timer"
        primary_key = CompositeKey("channel", "game", "name", "key")


class MessageRow(Model):
    """The message that a game's key stands for."""

    channel = BigIntegerField()
    game = TextField()
    key = TextField()
    server = ServerField()
    message = BigIntegerField()

    class Meta:
        table_name = "host_message"
        primary_key = CompositeKey("channel", "game", "key")


class MemberRow(Model):
    """The names of those who have used the bot, since it may not list a server's members."""

    server = ServerField()
    member = MemberField()
    name = TextField()
    username = TextField()
    is_bot = BooleanField()

    class Meta:
        table_name = "host_member"
        primary_key = CompositeKey("server", "member")


class CommandsRow(Model):
    """A digest of the slash commands that Discord has for a server, or for 0, the global ones."""

    server = ServerField(primary_key=True)
    digest = TextField()

    class Meta:
        table_name = "host_commands"


class TopicRow(Model):
    """When the bot last edited a channel's topic, and the time before. Discord allows only two."""

    channel = BigIntegerField(primary_key=True)
    server = ServerField()
    earlier = DoubleField()
    later = DoubleField()

    class Meta:
        table_name = "host_topic"


class ErasureRow(Model):
    """A member who asked elsewhere to be forgotten, until the server's own process has done it."""

    server = ServerField()
    member = MemberField()

    class Meta:
        table_name = "host_erasure"
        primary_key = CompositeKey("server", "member")


class SecretRow(Model):
    name = TextField(primary_key=True)
    value = TextField()

    class Meta:
        table_name = "host_secret"


TABLES: tuple[type[Model], ...] = (
    ServerRow,
    SwitchRow,
    SettingRow,
    ClaimRow,
    TimerRow,
    MessageRow,
    MemberRow,
    CommandsRow,
    TopicRow,
    ErasureRow,
    SecretRow,
)


def upsert(table: type[Model], **values: object) -> None:
    """Insert a row, or overwrite the one with its primary key."""
    keys = table._meta.get_primary_keys()
    key_names = {key.name for key in keys}
    others = [getattr(table, name) for name in values if name not in key_names]
    table.insert(**values).on_conflict(conflict_target=keys, preserve=others).execute()
