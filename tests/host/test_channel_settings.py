"""A channel's own settings: where they apply, how they are shown, and how they travel."""

import tomllib
from dataclasses import dataclass
from typing import Annotated

import pytest

import parlorbot as pb
from parlorbot.storage.tables import OverrideRow
from parlorbot_snake import game as snake
from released.v1 import parlorbot_relay
from support.toys import start, toy


def not_thirteen(size, server):
    if size == 13:
        raise pb.Refused("That is unlucky.")


@dataclass(frozen=True)
class ToySettings(pb.Settings):
    size: Annotated[int, pb.Range(1, 20)] = pb.setting(3, "How big.", check=not_thirteen)
    motto: str = pb.setting("Play on", "Said now and then.")
    hat: pb.RoleId | None = pb.setting(None, "What players wear.")
    league: bool = pb.setting(False, "Whether there is a league.", per_channel=False)


game = toy(settings=ToySettings)


@game.command
def show(ctx, name: str = "size"):
    """Show a setting as the game sees it."""
    ctx.reply(str(getattr(ctx.settings, name)))


@game.command
def resize(ctx, size: int, name: str = "size"):
    """Change a setting in this channel."""
    ctx.set_channel_setting(name, size)
    ctx.reply(f"{ctx.settings.size} here, {ctx.server_settings.size} elsewhere")


@game.command
def everywhere(ctx):
    """Start a shared match with a thread, a timer and a button in a DM."""
    ctx.claim(shared=True)
    ctx.after(5, ring)
    ctx.thread("den", private=False).after(5, ring)
    ctx.dm(ctx.member, pb.Button("Size", press))
    ctx.reply(pb.Button("Size", press))


@game.timer
def ring(ctx):
    ctx.post(f"Rang at {ctx.settings.size}")


@game.button
def press(ctx):
    ctx.reply(f"Pressed at {ctx.settings.size}")


@game.on_settings
def changed(ctx, before):
    ctx.log(f"{before.size} to {ctx.settings.size} in {ctx.server.channel(ctx.channel.id)}")


@pytest.fixture
def parlor(open_parlor):
    return start(open_parlor, game)


@pytest.fixture
def room(parlor):
    return parlor.channel("word-room")


def put(parlor, line):
    return parlor.owner.say(f"!games set toy {line}").answer


def seen(parlor, *channels, name="size"):
    return [parlor.owner.at(each).slash("/toy show", name=name).text for each in channels]


def export(person):
    return person.slash("/games export").message.files["parlorbot-settings.toml"]


def load(person, data):
    data = data.encode() if isinstance(data, str) else data
    return person.slash("/games import", file=("settings.toml", data)).text


def test_a_channel_overrides_the_server_and_a_thread_follows_its_channel(parlor, room):
    follower, rebel = (parlor.channel(name, parent=room) for name in ("follower", "rebel"))
    told = parlor.owner.slash("/games set", game="toy", setting="size", value="5", channel=room)
    assert told.text == "In #word-room, Toy's size is now 5 (server: 3)."
    assert put(parlor, "size 7 in #rebel") == "In #rebel, Toy's size is now 7 (#word-room: 5)."
    put(parlor, 'motto "Hush" in #word-room')
    for _ in range(2):
        assert seen(parlor, parlor.general, room, follower, rebel) == ["3", "5", "5", "7"]
        assert seen(parlor, parlor.general, rebel, name="motto") == ["Play on", "Hush"]
        parlor.restart(crash=True)
    assert put(parlor, "size default in #rebel").endswith("is now 5 (from #word-room).")
    put(parlor, "size default in #word-room")
    put(parlor, "size 9")
    assert seen(parlor, room, rebel) == ["9", "9"]


@pytest.mark.parametrize("ending", ["in #word-room", "IN  MENTION", "#Word-Room", "MENTION"])
def test_the_ways_to_type_a_channel(parlor, room, ending):
    put(parlor, f"size 5 {ending.replace('MENTION', room.mention)}")
    assert seen(parlor, parlor.general, room) == ["3", "5"]


def test_a_value_still_takes_the_rest_of_the_line(parlor, room):
    assert "is now #general, #word-room" in put(parlor, "allowed_channels #general, #word-room")
    assert "is now #word-room, #general" in put(parlor, "allowed_channels #word-room #general")
    assert "put the text in quotes" in put(parlor, "motto Meet in #word-room")
    assert seen(parlor, parlor.general, name="motto") == ["Meet in #word-room"]
    assert "\nToy's log_channel is now #general" in put(parlor, "log_channel #general")
    assert put(parlor, "log_channel #word-room in #general").startswith("In #general, Toy's")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("size 5 in #word-rom", "I can't see a channel called #word-rom. Did you mean #word-room?"),
        ("size 50 in #word-room", "a whole number from 1 to 20"),
        ("size 13 in #word-room", "That is unlucky."),
        ("league on in #word-room", "league is for the whole server"),
        ("manager_role none in #word-room", "manager_role is for the whole server"),
        ("allowed_channels #general in #word-room", "allowed_channels is for the whole server"),
    ],
)
def test_what_a_channel_cannot_have_is_refused_with_the_cause(parlor, room, line, cause):
    before = export(parlor.owner)
    assert cause in put(parlor, line)
    assert export(parlor.owner) == before


