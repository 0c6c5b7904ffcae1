"""The hooks, switching plugins off, and names that parlorbot takes after a plugin has."""

import itertools
import re
from importlib import import_module
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from parlorbot import Game, cli, plugins
from parlorbot.admin import CannotRun
from parlorbot.hooks import Hooks
from parlorbot.plugins import discover
from support.toys import start, toy, with_tools

ROOT = Path(__file__).parents[2]
HEAD = "from parlorbot import Game, hookimpl\n"
GAMES = """
@hookimpl
def register_game():
    return [Game(name, title=name.title(), description="A game.") for name in {!r}]
"""
COMMAND = """
@hookimpl
def register_cli(cli):
    cli.add_command({!r}, lambda program: print(__name__), "say 100% who I am")
"""
GREETER = "@hookimpl\ndef server_joined(ctx):\n    ctx.post('Hello, ' + ctx.server.name)\n"
RANKS = """
game = Game("ranks", title="Ranks", description="Added by a later parlorbot.", always_on=True)

@game.command(slash="ladder", aliases=["ld"])
def ladder(ctx):
    "Show it."
    ctx.reply("The builtin's board.")

@game.command(slash="badges")
def badges(ctx):
    "Show it."
    ctx.reply("The builtin's badges.")

@hookimpl
def register_game():
    return game
"""
numbers = itertools.count()


@pytest.fixture
def module(tmp_path, monkeypatch):
    def write(source):
        name = f"hooked_{next(numbers)}"
        (tmp_path / f"{name}.py").write_text(HEAD + source)
        monkeypatch.syspath_prepend(tmp_path)
        return import_module(name)

    return write


@pytest.fixture
def point(module):
    return lambda name, source: EntryPoint(name, module(source).__name__, "parlorbot")


@pytest.fixture
def later_builtin(module, monkeypatch):
    return lambda source: monkeypatch.setitem(plugins.BUILTINS, "later", module(source).__name__)


@pytest.mark.parametrize("hook", [name for name in vars(Hooks) if not name.startswith("_")])
def test_each_hook_is_documented_used_by_a_builtin_and_tested(hook):
    assert f"## {hook}" in (ROOT / "docs" / "plugins.md").read_text()
    assert any(hasattr(import_module(each), hook) for each in plugins.BUILTINS.values())
    tests = Path(__file__).read_text() + (ROOT / "tests/e2e/test_outside_plugin.py").read_text()
    assert re.search(rf"def {hook}\(", tests)


def test_one_plugin_offers_several_games_and_a_clash_costs_only_the_one(point):
    found = discover([point("pack", GAMES.format(["go", "uno"])), point("b", GAMES.format(["go"]))])
    assert [game.name for game in found.games] == ["uno"]
    assert [each.name for each in found.problems] == ["go", "go"]


def test_a_plugin_that_fails_in_one_hook_is_left_out_of_all(point):
    broken = GAMES.format(["go"]) + GREETER + "@hookimpl\ndef register_cli(cli): 1 / 0"
    found = discover([point("broken", broken), point("sound", COMMAND.format("hi"))])
    assert (found.games, len(found.greeters), "hi" in found.commands) == ([], 1, True)
    assert [(name, cause[:12]) for name, cause in found.problems] == [("broken", "ZeroDivision")]


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["run"], "belongs to parlorbot"), (["backup"], "belongs to"), (["hi", "hi"], "both claim")],
)
def test_a_program_command_cannot_take_a_name_that_is_in_use(point, names, cause):
    found = discover([point(f"p{n}", COMMAND.format(name)) for n, name in enumerate(names)])
    assert [cause in each.cause for each in found.problems] == [True] * len(names)
    assert "back up the SQLite" in cli.parser(found).format_help()


def test_every_plugin_greets_a_new_server_once_even_if_another_fails(open_parlor, module):
    failing = module("@hookimpl\ndef server_joined(ctx):\n    ctx.post('Half')\n    1 / 0")
    parlor = open_parlor(failing, module(GREETER))
    server = parlor.discord.add_server("Newcomers", with_bot=False)
    with parlor.expecting_errors():
        parlor.discord.invite_bot(server)
    parlor.restart()
    welcome, greeting = server.general.bot_said
    assert (welcome[:23], greeting) == ("👋 Thanks for adding me!", "Hello, Newcomers")


