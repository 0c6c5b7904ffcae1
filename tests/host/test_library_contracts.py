"""disnake and peewee still have the undocumented names that the host uses, with their meanings."""

import asyncio
import sqlite3
from contextlib import closing

import disnake
import peewee
import pytest

from parlorbot import File
from parlorbot.discord import disnake_internals as internals
from parlorbot.discord.delivery.transport import HttpTransport, Request
from parlorbot.storage import peewee_internals
from parlorbot_sandbox.discord import payloads
from parlorbot_sandbox.discord.world import World


@pytest.fixture
def tables():
    with closing(peewee.SqliteDatabase(":memory:")) as db:

        class Parent(db.Model):
            name = peewee.TextField(unique=True)

        class Child(db.Model):
            parent = peewee.ForeignKeyField(Parent)

        db.create_tables([Parent, Child])
        yield Parent, Child


def test_a_row_made_without_peewee_is_like_one_that_it_loaded(tables):
    parents, _ = tables
    parents.create(name="old")
    row = peewee_internals.loaded_row(parents, {"id": 1, "name": "old"})
    assert vars(row) == vars(parents.get())
    row.name = "new"
    row.save()
    assert parents.get().name == "new"


def test_a_rows_state_is_peewees_own(tables):
    parents, children = tables
    child = children(parent=parents.create(name="a"))
    values, unsaved, related = peewee_internals.row_state(child)
    assert (values, unsaved, list(related)) == ({"parent": 1}, {"parent"}, ["parent"])
    unsaved.clear()
    assert not child.is_dirty()


def test_tables_sort_by_their_keys_and_errors_carry_the_drivers(tables):
    parents, children = tables
    assert peewee_internals.parents_first([children, parents]) == [parents, children]
    with pytest.raises(peewee.IntegrityError) as raised:
        parents.insert_many([{"name": "a"}] * 2).execute()
    assert type(peewee_internals.driver_error(raised.value)) is sqlite3.IntegrityError


def test_gateway_events_can_be_fed_to_a_client_and_its_cache_read():
    world = World()
    server = world.add_server("Home")
    world.add_channel(server, "other")

    async def converse():
        client = disnake.AutoShardedClient(intents=disnake.Intents(guilds=True))
        seen, theirs = [], internals.parsers(client)["READY"]
        internals.parsers(client)["READY"] = lambda data: (seen.append(data), theirs(data))
        for name, payload in world.opening_events():
            internals.feed(client, name, payload)
        guild = client.get_guild(server.id)
        assert (internals.shard_of_ready(seen[0]), internals.cached(guild)) == (0, guild)

        owner = payloads.member_with_user(server.members[server.owner_id])
        assert internals.make_member(guild, owner).guild_permissions.administrator
        internals.share_overwrites(guild)
        assert len({id(each._overwrites) for each in guild.channels}) == 1

        assert not internals.has_listeners(client)
        waiting = asyncio.ensure_future(client.wait_for("typing"))
        client.add_listener(converse, "on_message")
        heard = [internals.has_listeners(client, each) for each in ("typing", "message", "ready")]
        assert heard == [True, True, False]
        waiting.cancel()

        internals.uncache_unlisted(guild, {"channels": [{"id": str(server.general.id)}]})
        assert [each.name for each in guild.channels] == ["general"]
        internals.uncache(client, server.id)
        assert not internals.cached(guild)

    asyncio.run(converse())


def test_requests_go_where_they_are_told(simulator, monkeypatch):
    monkeypatch.setattr(disnake.http.Route, "BASE", "http://127.0.0.1:1")
    base, room = simulator.environment["DISCORD_API_URL"], simulator.world.add_server("A").general
    internals.use_api(base)
    assert internals.address("/a/{b}", {"b": "c d"}) == (f"{base}/a/c%20d", "/a/c%20d")

    async def post():
        http = HttpTransport(simulator.world.token)
        body, files = {"attachments": [{"id": "0", "filename": "a"}]}, [File("a", b"data")]
        await http.send(Request("POST", "/channels/{id}/messages", {"id": room.id}, body, files))
        await http.close()

    asyncio.run(post())
    assert room.messages[0].files == {"a": b"data"}