def test_shared_matches_threads_timers_and_dms_have_their_channels_settings(parlor, room):
    put(parlor, "size 5 in #word-room")
    ann = parlor.member("Ann").at(room)
    card = ann.slash("/toy everywhere").message
    assert ann.click(card, "Size").text == "Pressed at 5"
    assert ann.click(ann.last_dm, "Size").text == "Pressed at 5"
    parlor.restart()
    parlor.advance(5)
    assert room.bot_said[-1] == room.thread("den").bot_said[-1] == "Rang at 5"


def test_a_game_from_version_1_is_covered_unchanged(open_parlor):
    parlor = open_parlor(parlorbot_relay)
    parlor.enable("relay")
    track, stands = parlor.channel("track"), parlor.channel("stands")
    for line in ("seconds 10", "track sand", "baton 🔥", "stands #stands"):
        parlor.owner.say(f"!games set relay {line} in #track")
    ann = parlor.member("Ann")
    assert ann.slash("/relay start").text == "Off we go, on grass."
    assert ann.at(track).slash("/relay start").text == "Off we go, on sand."
    assert (ann.say("apple").reactions, ann.at(track).say("apple").reactions) == (["🥖"], ["🔥"])
    parlor.advance(10)
    assert stands.bot_said == ["Time! Ann wins after 1 laps."]
    assert not any("Time!" in each for each in parlor.general.bot_said)


def test_a_topic_follows_its_channels_setting_and_a_move_costs_no_more(open_parlor):
    parlor = open_parlor(snake)
    parlor.enable("snake")
    room, ann, bob = parlor.channel("room"), parlor.member("Ann"), parlor.member("Bob")
    for each in (parlor.general, room):
        parlor.owner.slash("/snake add", channel=each)
    for person, word in ((ann, "apple"), (bob, "eagle")):
        person.at(room).say(word)
    with parlor.queries() as plain:
        ann.at(room).say("echo")
    parlor.owner.say("!games set snake update_topic off in #room")
    with parlor.queries() as overridden:
        bob.at(room).say("oak")
    parlor.advance(1200)
    assert ("Snake" in parlor.general.topic, "Snake" in room.topic) == (True, False)
    assert len(overridden) <= len(plain)


def test_the_game_hears_of_a_change_where_it_was_made(parlor, room):
    log = parlor.channel("log")
    put(parlor, "log_channel #log")
    for line in ("size 5 in #word-room", "size 5 in #word-room", "size 4"):
        put(parlor, line)
    assert log.bot_said[1:] == ["3 to 5 in #word-room", "3 to 4 in None"]


def test_a_game_can_set_its_channels_setting_within_the_same_rules(parlor, room):
    there = parlor.owner.at(room)
    assert there.say("!resize 5").answer == "5 here, 3 elsewhere"
    assert "from 1 to 20" in there.say("!resize 50").answer
    assert there.say("!resize 13").answer == "That is unlucky."
    with parlor.expecting_errors():
        there.say("!resize 1 league")
    assert seen(parlor, room, name="league") == ["False"]
    there.say("!resize 3")
    put(parlor, "size 8")
    assert seen(parlor, room) == ["8"]


def test_commands_used_in_a_channel_show_the_servers_values_all_the_same(parlor, room):
    put(parlor, "size 5 in #word-room")
    there = parlor.owner.at(room)
    shown = there.slash("/games settings", game="toy").text
    assert "size: 3\n" in shown
    assert "Channels with their own\n#word-room: size 5" in shown
    assert tomllib.loads(export(there).decode())["games"]["toy"]["size"] == 3
    own = there.slash("/games settings", game="toy", channel=room).text
    assert "size: 5 (server: 3)" in own
    assert "league" not in own


def test_changing_the_servers_value_names_the_channels_that_keep_their_own(parlor, room):
    put(parlor, "size 5 in #word-room")
    put(parlor, "size 6 in #general")
    put(parlor, 'motto "Hush" in #word-room')
    told = parlor.owner.slash("/games set", game="toy", setting="size", value="9").message
    assert told.text.endswith("#general (6) and #word-room (5) keep their own values.")
    parlor.owner.click(told, "Reset those 2 channels")
    assert told.text.endswith("That now goes for #general and #word-room too.")
    assert seen(parlor, parlor.general, room) == ["9", "9"]
    assert seen(parlor, room, name="motto") == ["Hush"]


def test_an_old_button_resets_no_channel_that_it_did_not_name(parlor, room):
    put(parlor, "size 5 in #word-room")
    told = parlor.owner.slash("/games set", game="toy", setting="size", value="9").message
    put(parlor, "size 6 in #general")
    parlor.owner.click(told, "Reset that channel")
    assert "Nothing was reset" in told.text
    assert seen(parlor, parlor.general, room) == ["6", "5"]


