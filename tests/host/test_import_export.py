"""`/games export` and `/games import`."""

import codecs
import tomllib
from dataclasses import dataclass

import pytest

import parlorbot as pb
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
    parlor.owner.slash("/games timezone", zone="Berlin")
    file = export(parlor.owner)
    assert tomllib.loads(file.decode())["games"]["snake"]["allowed_channels"] == [
        "#games",
        "#general",
    ]

    other = Person.owning(world, world.add_server("Other"))
    furnish(world, other.server)
    assert load(other, file).startswith(
        "Imported! It changed prefix, timezone, shibboleth.enabled, shibboleth.skew"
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
        timezone = "Tokyo"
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
        f"```toml\n{CLEAN}```\n",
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
        ('timezone = "EST"', "Did you mean America/New_York, America/Toronto"),
        ('timezone = "../../etc/passwd"', "don't know a time zone"),
        ('[games.snake]\nmin_length = ""', "It is empty. Make it a whole number"),
        ("timezone = 2", "don't know a time zone"),
        ('[games.snake]\ntimezone = "Berlin"', "The whole server has one"),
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


def test_a_file_without_a_time_zone_leaves_it_alone(parlor):
    parlor.owner.slash("/games timezone", zone="Berlin")
    assert load(parlor.owner, 'prefix = "?"\n' + CLEAN).startswith("Imported!")
    assert "Europe/Berlin" in parlor.owner.slash("/games timezone").text


@pytest.mark.parametrize(
    ("line", "exported"),
    [
        ('timezone = "gmt-5"', "UTC-5"),
        ('Time-Zone = " new york "', "America/New_York"),
        ('timezone = "default"', "UTC"),
    ],
)
def test_a_time_zone_is_exported_so_that_it_reads_back(parlor, line, exported):
    parlor.owner.slash("/games timezone", zone="Berlin")
    assert load(parlor.owner, line) == "Imported! It changed timezone."
    file = export(parlor.owner)
    assert tomllib.loads(file.decode())["timezone"] == exported
    assert load(parlor.owner, file) == "Imported! It changed nothing."


@dataclass(frozen=True)
class QuizSettings(pb.Settings):
    rounds: int = pb.setting(3, "How many rounds.")
    service: str = pb.setting("public", "Where questions come from.", operator=True)
    api_key: str = pb.setting("none", "The service's key.", secret=True)


@pytest.fixture
def quiz(open_parlor):
    game = pb.Game("quiz", title="Quiz", description="Answer questions.", settings=QuizSettings)

    @game.command
    def check(ctx: pb.Context[QuizSettings]):
        """Say whether the operator's choices hold."""
        ctx.reply(str((ctx.settings.service, ctx.settings.api_key) == ("in-house", "sesame")))

    parlor = open_parlor(game, games={"quiz": {"service": "in-house", "api_key": "sesame"}})
    parlor.enable("quiz")
    return parlor


def test_the_operators_settings_are_never_listed_suggested_or_exported(quiz):
    owner = quiz.owner
    shown = [
        owner.slash("/games settings", game="quiz").text,
        export(owner).decode(),
        str(owner.start_typing("/games set", game="quiz", setting="").choices),
    ]
    assert all("rounds" in each for each in shown)
    shown.append(owner.slash("/games set", game="quiz", setting="api_kye", value="x").text)
    shown.append(owner.slash("/help", game="quiz").text)
    for hidden in ("service", "in-house", "api_key", "sesame"):
        assert hidden not in "".join(shown)
    for name in ("service", "api_key"):
        assert owner.start_typing("/games set", game="quiz", setting=name, value="").choices == {}


@pytest.mark.parametrize("name", ["service", "api_key", "API-Key"])
@pytest.mark.parametrize("value", ["sesame", "mine", "default"])
def test_naming_an_operators_setting_says_whose_it_is_and_changes_nothing(quiz, name, value):
    folded = name.lower().replace("-", "_")
    theirs = f"Quiz has no setting {folded} for servers. Only whoever runs this bot can set it."
    assert quiz.owner.slash("/games set", game="quiz", setting=name, value=value).text == theirs
    answer = load(quiz.owner, f'[games.quiz]\nrounds = 9\n{name} = "{value}"')
    assert answer.splitlines()[1:] == [f"- quiz.{folded}: {theirs}"]
    assert "rounds = 3" in export(quiz.owner).decode()
    assert quiz.owner.slash("/quiz check").text == "True"
