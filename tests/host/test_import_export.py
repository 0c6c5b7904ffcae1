"""`/games export` and `/games import`."""

import codecs
import tomllib

import pytest

from parlorbot_sandbox.discord.people import Person


def export(person):
    return person.slash("/games export").message.files["parlorbot-settings.toml"]


def load(person, data):
    data = data.encode() if isinstance(data, str) else data
    return person.slash("/games import", file=("settings.toml", data)).text


def furnish(world, server):
    world.set_emojis(server, "yay")
    world.add_role(server, "Game Masters")
    return [world.add_channel(server, name) for name in ("games", "log")]


def test_settings_travel_to_a_server_with_the_same_names(parlor):
    world = parlor.discord
    furnish(world, parlor.server)
    parlor.enable(
        "snake",
        min_length=5,
        success_emoji=":yay:",
        manager_role="Game Masters",
        log_channel="#log",
        allowed_channels="#games, #general",
    )
    parlor.enable("shibboleth", skew="25%")
    parlor.owner.slash("/games prefix", prefix="?")
    file = export(parlor.owner)
    assert tomllib.loads(file.decode())["games"]["snake"]["allowed_channels"] == [
        "#games",
        "#general",
    ]

    other = Person.owning(world, world.add_server("Other"))
    furnish(world, other.server)
    assert load(other, file).startswith(
        "Imported! It changed prefix, shibboleth.enabled, shibboleth.skew"
    )
    assert export(other) == file
    assert {"snake", "shibboleth"} <= set(other.commands)
    assert load(other, file) == "Imported! It changed nothing."


def test_every_problem_is_listed_and_nothing_applies(snake, players):
    before = export(snake.owner)
    answer = load(
        snake.owner,
        """
        prefix = "much too long"
        colour = "red"
        [games.snake]
        enabled = false
        min_length = 99
        allow_duplicates = true
        log_channel = "#nowhere"
        min_lenght = 4
        [games.shiritori]
        enabled = "perhaps"
        [games.chess]
        enabled = true
        """,
    )
    first, *problems = answer.splitlines()
    assert first == "Nothing was changed. Mend these, then import it again:"
    assert [line.split()[1] for line in problems] == [
        "prefix:",
        "colour:",
        "snake.min_length:",
        "snake.log_channel:",
        "snake.min_lenght:",
        "shiritori.enabled:",
        "chess:",
    ]
    assert export(snake.owner) == before
    assert players[0].say("apple").reactions == ["🐍"]


CLEAN = '[games.snake]\nenabled = true\nmin_length = 5\nlog_channel = "#general"\n'


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        ("# café\n" + CLEAN).encode("cp1252"),
        '[Games.Snake]\n Enabled = "Yes"\nMin-Length = " 5 "\nlog_channel = "General"',
        "[games.snake]\nenabled = 1\nmin_length = 5.0\nlog_channel = ID",
        '[games.snake]\nenabled = "on"\nmin_length = 5\nlog_channel = "ID"',
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(parlor, data):
    data = data.replace("ID", str(parlor.general.id)) if isinstance(data, str) else data
    assert load(parlor.owner, data) == load(
        Person.owning(parlor.discord, parlor.discord.add_server("B")), CLEAN
    )
    assert tomllib.loads(export(parlor.owner).decode())["games"]["snake"]["min_length"] == 5


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "has no settings"),
        ("[games.snake\n", "not valid TOML"),
        ("a = " + "[" * 5000, "too many brackets"),
        ("a = " + "9" * 5000, "not valid TOML"),
        (b"\x89PNG\x00\x00", "not plain text"),
        ("#" * 100_001, "up to 100 kB"),
        ('games = ["snake"]', "takes only prefix"),
        ("[games]\nsnake = true", "under [games.snake]"),
        ("[games.wordbattle]\nquest_folder = '/etc'", "no setting quest_folder"),
        ("[games.snake]\nmin_length = 4\nMIN_LENGTH = 5", "set twice"),
    ],
    ids=lambda each: repr(each)[:20],
)
def test_a_bad_file_is_refused_with_the_cause(parlor, data, cause):
    assert cause in load(parlor.owner, data)


def test_names_that_would_be_ambiguous_or_are_gone_still_come_back(parlor):
    twin, gone = parlor.channel("general"), parlor.channel("gone")
    parlor.enable(
        "snake", allowed_channels=f"{twin.mention} {gone.mention}", log_channel=gone.mention
    )
    parlor.discord.delete_channel(gone)
    file = export(parlor.owner)
    snake = tomllib.loads(file.decode())["games"]["snake"]
    assert (snake["allowed_channels"], snake["log_channel"]) == ([str(twin.id)], "none")
    assert load(parlor.owner, file).startswith("Imported!")


def test_only_owners_may(parlor, players):
    assert "Manage Server" in players[0].say("!games import", files={"a": CLEAN.encode()}).answer