def test_with_help_off_games_play_and_nothing_points_to_it(open_parlor):
    parlor = open_parlor(toy(), disabled_plugins=("help",))
    assert parlor.owner.commands == with_tools(without=["help"])
    assert "Type /toy to see its commands" in parlor.owner.slash("/games enable", game="toy").text
    assert parlor.owner.say("!help").answer == ""
    assert parlor.owner.say("!toy what").answer == "Type /toy to see its commands."
    assert parlor.owner.say("!toy hold").answer == "Held."


def test_with_every_builtin_off_the_default_games_still_play(open_parlor):
    parlor = open_parlor(toy(), disabled_plugins=tuple(plugins.BUILTINS), default_games=("toy",))
    assert (parlor.owner.commands, parlor.owner.slash("/toy hold").text) == (["toy"], "Held.")


def test_help_points_only_to_the_builtins_that_are_on(open_parlor):
    off = ("games", "privacy")
    parlor = open_parlor(toy(), toy("two"), disabled_plugins=off, default_games=("toy", "two"))
    text = parlor.owner.slash("/help").text
    assert ("/help two" in text, "/privacy" in text, "help games" in text) == (True, False, False)


def test_a_builtin_that_is_off_can_be_replaced(point):
    found = discover([point("better", GAMES.format(["help"]))], disabled=["help"])
    assert ([game.name for game in found.games], found.problems) == (["help"], [])


def test_a_plugin_that_is_off_is_not_even_imported():
    found = discover([EntryPoint("gone", "no_such_module", "parlorbot")], disabled=["gone"])
    assert (found.games, found.problems) == ([], [])


def test_a_misspelt_plugin_is_named(open_parlor):
    with pytest.raises(CannotRun, match=r'no plugin "metric"\. Did you mean "metrics"'):
        open_parlor(disabled_plugins=("metric",))


def test_a_later_builtin_yields_its_slash_and_text_names_to_a_game(open_parlor, later_builtin):
    later_builtin(RANKS)
    game = toy()

    @game.command(slash="ladder", aliases=["ld", "ranks"])
    def ladder(ctx):
        """Show it."""
        ctx.reply("The game's board.")

    owner = start(open_parlor, game).owner
    assert owner.slash("/ladder").text == "The game's board."
    assert {owner.say(each).answer for each in ("!ld", "!ranks")} == {"The game's board."}
    assert owner.slash("/badges").text == owner.say("!badges").answer == "The builtin's badges."


def test_a_later_builtin_yields_its_own_name_and_so_its_tables(open_parlor, later_builtin):
    later_builtin(RANKS)
    owner = start(open_parlor, toy("ranks")).owner
    assert (owner.slash("/ranks hold").text, "badges" in owner.commands) == ("Held.", False)


def test_a_later_program_command_yields_too(point, later_builtin, capsys):
    later_builtin(COMMAND.format("selftest"))
    theirs = point("theirs", COMMAND.format("selftest"))
    found = discover([theirs])
    cli.parser(found).parse_args(["selftest"])._run(None)
    assert (capsys.readouterr().out, found.problems) == (f"{theirs.value}\n", [])


def test_a_plugin_named_like_a_builtin_is_the_one_that_the_name_switches_off(point):
    found = discover([point("metrics", GAMES.format(["metrics"]))], disabled=["metrics"])
    assert (found.games, len(found.services)) == ([], len(discover([]).services))


def test_a_tool_that_is_always_on_has_timers_too(open_parlor):
    tool = Game("bell", title="Bell", description="It rings.", always_on=True)

    @tool.timer
    def ring(ctx):
        ctx.post("Ring!")

    @tool.command(slash="bell")
    def bell(ctx):
        """Ring soon."""
        ctx.after(5, ring)

    parlor = open_parlor(tool, toy())
    parlor.owner.slash("/bell")
    parlor.restart(downtime=5)
    assert parlor.general.bot_said == ["Ring!"]
    assert "Bell" not in parlor.owner.slash("/games list").text
