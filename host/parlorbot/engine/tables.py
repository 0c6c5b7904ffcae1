"""The host's own tables."""

from peewee import BigIntegerField, BooleanField, CompositeKey, DoubleField, IntegerField, TextField

from parlorbot.api.model import Model


class ServerRow(Model):
    server = BigIntegerField(primary_key=True)
    prefix = TextField(null=True)
    welcomed = BooleanField(default=False)

    class Meta:
        table_name = "host_server"


class SwitchRow(Model):
    server = BigIntegerField()
    game = TextField()
    enabled = BooleanField()
    # Buttons carry this number, so raising it retires all that were posted.
    generation = IntegerField()

    class Meta:
        table_name = "host_switch"
        primary_key = CompositeKey("server", "game")


class SettingRow(Model):
    server = BigIntegerField()
    game = TextField()
    name = TextField()
    value = TextField()

    class Meta:
        table_name = "host_setting"
        primary_key = CompositeKey("server", "game", "name")


class ClaimRow(Model):
    channel = BigIntegerField(primary_key=True)
    server = BigIntegerField()
    game = TextField()
    parent = BigIntegerField(null=True)

    class Meta:
        table_name = "host_claim"


class TimerRow(Model):
    channel = BigIntegerField()
    game = TextField()
    name = TextField()
    key = TextField()
    server = BigIntegerField(index=True)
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
    server = BigIntegerField()
    message = BigIntegerField()

    class Meta:
        table_name = "host_message"
        primary_key = CompositeKey("channel", "game", "key")


class MemberRow(Model):
    """The names of those who have used the bot, since it may not list a server's members."""

    server = BigIntegerField()
    member = BigIntegerField()
    name = TextField()
    username = TextField()
    is_bot = BooleanField()

    class Meta:
        table_name = "host_member"
        primary_key = CompositeKey("server", "member")


class CommandsRow(Model):
    """A digest of the slash commands that Discord has for a server, or for 0, the global ones."""

    server = BigIntegerField(primary_key=True)
    digest = TextField()

    class Meta:
        table_name = "host_commands"


TABLES = (ServerRow, SwitchRow, SettingRow, ClaimRow, TimerRow, MessageRow, MemberRow, CommandsRow)


def upsert(table: type[Model], **values: object) -> None:
    """Insert a row, or overwrite the one with its primary key."""
    keys = table._meta.get_primary_keys()
    key_names = {key.name for key in keys}
    others = [getattr(table, name) for name in values if name not in key_names]
    table.insert(**values).on_conflict(conflict_target=keys, preserve=others).execute()
