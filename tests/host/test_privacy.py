"""A member's data: a copy of it, and its erasure, from what the models declare."""

import json

import pytest
from peewee import ForeignKeyField, TextField

from parlorbot import Game, MemberField, Model, ServerField
from parlorbot.plugins import discover
from parlorbot.storage.tables import ErasureRow
from parlorbot_sandbox.discord.people import Person


def exported(person):
    answer = person.slash("/privacy export")
    assert answer.private
    return json.loads(answer.message.files["my-data.json"])


def also_in(server, person):
    server.members[person.id] = person.member
    return Person(person.world, server, person.member, server.general)


@pytest.fixture
def everywhere(parlor, players):
    """Ann, Bob and Cat are in the middle of every game, each in a channel of its name."""
    rooms = {game.name: parlor.channel(game.name) for game in discover().games}
    for game in discover().games:
        parlor.enable(game.name)
        parlor.owner.at(rooms[game.name]).say(f"!{game.name} {game.opener}")
    letter = rooms["shiritori"].bot_said[0][-1].lower()
    parlor.owner.slash("/shiritori words allow", words=f"{letter}qx")
    players[0].at(rooms["shiritori"]).say(f"{letter}qx")
    players[0].at(rooms["snake"]).say("apple")
    for name in ("shibboleth", "wordbattle"):
        for person in (*players, parlor.owner):
            person.at(rooms[name]).say("!join")
        parlor.owner.at(rooms[name]).say("!start")
    parlor.advance(10)
    return rooms


def test_after_forgetting_the_id_is_in_no_table_and_every_game_goes_on_or_ends(
    parlor, players, everywhere
):
    ann, bob, _ = players
    owners = {each.partition("_")[0] for each in parlor.traces_of(ann)}
    assert owners == {"host", "scoreboards", *everywhere}
    parlor.forget(ann)
    assert parlor.traces_of(ann) == []
    assert bob.at(everywhere["snake"]).say("eagle").reactions == ["🐍"]
    assert bob.at(everywhere["shiritori"]).say("xylophone").reactions == ["✅"]
    assert "A player has gone" in "".join(everywhere["shibboleth"].bot_said)
    parlor.advance(3 * 3600)
    assert parlor.traces_of(ann) == []
    assert "snake_player" in parlor.traces_of(bob)


def test_an_export_has_every_game_no_secret_and_nobody_else(parlor, players, everywhere):
    ann, bob, _ = players
    bob.slash("/wordbattle target", pairs="Ann 7")
    data = exported(ann)
    assert "wordbattle_target" in exported(bob)
    assert {table.partition("_")[0] for table in data} >= {"host", "snake", "shiritori"}
    assert data["snake_player"][0]["longest_word"] == "apple"
    assert {"shibboleth_seat", "wordbattle_fighter"} <= set(data)
    assert not {"shibboleth_hand", "wordbattle_round", "wordbattle_target"} & set(data)
    assert str(bob.id) not in json.dumps(data)


def test_disabled_games_and_other_servers_are_covered(snake, players):
    other = snake.discord.add_server("Other")
    ann, owner = players[0], Person.owning(snake.discord, other)
    owner.slash("/games enable", game="snake")
    owner.slash("/snake add")
    also_in(other, ann).say("zebra")
    ann.say("apple")
    snake.owner.slash("/games disable", game="snake")
    assert sorted(row["longest_word"] for row in exported(ann)["snake_player"]) == [
        "apple",
        "zebra",
    ]
    snake.discord.kick_bot(other)
    snake.forget(ann)
    assert snake.traces_of(ann) == []


def test_an_erasure_that_a_crash_cut_short_is_finished_at_the_next_start(snake, players):
    players[0].say("apple")
    with snake.stopped(crash=True):
        ErasureRow.create(server=snake.server.id, member=players[0].id)
    assert snake.traces_of(players[0]) == []


def test_nothing_goes_until_the_member_themselves_confirms(snake, players):
    ann, bob, _ = players
    ann.say("apple")
    [question] = ann.say("!privacy forget").answers
    assert "someone else's" in bob.click(question, "Erase my data").text
    ann.click(question, "Keep it")
    assert (question.text, question.labels) == ("Nothing was erased.", [])
    assert "snake_player" in snake.traces_of(ann)


