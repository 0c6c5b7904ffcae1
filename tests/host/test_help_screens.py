"""Each screen of `/help` fits a phone, and shows a member only what is theirs to use."""

import re
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlorbot import Game, hookimpl, md, plugins
from parlorbot.builtins.help import screens
from support.help import help_pages, read_help
from support.toys import start, toy

LONG = " ".join(f"Rule number {number} is **strict. Very** strict." for number in range(200))
EXAMPLES = sorted(it.parent for it in Path(__file__).parents[2].glob("examples/*/pyproject.toml"))
MOST_CHARACTERS, MOST_LINES = 650, 21


def fits(text):
    return len(text) <= MOST_CHARACTERS and screens.height(text) <= MOST_LINES


def answering(label):
    def command(ctx):
        """Say which command this is."""
        ctx.reply(label)

    return command


def wordy(rules=LONG):
    game = toy(rules=rules, how_to_start="Begin somehow. " * 40)
    for number in range(20):
        game.command(name=f"play{number}")(answering("Played."))
    game.command(name="wipe", managers=True)(answering("Wiped."))
    return game


def test_every_screen_of_each_installed_game_and_tool_fits(parlor):
    games = ["snake", "shiritori", "shibboleth", "wordbattle"]
    for name in games:
        parlor.enable(name)
    overview = parlor.owner.slash("/help").message
    assert fits(overview.text)
    for option in overview.controls[0]["options"]:
        assert [it for it in help_pages(parlor.owner, option["value"]) if not fits(it)] == []


@pytest.mark.parametrize("folder", EXAMPLES, ids=lambda it: it.name)
def test_so_does_each_examples(open_parlor, monkeypatch, folder):
    monkeypatch.syspath_prepend(folder)
    game = import_module(f"parlorbot_{folder.name}").game
    pages = help_pages(start(open_parlor, game).owner, game.name)
    assert "To start:" in pages[0]
    assert all(map(fits, pages))


@pytest.mark.parametrize("rules", [md(LONG), LONG, "語" * 3000, md("```\n" + "a b\n" * 99 + "```")])
def test_long_rules_need_no_declaration_and_lose_nothing(open_parlor, rules):
    owner = start(open_parlor, wordy(rules)).owner
    front, *pages = help_pages(owner, "toy")
    assert all(map(fits, [front, *pages]))
    assert "To start: Begin somehow." in front
    shown = front + "".join(it for it in pages if it.startswith("Toy · More rules"))
    for sign in ("Rule", "語", "a b"):
        assert shown.count(sign) == rules.count(sign)


def test_no_page_ends_inside_bold_text():
    assert {page.count("**") % 2 for page in screens.cut(md(LONG), 5)} == {0}


@given(st.text("ab.: \n*`"), st.integers(1, 4))
def test_cutting_keeps_every_word_within_the_room(text, room):
    pieces = [*screens.cut(md(text * 9), room)]
    assert all(screens.height(each) <= room for each in pieces)
    assert "".join("".join(pieces).split()) == "".join((text * 9).split())


def test_the_first_screen_says_where_it_is_played(open_parlor):
    parlor = start(open_parlor, toy(opener="hold"))
    ann = parlor.member("Ann")
    assert "To start: Use /toy hold.\nNo channel has a match" in ann.slash("/help").text
    rooms = [parlor.channel(f"room{number}") for number in range(5)]
    parlor.enable("toy", allowed_channels=rooms[0].mention)
    assert "Can be played in: #room0" in ann.slash("/help").text
    parlor.enable("toy", allowed_channels="default")
    for room in rooms:
        ann.at(room).slash("/toy hold")
    assert "in: #room4, #room0, #room1 and 2 more" in ann.at(rooms[4]).slash("/help").text


