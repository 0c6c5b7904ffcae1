"""The catalogues that parlorbot ships are fresh, complete, and fit Discord."""

import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from parlorbot.admin import Program
from parlorbot.builtins.authoring import translations
from parlorbot.discord.delivery.command_sync import definitions
from parlorbot_sandbox.discord.limits import check_commands

ROOT = Path(__file__).parents[2]
TRANSLATED = ["parlorbot", "shibboleth", "shiritori", "snake"]
LANGUAGES = {"de", "es", "fr", "ja", "nl", "pl", "pt", "ru", "tr"}
CATALOGUES = sorted(it for top in ("host", "plugins") for it in (ROOT / top).rglob("*.po"))


@pytest.fixture(scope="module")
def program():
    return Program(environment={})


@pytest.mark.parametrize("name", TRANSLATED)
def test_no_catalogue_is_stale_faulty_or_incomplete(program, name, capsys):
    status = translations.command(program, name, sorted(LANGUAGES), check=True)
    said = capsys.readouterr().out
    assert status == 0, f"{said}\nRun make translations."
    counts = re.findall(r"(\d+) of (\d+) translated", said)
    assert len(counts) >= len(LANGUAGES)
    assert all(done == every for done, every in counts), said


def kept(text):
    """What players type or Discord formats is the same in every language."""
    commands = re.findall(r"`([/!][a-z]+(?: [a-z-]+)?)", text)
    return sorted(commands), text.count("`"), text.count("**"), text.count("<#"), text.count("<t:")


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda it: f"{it.stem}-{it.parts[-3]}")
def test_translations_keep_commands_and_markup(path):
    with path.open("rb") as file:
        messages = [each for each in read_po(file) if each.id]
    pairs = [
        (it.id[-1], form) if it.pluralizable else (it.id, form)
        for it in messages
        for form in (it.string if it.pluralizable else [it.string])
    ]
    assert [pair for pair in pairs if kept(pair[0]) != kept(pair[1])] == []


def test_every_slash_command_has_its_translations_within_discords_limits(program):
    commands = definitions(it for it in program.games if it.name != "wordbattle")
    check_commands(commands)
    ours = {
        it.slash[0] for game in program.games if game.name in TRANSLATED for it in game.commands
    }
    for command in (it for it in commands if it["name"] in {*ours, "games", "help", "privacy"}):
        locales = command["description_localizations"].keys()
        assert locales >= {"de", "es-ES", "es-419", "fr", "pt-BR"}, command["name"]