def test_someone_who_plays_again_has_a_name_again(snake, players):
    ann = players[0]
    ann.say("apple")
    snake.forget(ann)
    ann.say("eagle")
    assert "Ann · 1 word" in players[1].slash("/snake top").text


def test_a_typed_export_comes_by_dm_and_once_a_minute(open_parlor):
    parlor = open_parlor(throttle=True)
    assert parlor.owner.say("!privacy export").answer == ""
    assert "my-data.json" in parlor.discord.dm_channel(parlor.owner.member.user).messages[0].files
    parlor.owner.say("!privacy export")
    assert "once a minute" in parlor.owner.dms[-1]
    parlor.advance(60)
    parlor.owner.say("!privacy export")
    assert "my-data.json" in parlor.owner.last_dm.files


def test_a_typed_export_that_cannot_be_sent_leaves_the_slash_form_free(open_parlor):
    parlor = open_parlor(throttle=True)
    parlor.owner.close_dms()
    for _ in range(2):
        assert "Use the slash command instead" in parlor.owner.say("!privacy export").answer
    assert "host_member" in exported(parlor.owner)
    assert "once a minute" in parlor.owner.slash("/privacy export").text


class Pet(Model):
    server = ServerField()
    owner = MemberField()
    sitter = MemberField(null=True)

    class Meta:
        table_name = "zoo_pet"


class Trick(Model):
    pet = ForeignKeyField(Pet)
    name = TextField()

    class Meta:
        table_name = "zoo_trick"


@pytest.fixture
def zoo(tmp_path):
    """A stranger's game, which does nothing for privacy but declare its columns."""
    (tmp_path / "0001_initial.py").write_text(
        "def up(migrator, db):\n"
        "    from parlorbot import Model\n"
        "    tables = Model.__subclasses__()\n"
        "    db.create_tables([m for m in tables if m._meta.table_name.startswith('zoo_')])"
    )
    game = Game("zoo", title="Zoo", description="Pets.", models=[Pet, Trick], migrations=tmp_path)

    @game.command
    def adopt(ctx, sitter: str):
        """Adopt a pet."""
        ctx.claim()
        [other] = ctx.read_members(sitter)
        Trick.create(
            pet=Pet.create(server=ctx.server.id, owner=ctx.member.id, sitter=other.id), name="sit"
        )
        ctx.after(600, feed, ctx.member.id, key=str(ctx.member.id))
        ctx.reply(ctx.fingerprint(ctx.member), key=f"pet {ctx.member.id}")

    @game.timer
    def feed(ctx, member_id):
        ctx.post("Fed.")

    return game


def test_a_strangers_game_gets_it_all_for_free(open_parlor, zoo):
    parlor = open_parlor(zoo, default_games=("zoo",))
    ann, bob = parlor.member("Ann"), parlor.member("Bob")
    fingerprint = ann.say(f"!adopt {bob.mention}").answer
    assert bob.say(f"!adopt {ann.mention}").answer != fingerprint
    server = str(parlor.server.id)
    assert exported(ann)["zoo_pet"] == [
        {"id": 1, "server": server, "owner": str(ann.id)},
    ]
    parlor.forget(ann)
    assert parlor.traces_of(ann) == []
    assert [(pet.owner, pet.sitter) for pet in Pet] == [(bob.id, None)]
    assert Trick.select().count() == 1
    parlor.restart()
    assert ann.say("!adopt Bob").answer == fingerprint
    parlor.discord.kick_bot(parlor.server)
    parlor.advance(30 * 24 * 3600)
    assert Pet.select().count() == Trick.select().count() == 0


def test_a_game_that_fails_to_let_go_is_stopped_and_the_member_is_erased(open_parlor, zoo):
    zoo.on_forget(lambda ctx, member_id: 1 / 0)
    parlor = open_parlor(zoo, default_games=("zoo",))
    parlor.owner.say("!adopt Olive")
    with parlor.expecting_errors():
        parlor.forget(parlor.owner)
    assert parlor.traces_of(parlor.owner) == []
    assert "free already" in parlor.owner.slash("/games release").text
