"""The host's tables."""

import secrets

from peewee import (
    BigIntegerField,
    BooleanField,
    CompositeKey,
    Database,
    DoubleField,
    IntegerField,
    Model,
    TextField,
)
from playhouse.migrate import SchemaMigrator


def up(migrator: SchemaMigrator, db: Database) -> None:
    class Server(Model):
        server = BigIntegerField(primary_key=True)
        prefix = TextField(null=True)
        welcomed = BooleanField()
        removed_at = DoubleField(null=True)

        class Meta:
            table_name = "host_server"

    class Switch(Model):
        server = BigIntegerField()
        game = TextField()
        enabled = BooleanField()
        generation = IntegerField()

        class Meta:
            table_name = "host_switch"
            primary_key = CompositeKey("server", "game")

    class Setting(Model):
        server = BigIntegerField()
        game = TextField()
        name = TextField()
        value = TextField()

        class Meta:
            table_name = "host_setting"
            primary_key = CompositeKey("server", "game", "name")

    class Claim(Model):
        channel = BigIntegerField(primary_key=True)
        server = BigIntegerField()
        game = TextField()
        parent = BigIntegerField(null=True)
        heard = BigIntegerField(null=True)

        class Meta:
            table_name = "host_claim"

    class Timer(Model):
        channel = BigIntegerField()
        game = TextField()
        name = TextField()
        key = TextField()
        server = BigIntegerField(index=True)
        due = DoubleField()
        arguments = TextField()
        alive_at = DoubleField(null=True)

        class Meta:
            table_name = "host_timer"
            legacy_table_names = False
            primary_key = CompositeKey("channel", "game", "name", "key")

    class Message(Model):
        channel = BigIntegerField()
        game = TextField()
        key = TextField()
        server = BigIntegerField()
        message = BigIntegerField()

        class Meta:
            table_name = "host_message"
            primary_key = CompositeKey("channel", "game", "key")

    class Member(Model):
        server = BigIntegerField()
        member = BigIntegerField()
        name = TextField()
        username = TextField()
        is_bot = BooleanField()

        class Meta:
            table_name = "host_member"
            primary_key = CompositeKey("server", "member")

    class Commands(Model):
        server = BigIntegerField(primary_key=True)
        digest = TextField()

        class Meta:
            table_name = "host_commands"

    class Topic(Model):
        channel = BigIntegerField(primary_key=True)
        server = BigIntegerField()
        earlier = DoubleField()
        later = DoubleField()

        class Meta:
            table_name = "host_topic"

    class Erasure(Model):
        server = BigIntegerField()
        member = BigIntegerField()

        class Meta:
            table_name = "host_erasure"
            primary_key = CompositeKey("server", "member")

    class Secret(Model):
        name = TextField(primary_key=True)
        value = TextField()

        class Meta:
            table_name = "host_secret"

    tables = [Server, Switch, Setting, Claim, Timer, Message, Member, Commands]
    tables += [Topic, Erasure, Secret]
    db.bind(tables)
    db.create_tables(tables)
    Secret.create(name="fingerprint", value=secrets.token_hex(32))
