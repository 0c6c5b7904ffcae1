"""These are the referee's tables."""

from peewee import BigIntegerField, CompositeKey, TextField

from parlorbot import MemberField, Model, ServerField


class Banned(Model):
    """A row has all of one member's bans, so that one read clears a move. It outlasts erasure."""

    server = ServerField()
    fingerprint = TextField()
    terms = TextField(default="{}")
    """This JSON object has each ban's `since`, `until` and `told`, by its game's name."""
    forgiven = TextField(default="[]")
    """This JSON list has the latest times at which their message made others' mistakes free."""

    class Meta:
        table_name = "referee_banned"
        primary_key = CompositeKey("server", "fingerprint")


class BanNote(Model):
    """A note says who is under a ban, who gave it and why. It is erased with its member."""

    server = ServerField()
    fingerprint = TextField()
    game = TextField()
    member = MemberField()
    moderator = MemberField(null=True)
    reason = TextField()

    class Meta:
        table_name = "referee_ban_note"
        primary_key = CompositeKey("server", "fingerprint", "game")


class Mistakes(Model):
    """A row has the times of a member's latest mistakes in one game, as a JSON list."""

    server = ServerField()
    member = MemberField()
    game = TextField()
    times = TextField(default="[]")

    class Meta:
        table_name = "referee_mistakes"
        primary_key = CompositeKey("server", "member", "game")


class Breaker(Model):
    """The breaker last broke a chain in a server, and was given that role for it."""

    server = ServerField(primary_key=True)
    member = MemberField()
    role = BigIntegerField()

    class Meta:
        table_name = "referee_breaker"


class IgnoredEndings(Model):
    """A row has the last letters of a channel's ignored words, as a JSON object of their times."""

    server = ServerField()
    channel = BigIntegerField()
    letters = TextField(default="{}")

    class Meta:
        table_name = "referee_ignored_endings"
        primary_key = CompositeKey("server", "channel")


TABLES = (Banned, BanNote, Mistakes, Breaker, IgnoredEndings)
