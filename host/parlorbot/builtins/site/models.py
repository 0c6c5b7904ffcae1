"""These are the site's tables. What it shows is in the scoreboards' and the games' own."""

from peewee import CompositeKey, TextField

from parlorbot import Model, ServerField


class PublicServer(Model):
    """A row says that a server has opted in."""

    server = ServerField(primary_key=True)

    class Meta:
        table_name = "site_public_server"


class Hidden(Model):
    """A row hides a member. It outlasts erasure, or their next move would publish their name."""

    server = ServerField()
    fingerprint = TextField()

    class Meta:
        table_name = "site_hidden"
        primary_key = CompositeKey("server", "fingerprint")


TABLES = (PublicServer, Hidden)
