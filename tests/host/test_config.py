import re
from pathlib import Path

import pytest

from parlorbot.admin import CannotRun
from parlorbot.app import build_engine
from parlorbot.config import Config, load_config
from parlorbot.environment import load_environment, read_api_url, read_token
from parlorbot.plugins import Problem, discover

CLEAN = """\
prefix = "?"
owners = [12, 34]
default_games = ["snake"]
requests_per_second = 40
log_level = "debug"

[games.snake]
min_length = 4
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(content, **environment):
    Path("settings.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_config(None, environment)


def test_with_no_file_there_are_defaults():
    assert load_config(None, {}) == Config()


def test_the_shipped_file_shows_the_real_defaults():
    shipped = (Path(__file__).parents[2] / "settings.toml").read_text()
    assert load(shipped) == Config()
    uncommented = load(re.sub(r"^# (?=\w+ = |\[)", "", shipped, flags=re.MULTILINE))
    assert uncommented == Config(
        site_port=8080,
        site_url="https://example.org/stats",
        metrics_port=9464,
        shard_count=1,
        shard_ids=(0,),
        games={"snake": {"min_length": "3"}},
    )


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        f"# café\n{CLEAN}".encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" = ", "\xa0=\t").replace("\n", "  \n  "),
        CLEAN.upper(),
        CLEAN.replace("log_level", "log-level"),
        CLEAN.replace("[12, 34]", '["12", " 34 "]'),
        CLEAN.replace("[12, 34]", '"12, 34"'),
        CLEAN.replace('["snake"]', '" Snake "').replace("40", '"40"').replace("= 4\n", '= "4"\n'),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert load(saved) == load(CLEAN)
    assert load(saved).owners == (12, 34)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('prefx = "?"', 'settings.toml: there is no setting "prefx". Did you mean "prefix"?'),
        ("colour = 1", "Remove it, or use one of: database, prefix"),
        ("prefix = ?", "is not valid TOML: Invalid value (at line 1, column 10)"),
        ("prefix = “?”", "straight quotes"),
        ('prefix = "?"\nPREFIX = "!"', "prefix is set twice"),
        (b'prefix = "\x81"', "Save it again as UTF-8"),
        ('prefix = "bot"', "prefix must be 1 to 5 characters"),
        ("requests_per_second = 0", 'must be a whole number from 1 to 1000000, not "0"'),
        ("requests_per_second = true", "must be a whole number"),
        ('owners = ["@me"]', "owners must be a list of Discord user ids"),
        ("owners = [1.2e17]", "owners must be a list of Discord user ids"),
        ('log_level = "loud"', "must be debug, info, warning or error"),
        ("shard_ids = [1]\nshard_count = 1", "set a shard_count above the highest"),
        ('games = ["snake"]', "use default_games"),
        ('[games.snake]\nprefix = "?"', "prefix is under [games.snake]. Move it to the top."),
        pytest.param(
            'database = "~nobody-here/bot.db"',
            "database must be the path of an SQLite file",
            marks=pytest.mark.skipif("sys.platform == 'win32'", reason="it guesses a home there"),
        ),
        ("min_length = 4", "A game's own settings go under [games.<name>]"),
        ('database = ""', "database must be the path of an SQLite file"),
        ("database = [1, 2]", "database must be the path of an SQLite file"),
    ],
)
def test_a_mistake_is_named_with_its_fix(content, message):
    with pytest.raises(CannotRun, match=re.escape(message)):
        load(content)


@pytest.mark.parametrize("line", ['token = "s3cret"', 'database = "mysql://u:s3cret@h/db"'])
def test_a_misplaced_secret_is_not_repeated(line):
    with pytest.raises(CannotRun) as refusal:
        load(line)
    assert "s3cret" not in str(refusal.value)


def test_a_named_file_must_be_readable():
    for path in (Path("missing.toml"), Path()):
        with pytest.raises(CannotRun, match="can't be read"):
            load_config(path, load_environment(path, {}))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('default_games = ["snak"]', 'In default_games, there is no installed game "snak". Did'),
        (
            "[games.snek]",
            'In [games.snek], there is no installed game "snek". Did you mean "snake"',
        ),
        ("[games.snake]\nmin_lenght = 4", 'no setting "min_lenght". Did you mean "min_length"?'),
        (
            "[games.snake]\nmin_length = 0",
            'min_length must be a whole number from 1 to 20, not "0"',
        ),
        ('[games.snake]\nsuccess_emoji = "yes"', "success_emoji must be one emoji"),
    ],
)
def test_a_mistake_about_a_game_is_found_before_any_file_is_made(content, message):
    with pytest.raises(CannotRun, match=re.escape(message)):
        build_engine(load(content), discover())
    assert not Path("data").exists()


def test_settings_for_a_game_that_failed_to_load_stop_nothing():
    plugins = discover()
    plugins.problems.append(Problem("chess", "It is broken."))
    engine = build_engine(load('default_games = ["chess"]\n[games.chess]\nclock = 5'), plugins)
    assert "snake" in engine.host.games


def test_the_environment_overrides_the_file():
    config = load(CLEAN, PARLORBOT_PREFIX="$", PARLORBOT_OWNERS="[5, 6]", PARLORBOT_PORT="80")
    assert (config.prefix, config.owners, config.log_level) == ("$", (5, 6), "debug")
    with pytest.raises(CannotRun, match="Did you mean PARLORBOT_LOG_LEVEL"):
        load(CLEAN, PARLORBOT_LOGLEVEL="info")
    with pytest.raises(CannotRun, match="PARLORBOT_SHARD_COUNT must be a whole number"):
        load(CLEAN, PARLORBOT_SHARD_COUNT="two")


def test_the_database_follows_the_settings_file(tmp_path):
    path = tmp_path / "etc" / "bot.toml"
    path.parent.mkdir()
    path.write_text('database = "games.db"')
    assert load_config(path, {}).database == tmp_path / "etc" / "games.db"


@pytest.mark.parametrize(
    "saved",
    [
        b"DISCORD_TOKEN=a.b-c",
        b'\xef\xbb\xbfDISCORD_TOKEN = "a.b-c" \r\n',
        b"# mine\nexport discord_token='Bot a.b-c'\n",
        "DISCORD_TOKEN=a.b-c\r\n".encode("utf-16"),
    ],
)
def test_the_token_is_read_from_a_dot_env_as_people_save_it(saved):
    Path(".env").write_bytes(saved)
    assert read_token(load_environment(None, {"DISCORD_TOKEN": ""})) == "a.b-c"
    assert read_token(load_environment(None, {"DISCORD_TOKEN": "mine"})) == "mine"


def test_a_dot_env_line_that_makes_no_sense_is_named_but_not_shown():
    Path(".env").write_text("\nmy own s3cret\n")
    with pytest.raises(CannotRun, match=r"\.env: line 2 must look like") as refusal:
        load_environment(None, {})
    assert "s3cret" not in str(refusal.value)


def test_a_mangled_token_or_address_is_refused():
    with pytest.raises(CannotRun, match="odd characters"):
        read_token({"DISCORD_TOKEN": "abc def"})
    for url in ("127.0.0.1:8080", "http://", "http://127.0.0.1:port"):
        with pytest.raises(CannotRun, match="DISCORD_API_URL must look like"):
            read_api_url({"DISCORD_API_URL": url})
