"""`.env` and settings.toml as people write them, name them and paste them."""

import os
import re
import sqlite3
from pathlib import Path

import pytest

from parlorbot import kit
from parlorbot.admin import CannotRun, Program
from parlorbot.config import load_config
from parlorbot.environment import load_environment, misplaced_tokens, read_token
from parlorbot.plugins import discover

TOKEN = ".".join(["M" * 26, "G-abcd", "s3cret_" * 5])


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [it for it in os.environ if it.startswith(("DISCORD_", "PARLORBOT_"))]:
        monkeypatch.delenv(name)


def write(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.replace("<token>", TOKEN).encode(encoding))


def read(text):
    write(".env", text)
    return load_environment(None, {})


def risks(**variables):
    program = Program(environment=variables, plugins=discover([]))
    return [each.cause for each in program.check_risks()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "line",
    [
        "$env:DISCORD_TOKEN=<token>",
        '$Env:DISCORD_TOKEN = "<token>";',
        "set DISCORD_TOKEN=<token>",
        'SET "DISCORD_TOKEN=<token>"',
        'setx DISCORD_TOKEN "<token>"',
        '"DISCORD_TOKEN=<token>" ',
        "'DISCORD_TOKEN=<token>'",
        "`DISCORD_TOKEN=<token>`",
        "DISCORD_TOKEN: <token>",
        "DISCORD_TOKEN:<token>",
        '"DISCORD_TOKEN": "<token>"',
        "DISCORD_TOKEN <token>",
        "discord-token=<token>",
        "Discord Token = <token>",
        "DISCORD_TOKEN=“<token>”",
        "DISCORD_TOKEN=<<token>>",
        'DISCORD_TOKEN="<token>";',
        "DISCORD_TOKEN=DISCORD_TOKEN=<token>",
        "```env\r\nDISCORD_TOKEN=<token>\r\n```",
    ],
)
def test_a_line_meant_for_a_shell_reads_like_a_clean_one(line, encoding):
    write(".env", f"# Mine.\r\n{line}\r\nset PARLORBOT_PREFIX=?\r\n", encoding)
    found = load_environment(None, {})
    assert (read_token(found), load_config(None, found).prefix) == (TOKEN, "?")


def test_a_clean_line_wins_over_a_first_try_and_other_programs_lines_are_left_alone():
    text = 'DISCORD_TOKEN=new\n$env:DISCORD_TOKEN=old\nKEY="a\\nb\nType: 4"\nmy.app=1\n'
    assert read(text) == {"DISCORD_TOKEN": "new", "KEY": "a\nb\nType: 4"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n<token>\n", "line 3 is a token with no name. Put DISCORD_TOKEN= before it"),
        ('DISCORD_TOKEN=\n"<token>"', "line 2 is a token with no name"),
        ('DISCORD_TOKEN="<token>', "line 1 has a quote that is not closed"),
        ("my own <token>", "line 1 must look like DISCORD_TOKEN=your-token"),
        ("A=1\nB\0=\x002\0", "If PowerShell's >> added to it"),
        ("PARLORBOT_LOG_LEVEL=infoDISCORD_TOKEN=<token>", "PARLORBOT_LOG_LEVEL must be debug"),
        ('PARLORBOT_GAMES__WORDBATTLE__QUEST_FOLDER="my\\tales"', "path in single quotes"),
    ],
)
def test_a_faulty_line_is_explained_and_not_shown(text, message):
    with pytest.raises(CannotRun, match=re.escape(message)) as refusal:
        load_config(None, read(text), discover().specs())
    assert "s3cret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (".env", "TOKEN=s3cret", ".env calls the token TOKEN. Rename that to DISCORD_TOKEN."),
        (".env", "DISCORD_TOKEN=\n$env:bot_token='s3cret'", "calls the token BOT_TOKEN"),
        (".env", "DISCORD_BOT_TOKEN=s3cret", "calls the token DISCORD_BOT_TOKEN"),
        (".env", "DISCROD_TOKEN=s3cret", "calls the token DISCROD_TOKEN"),
        (".env", "PARLORBOT_TOKEN=s3cret", "calls the token PARLORBOT_TOKEN"),
        (".env", "SECRET=<token>", "calls the token SECRET"),
        (".env", "A=1DISCORD_TOKEN=s3cret", "Give it its own line."),
        (".env.txt", "DISCORD_TOKEN=s3cret", "Rename it to .env (Windows may hide the .txt"),
        ("env", "TOKEN=s3cret", "The token is in env, which is not read. Rename it to .env."),
        ("token.txt", "<token>", "The token is in token.txt"),
        ("settings.toml", 'token = "s3cret"', "the token doesn't go here"),
    ],
)
def test_a_token_in_the_wrong_place_is_pointed_out(name, text, message):
    write(name, text)
    [said] = misplaced_tokens(None, {})
    assert message in said
    assert "s3cret" not in said


def test_other_programs_tokens_and_folders_are_not_taken_for_the_bots():
    write(".env", "HF_TOKEN=a\nGITHUB_TOKEN=b\nPARLORBOT_GAMES__X__TOKEN=c\nDISCORD_API_URL=d")
    write("settings.toml", '# token = "a"\n[games.trivia]\ntoken = "b"')
    Path("env").mkdir()
    assert list(misplaced_tokens(None, {"TOKEN": "another program's"})) == []
    [said] = misplaced_tokens(None, {"discord_token": TOKEN})
    assert said == "The token is in the variable discord_token. Rename that to DISCORD_TOKEN."