@pytest.mark.parametrize("while_down", [False, True])
def test_settings_go_with_a_deleted_channel_and_its_threads(parlor, room, while_down):
    parlor.channel("inside", parent=room)
    resting = parlor.channel("resting", parent=parlor.general)
    for name in ("word-room", "inside", "resting"):
        put(parlor, f"size 5 in #{name}")
    parlor.discord.archive(resting)
    with parlor.stopped() if while_down else parlor.at_once():
        parlor.discord.delete_channel(room)
    parlor.restart()
    assert [each.channel for each in OverrideRow.select()] == [resting.id]
    assert "#resting: size 5" in parlor.owner.slash("/games settings", game="toy").text
    assert "channels" not in tomllib.loads(export(parlor.owner).decode())
    parlor.owner.at(resting).say("back again")
    assert seen(parlor, resting) == ["5"]


def test_settings_go_with_the_server(parlor, room):
    put(parlor, "size 5 in #word-room")
    parlor.discord.kick_bot(parlor.server)
    parlor.restart(31 * 24 * 3600)
    parlor.advance(60)
    assert parlor.traces_of(parlor.server) == []


def test_a_value_that_the_game_no_longer_takes_falls_back_to_the_servers(parlor, room):
    @dataclass(frozen=True)
    class Stricter(pb.Settings):
        size: Annotated[int, pb.Range(1, 5)] = pb.setting(3, "How big.")
        motto: str = pb.setting("Play on", "Said now and then.", per_channel=False)

    for line in ("size 4", "size 20 in #word-room", 'motto "Hush" in #word-room'):
        put(parlor, line)
    with parlor.stopped():
        parlor.games = [toy(settings=Stricter)]
    assert "size: 4\n" in parlor.owner.slash("/games settings", game="toy", channel=room).text
    assert "Hush" not in parlor.owner.slash("/games settings", game="toy").text


def test_the_doctor_checks_a_channels_settings(parlor, room):
    hat, log, _ = parlor.role("Hats"), parlor.channel("log"), parlor.channel("attic")
    for line in ("hat Hats in #word-room", "log_channel #log in #word-room"):
        put(parlor, line)
    put(parlor, "allowed_channels #general, #word-room")
    assert "Toy isn't allowed there" in put(parlor, "size 2 in #attic")
    parlor.discord.delete_role(parlor.server, hat)
    parlor.discord.deny_bot(log, "SEND_MESSAGES")
    see = "See /games settings game:toy channel:"
    assert parlor.owner.at(room).slash("/games doctor").text.splitlines()[1:] == [
        "#word-room",
        f"- Toy: hat names something that is gone. {see}#word-room.",
        "#attic",
        f"- Toy: it has settings here, but isn't allowed here. {see}#attic.",
        "#log",
        "- Toy: give me Send Messages to write the log.",
    ]


def test_a_channels_settings_travel_by_its_name(parlor, room):
    parlor.role("Hats")
    for line in ("size 3", "hat Hats", 'motto "A, b"'):
        put(parlor, f"{line} in #word-room")
    file = export(parlor.owner)
    own = {"size": 3, "motto": "A, b", "hat": "@Hats"}
    assert tomllib.loads(file.decode())["channels"] == {"#word-room": {"toy": own}}
    other = parlor.add_server("Other")
    parlor.discord.add_role(other.server, "Hats")
    assert "I can't see a channel called" in load(other, file)
    parlor.discord.add_channel(other.server, "word-room")
    assert "#word-room.toy.size" in load(other, file)
    assert export(other) == file
    assert load(other, file) == "Imported! It changed nothing."
    assert load(other, "[games.toy]\nsize = 3") == "Imported! It changed nothing."
    reset = '[Channels.word-room.Toy]\nSize = "default"'
    assert load(other, reset) == "Imported! It changed #word-room.toy.size."


def test_channels_with_names_that_a_file_cannot_tell_apart_go_by_id(parlor, room):
    twin = parlor.channel("word_room")
    put(parlor, "size 5 in #word_room")
    file = export(parlor.owner)
    assert list(tomllib.loads(file.decode())["channels"]) == [str(twin.id)]
    put(parlor, "size default in #word_room")
    assert "could be" in load(parlor.owner, '[channels."#word-room".toy]\nsize = 5')
    load(parlor.owner, file)
    assert seen(parlor, room, twin) == ["3", "5"]


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("[channels.general]\nsize = 5", 'under [channels."#general".<game>]'),
        ("[channels.general.chess]\nsize = 5", "I don't know a game called chess"),
        ("[channels.general.toy]\nsize = 50", "#general.toy.size: 50 won't do"),
        ("[channels.general.toy]\nleague = false", "is for the whole server"),
        ("[channels.general.toy]\nenabled = false", "Use allowed_channels instead"),
        ("[[channels]]\nname = 'general'", "The file takes only"),
    ],
)
def test_a_bad_part_about_a_channel_changes_nothing(parlor, part, cause):
    before = export(parlor.owner)
    assert cause in load(parlor.owner, f"[games.toy]\nsize = 9\n{part}")
    assert export(parlor.owner) == before
