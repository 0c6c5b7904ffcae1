"""`/games language`, and how `/games` and `/help` show languages and translated games."""

import importlib
import itertools
import sys
import tomllib
from dataclasses import dataclass
from typing import Annotated
from unicodedata import east_asian_width

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

import parlorbot as pb
from parlorbot.builtins.help import screens
from parlorbot.commands.languages import NAMES
from parlorbot.engine import catalogues, translating
from support.help import help_pages
from support.toys import start, toy

SOURCE = '''
from parlorbot import Game, md, tr

RULES = md("\\n\\n").join([md(tr("Say **hello**.")), md(tr("Then wait."))])
game = Game("hello", title="Hello", description=tr("Greet."), rules=RULES, how_to_start=tr("Wave."))

@game.command
def greet(ctx):
    """Say hello."""
    ctx.reply(tr("Hello!"))
'''
FINNISH = {
    "Hello!": "Hei!",
    "Wave.": "Vilkuta.",
    "Say hello.": "Sano hei.",
    "Say **hello**.": "Sano **hei**.",
    "Then wait.": "Odota sitten **aivan rauhassa**. " * 40,
}
PLAYED = {code: names[0] for code, names in NAMES.items()}
_NUMBERS = itertools.count()


@dataclass(frozen=True)
class WordSettings(pb.Settings):
    tongue: Annotated[str, pb.Languages(lambda: PLAYED)] = pb.setting("en", "What to play in.")


@pytest.fixture
def hello(tmp_path, monkeypatch):
    """A game in a package of its own, which has a Finnish catalogue."""
    name = f"hello{next(_NUMBERS)}"
    (folder := tmp_path / name / "locales" / "fi" / "LC_MESSAGES").mkdir(parents=True)
    (tmp_path / name / "__init__.py").write_text(SOURCE)
    catalogue = Catalog("fi")
    for english, finnish in FINNISH.items():
        catalogue.add(english, finnish)
    with (folder / f"{name}.mo").open("wb") as file:
        write_mo(file, catalogue)
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module(name).game
    del sys.modules[name]


@pytest.fixture
def club(open_parlor, hello):
    """Hello is translated, Words has a language setting, and Plain has neither."""
    return start(open_parlor, hello, toy("words", settings=WordSettings), toy("plain"))


def choose(parlor, language):
    return parlor.owner.slash("/games language", language=language).text


def greeting(parlor):
    return parlor.owner.say("!hello greet").answer


def load(parlor, text):
    return parlor.owner.slash("/games import", file=("settings.toml", text.encode())).text


def test_a_server_is_english_until_its_owner_asks(club):
    club.owner.set_locale("fi")
    assert greeting(club) == "Hello!"
    shown = club.owner.slash("/games language").text
    assert "This server's language is English." in shown
    assert "Suomi (fi)" in shown
    assert "- Words: /games set words tongue\n" in shown


@pytest.mark.parametrize("typed", ["fi", "Suomi", "FINNISH", "fi-FI", "Suomi · Finnish (fi)"])
def test_it_changes_what_is_written_but_not_what_is_played(club, typed):
    assert choose(club, typed).splitlines()[:3] == [
        "🌐 This server's language is now Suomi.",
        "That doesn't change which words the games take. To change those:",
        "- Words: /games set words tongue fi",
    ]
    assert greeting(club) == "Hei!"
    assert "tongue: English" in club.owner.slash("/games settings", game="words").text


def test_it_outlives_a_crash_and_default_undoes_it(club):
    club.owner.say("!games language suomi")
    club.restart(crash=True)
    assert greeting(club) == "Hei!"
    assert "is now English" in choose(club, "Default")
    assert greeting(club) == "Hello!"


def test_a_game_that_is_off_is_not_named(club):
    club.owner.slash("/games disable", game="words")
    assert "words" not in choose(club, "fi").casefold()


def test_only_managers_may_change_it(club):
    assert "Manage Server" in club.member("Ann").say("!games language fi").answer
    assert greeting(club) == "Hello!"


