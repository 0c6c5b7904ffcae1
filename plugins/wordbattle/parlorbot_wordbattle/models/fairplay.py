"""These tables keep reports, sanctions and bans."""

from peewee import AutoField, CompositeKey, DoubleField, TextField

from parlorbot import MemberField, Model, ServerField


class WordReport(Model):
    """A report is a member's complaint about a word."""

    server = ServerField()
    word = TextField()
    member = MemberField()
    at = DoubleField()
    problem = TextField()

    class Meta:
        table_name = "wordbattle_word_report"
        primary_key = CompositeKey("server", "word", "member")


class Sanction(Model):
    """A sanction is something that a manager did to a player."""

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
    """A ban is kept under the member's fingerprint."""

    server = ServerField()
    fingerprint = TextField()

    class Meta:
        table_name = "wordbattle_ban"
        primary_key = CompositeKey("server", "fingerprint")