def test_a_tap_on_a_public_page_opens_a_private_copy(open_parlor):
    parlor = start(open_parlor, wordy())
    [public] = parlor.owner.say("!help toy").answers
    before, ann = public.text, parlor.member("Ann")
    own = ann.click(public, "Commands").message
    assert (own.private, "Page 1 of" in own.text) == (True, True)
    ann.click(own, "Next ▶")
    assert "Page 2 of" in own.text
    ann.click(own, "Back")
    assert own.labels == ["More rules", "Commands"]
    refusal = ann.click(public, "For managers")
    assert (refusal.private, refusal.text) == (True, "That page is for managers. Try Commands.")
    managers = parlor.owner.click(public, "For managers")
    assert (managers.private, "/toy wipe" in managers.text, public.text) == (True, True, before)


def test_managers_commands_are_for_that_games_managers(open_parlor):
    parlor = start(open_parlor, wordy())
    role = parlor.role("Toymakers")
    parlor.enable("toy", manager_role=role.mention)
    ann, bob = parlor.member("Ann", role), parlor.member("Bob")
    assert ["/toy wipe" in read_help(it, "toy") for it in (ann, bob)] == [True, False]
    assert "Its commands are for managers." in ann.slash("/help", game="games").text
    assert "/games set" not in parlor.owner.say("!help games").answer


def test_a_button_outlives_its_game(open_parlor):
    parlor = start(open_parlor, wordy())
    [page] = parlor.owner.say("!help toy").answers
    parlor.owner.slash("/games disable", game="toy")
    assert "off here now" in parlor.owner.click(page, "More rules").text


@pytest.mark.parametrize("number", [2, 9, 40])
def test_the_overview_fits_however_many_games_there_are(open_parlor, number):
    names = tuple(f"game{each}" for each in range(number))
    parlor = open_parlor(*map(toy, names), default_games=names)
    [overview] = parlor.owner.say("!help").answers
    assert fits(overview.text)
    picked = parlor.member("Ann").click(overview, "Read about…", "Game1")
    assert (picked.private, "The game1 game." in picked.text) == (True, True)


def tools():
    ranks = Game("ranks", title="Ranks", description="See ranks.", always_on=True)
    ranks.command(name="ladder", slash="ladder")(answering("ladder"))
    guard = Game("guard", title="Guard", description="Keep order.", always_on=True)
    guard.command(name="eject")(answering("eject"))
    guard.gate(lambda ctx, game_name: True)
    return ranks, guard


@pytest.mark.parametrize("games", [("toy",), ("toy", "other")])
def test_help_points_to_the_tools_that_a_member_may_use(open_parlor, games):
    parlor = open_parlor(*map(toy, games), *tools(), default_games=games)
    moderator = parlor.member("Mo", parlor.role("Mods", "MODERATE_MEMBERS"))
    pointers = ("/ladder", "/privacy", "/guard", "/help games")
    shown = [it.slash("/help").text for it in (parlor.member("Ann"), moderator, parlor.owner)]
    assert [[it for it in pointers if it in text] for text in shown] == [
        [*pointers[:2]],
        [*pointers[:3]],
        [*pointers],
    ]


def test_a_command_under_anothers_name_is_listed_there_as_it_is_typed(open_parlor, monkeypatch):
    ranks, _ = tools()
    for name, slash in (("era start", "games era start"), ("list", "games era list")):
        ranks.command(name=name, slash=slash, managers=True, bare="never")(answering(slash))
    builtin = ModuleType("ranks_builtin")  # only a builtin may add to /games
    builtin.register_game = hookimpl(lambda: ranks)
    monkeypatch.setitem(sys.modules, builtin.__name__, builtin)
    monkeypatch.setitem(plugins.BUILTINS, "ranks", builtin.__name__)
    owner = open_parlor(toy()).owner
    listed = re.findall(r"^(/games era \w+)(?: (!.*))?$", read_help(owner, "games"), re.MULTILINE)
    assert listed == [("/games era start", ""), ("/games era list", "!ranks list")]
    for slash, typed in listed:
        assert owner.say(typed or slash.replace("/", "!")).answer == slash[1:]
