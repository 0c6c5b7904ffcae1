"""Reports, sanctions and bans."""

from peewee import (
    AutoField,
    CompositeKey,
    DoubleField,
    TextField,
)

from parlorbot import MemberField, Model, ServerField


class WordReport(Model):
    server = ServerField()
    word = TextField()
    member = MemberField()
    at = DoubleField()
    problem = TextField()

    class Meta:
        table_name = "wordbattle_word_report"
        primary_key = CompositeKey("server", "word", "member")


class Sanction(Model):
    id = AutoField()
    server = ServerField()
    member = MemberField()
    manager = MemberField(null=True)
    at = DoubleField()
    action = TextField()
    reason = TextField()

    class Meta:
        table_name = "wordbattle_sanction"
        indexes = ((("server", "member"), False),)


class Ban(Model):
    server = ServerField()
    fingerprint = TextField()

    class Meta:
        table_name = "wordbattle_ban"
        primary_key = CompositeKey("server", "fingerprint")