def test_a_language_that_is_only_played_points_to_the_setting(club):
    first, *rest = choose(club, "Thai").splitlines()
    assert first.startswith("I can't write in Thai, only in English (en)")
    assert rest == [
        "You can still play with that language's words:",
        "- Words: /games set words tongue th",
    ]


@pytest.mark.parametrize("typed", ["Klingon", "../fi", "@everyone `x`", "x" * 999], ids=len)
def test_anything_else_is_refused_with_what_there_is(club, typed):
    [line] = choose(club, typed).splitlines()
    assert line.startswith("I can't write in ")
    assert "Suomi (fi)" in line
    assert greeting(club) == "Hello!"


@pytest.mark.parametrize("typed", ["suo", "finn", "(fi"])
def test_autocomplete_offers_what_the_bot_can_write(club, typed):
    choices = club.owner.start_typing("/games language", language=typed).choices
    assert choices == {"Suomi · Finnish (fi)": "fi"}
    assert club.owner.start_typing("/games language", language="thai").choices == {}


def test_the_panels_point_to_it(club):
    listed = club.owner.slash("/games list").message
    assert "language is English. See /games language." in listed.text
    choose(club, "fi")
    assert "language is Suomi. See /games language." in club.owner.click(listed, "Settings").text


def test_enabling_a_game_says_what_it_is_played_in(club):
    told = "Its language is English. Change that with /games set words tongue."
    assert told in club.owner.slash("/games enable", game="words").text
    assert "language" not in club.owner.slash("/games enable", game="plain").text


def test_it_travels_in_a_file_and_an_older_file_leaves_it_alone(club):
    choose(club, "fi")
    [file] = club.owner.slash("/games export").message.files.values()
    assert tomllib.loads(file.decode())["language"] == "fi"
    assert load(club, 'prefix = "!"\ntimezone = "UTC"') == "Imported! It changed nothing."
    choose(club, "default")
    assert load(club, file.decode()) == "Imported! It changed language."
    assert greeting(club) == "Hei!"


@pytest.mark.parametrize("value", ['"Klingon"', '""', "3"])
def test_a_file_with_an_unknown_language_changes_nothing(club, value):
    answer = load(club, f'prefix = "?"\nlanguage = {value}')
    assert "Nothing was changed" in answer
    assert "- language: I can't write in " in answer
    assert greeting(club) == "Hello!"


def test_a_games_languages_go_by_name_over_several_pages(club):
    panel = club.owner.slash("/games settings", game="words").message
    club.owner.click(panel, "Change a setting", "tongue · What to play in.")
    assert "It is English." in panel.text
    club.owner.click(panel, "Next")
    club.owner.click(panel, "Choose", "中文 · Chinese (zh)")
    assert "Words's tongue is now 中文 (default: English)." in panel.text
    club.owner.say("!games set words tongue german in #general")
    assert "#general: tongue Deutsch" in club.owner.slash("/games settings", game="words").text
    [file] = club.owner.slash("/games export").message.files.values()
    assert tomllib.loads(file.decode())["games"]["words"]["tongue"] == "zh"


@pytest.mark.parametrize("typed", ["中", "chin", "zh"])
def test_autocomplete_finds_a_games_language_beyond_the_first_25(club, typed):
    typing = club.owner.start_typing("/games set", game="words", setting="tongue", value=typed)
    assert typing.choices == {"中文 · Chinese (zh)": "zh"}


def test_a_language_setting_by_another_name_is_pointed_to(club):
    assert "Did you mean tongue?" in club.owner.say("!games set words language de").answer


def test_wordbattle_says_that_it_is_english_only(parlor):
    parlor.enable("wordbattle")
    answer = parlor.owner.say("!games set wordbattle language de").answer
    assert answer.startswith("Wordbattle has no language setting.")
    assert "In English only." in answer
    assert "played in English only" in parlor.owner.slash("/help", game="wordbattle").text


def test_help_is_cut_after_it_is_translated(club):
    ann, bob = club.member("Ann"), club.member("Bob")
    ann.set_locale("fi")
    pages = help_pages(ann, "hello")
    assert "Sano hei.\n\nOdota sitten" in pages[0]
    assert "Vilkuta." in pages[0]
    assert "/hello greet !greet\nSano hei." in pages[-1]
    assert "".join(pages).count("aivan rauhassa") == 40
    assert max(map(screens.height, pages)) <= 21
    english = bob.slash("/help", game="hello").message
    assert ("Then wait." in english.text, english.labels) == (True, ["Commands"])