@pytest.mark.parametrize(
    ("written", "path"),
    [
        (r'"D:\bots\parlor.db"', r"D:\bots\parlor.db"),
        (r'"D:\\bots\\parlor.db"  # mine', r"D:\bots\parlor.db"),
        (r"'D:\new\test.db'", r"D:\new\test.db"),
        (r"D:\new\test.db", r"D:\new\test.db"),
        (r'"data\new.db"', r"data\new.db"),
        (r'"\\nas\bots\a.db"', r"\\nas\bots\a.db"),
        (r'"\\\\nas\\bots\\a.db"', r"\\nas\bots\a.db"),
        (r'"postgresql://u:a\\b@h/db"', r"postgresql://u:a\b@h/db"),
    ],
)
def test_a_windows_path_in_dot_env_keeps_its_backslashes(written, path):
    assert read(f"PARLORBOT_DATABASE={written}\n") == {"PARLORBOT_DATABASE": path}


def test_a_folder_may_end_in_a_backslash():
    found = read('$env:PARLORBOT_GAMES__A__FOLDER = "D:\\tales\\"\nB="2"')
    assert found == {"PARLORBOT_GAMES__A__FOLDER": "D:\\tales\\", "B": "2"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r'database = "D:\bots\parlor.db"', "Write a Windows path in single quotes"),
        (r'database = "C:\Users\me\a.db"', "Write a Windows path in single quotes"),
        (r'database = "D:\bots\new\test.db"', "Write a Windows path in single quotes"),
        (r'database = "\test.db"', "Write a Windows path in single quotes"),
        ('[games.wordbattle]\nquest_folder = "D:\\tales"', "quest_folder has a control"),
        ('[games.wordbattle]\nquest_folder = "D:\\tales\\"\n', "Windows path in single quotes"),
        ("DISCORD_TOKEN=<token>", "The token doesn't go here"),
        ("Try this:\n```toml\nprefix = '?'\n```", "keep only what is between the ``` lines"),
        ("```toml\nprefix = ?\n```", "(at line 2, column 10). Write each setting once"),
    ],
)
def test_a_mistake_in_the_settings_is_named(text, message):
    write("settings.toml", text)
    with pytest.raises(CannotRun, match=re.escape(message)) as refusal:
        load_config(None, {}, discover().specs())
    assert "s3cret" not in str(refusal.value)


@pytest.mark.parametrize(
    "shape", ["```toml\n{}\n```\n", "# Mine.\n``` TOML \r\n{}```", "```{}```", "~~~\n{}\n~~~"]
)
def test_toml_may_come_with_its_markdown_fence(shape):
    write("settings.toml", shape.format("prefix = '?'"))
    assert load_config(None, {}).prefix == "?"
    assert kit.parse_toml(shape.format('a = """\n```py\nb\n```\n"""')) == {"a": "```py\nb\n```\n"}


def test_a_path_that_the_locale_cannot_spell_is_explained(monkeypatch):
    write("settings.toml", "database = 'café.db'")
    monkeypatch.setattr(os, "fsencode", lambda text: text.encode("ascii"))
    with pytest.raises(CannotRun, match="letters that this system's locale lacks"):
        load_config(None, {})


def test_files_that_windows_has_renamed_are_pointed_out():
    assert risks() == []
    write("settings.toml.txt", "prefix = '?'")
    with pytest.raises(CannotRun, match=r"settings.toml.txt is not read. Rename it to settings"):
        load_config(Path("settings.toml"), {})
    write("settings.toml", "")
    write(".env.txt", "PARLORBOT_PREFIX=?")
    env, settings = risks()
    assert env.startswith(".env.txt is not read. Rename it to .env")
    assert settings.endswith("Move what you need from it into settings.toml, and delete it.")


@pytest.mark.skipif(os.name == "nt", reason="there it is a path")
def test_a_windows_path_on_another_system_is_pointed_out():
    [said] = risks(PARLORBOT_DATABASE=r"D:\bots\parlor.db")
    assert said.startswith(r"D:\bots\parlor.db is a Windows path")


@pytest.mark.parametrize(
    ("version", "is_faulty"),
    [
        *((it, True) for it in ["3.40.1", "3.44.5", "3.45.1", "3.49.9", "3.50.6", "3.51.2"]),
        *((it, False) for it in ["3.44.6", "3.50.7", "3.51.3", "3.53.0"]),
    ],
)
def test_processes_that_share_a_file_are_warned_of_an_old_sqlite(monkeypatch, version, is_faulty):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", tuple(map(int, version.split("."))))
    half = {"PARLORBOT_SHARD_COUNT": "2", "PARLORBOT_SHARD_IDS": "1"}
    assert [f"SQLite {version} has" in each for each in risks(**half)] == [True] * is_faulty
    assert risks(**half, PARLORBOT_DATABASE="postgresql://u@h/db") == []
    assert risks(PARLORBOT_SHARD_COUNT="2", PARLORBOT_SHARD_IDS="0,1") == []
    assert risks(PARLORBOT_SHARD_COUNT="2") == []