def test_public_help_is_in_the_servers_language(club):
    choose(club, "fi")
    assert "Sano hei." in club.owner.say("!help hello").answer
    assert "The plain game." in club.owner.say("!help plain").answer


@pytest.fixture
def wordy_owner(parlor, monkeypatch):
    """An owner whose language has every text, about 30% longer, with Ω for what is added."""

    def find(self, language, original):
        text = original.text if original.number == 1 else original.plural
        return text + " Ωω" * max(1, len(text) // 10) if text != "1,234.5" else text

    for name in ("snake", "shiritori", "shibboleth"):
        parlor.enable(name)
    monkeypatch.setattr(catalogues.Catalogues, "_find", find)
    monkeypatch.setattr(translating, "languages_of", lambda package: {"el"})
    parlor.owner.set_locale("el")
    return parlor.owner


@pytest.mark.parametrize("name", ["snake", "shiritori", "shibboleth", "games", "privacy"])
def test_longer_help_still_fits_a_phone(wordy_owner, name):
    screen = wordy_owner.slash("/help", game=name).message
    if "◀" in screen.labels:  # a tool opens at its commands
        wordy_owner.click(screen, screen.labels[-1])
    pages = [screen.text]
    for label in screen.labels:
        wordy_owner.click(screen, label)
        while screen.text not in pages:
            pages.append(screen.text)
            if "◀" in screen.labels:
                wordy_owner.click(screen, "◀")
        wordy_owner.click(screen, screen.labels[-1])
    assert len(pages) > 1
    assert [it for it in pages if "Ω" not in it or screens.height(it) > 22] == []


def test_a_longer_panel_still_opens_every_setting(wordy_owner):
    first = wordy_owner.slash("/games settings", game="snake").message
    for option in first.controls[0]["options"]:
        panel = wordy_owner.slash("/games settings", game="snake").message
        wordy_owner.click(panel, panel.labels[0], option["label"])
        assert "For the whole server Ω" in panel.text
        assert [it for it in panel.labels if "Ω" not in it] == []


def exported(parlor):
    [file] = parlor.owner.slash("/games export").message.files.values()
    return file.decode()


def test_a_game_that_was_kept_in_english_is_so_again_after_an_import(parlor):
    parlor.enable("shibboleth")
    choose(parlor, "de")
    following = exported(parlor)
    assert tomllib.loads(following)["games"]["shibboleth"]["language"] == "default"
    parlor.owner.say("!games set shibboleth language en")
    kept = exported(parlor)

    assert load(parlor, following) == "Imported! It changed shibboleth.language."
    assert "Runde" in parlor.member("Ann").say("!shibboleth join").answer
    assert load(parlor, kept) == "Imported! It changed shibboleth.language."
    assert "lobby for round 1" in parlor.member("Bob").say("!shibboleth join").answer
    assert load(parlor, kept) == "Imported! It changed nothing."


def test_the_panel_can_undo_a_choice_of_the_default_language(club):
    panel = club.owner.slash("/games settings", game="words").message
    club.owner.click(panel, "Change a setting", "tongue · What to play in.")
    assert "Reset to default" not in panel.labels
    club.owner.click(panel, "Choose", "English (en)")
    club.owner.click(panel, "Reset to default")
    assert tomllib.loads(exported(club))["games"]["words"]["tongue"] == "default"


def test_japanese_help_allows_for_its_wide_letters(parlor):
    parlor.enable("shibboleth")
    (ann := parlor.member("Ann")).set_locale("ja")
    screen = ann.slash("/help", game="shibboleth").message
    ann.click(screen, screen.labels[0])
    widths = [
        sum(1 + (east_asian_width(each) in "WF") for each in line)
        for line in screen.text.splitlines()
    ]
    assert sum(max(1, -(-each // screens.WIDTH)) for each in widths) <= 21
