"""Discovery through entry points, and games that are broken."""

import itertools
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from parlorbot.plugins import discover

ROOT = Path(__file__).parents[2]
GAME = """
from parlorbot import Game, hookimpl

game = Game({name!r}, title="Title", description="A game."{options})
{body}

@hookimpl
def register_game():
    return game
"""
UNLISTED_MODEL = """
from parlorbot import Model
game.name = "unlisted"
class Pet(Model):
    class Meta:
        table_name = "unlisted_pet"
"""
UNGIVEN_SETTINGS = """
from parlorbot import Context, Settings
class Mine(Settings): pass
@game.command
def go(ctx: Context[Mine]): "Go."
"""
numbers = itertools.count()


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    def write(name, source=None, options="", body=""):
        module = f"plugin_{next(numbers)}"
        source = GAME.format(name=name, options=options, body=body) if source is None else source
        (tmp_path / f"{module}.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)
        return EntryPoint(name, module, "parlorbot")

    return write


def names(found):
    return [each.name for each in found]


def test_snake_is_found_through_its_entry_point():
    assert "snake" in names(discover().games)


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"source": "import missing_library"}, "No module named 'missing_library'"),
        ({"source": "def broken(:"}, "SyntaxError"),
        ({"source": "\n1 / 0"}, ".py, line 2)"),
        ({"source": "raise SystemExit(1)"}, "SystemExit"),
        ({"source": "def register_game(): pass"}, "needs a function register_game, marked @hook"),
        ({"body": "game = 'text'"}, "that returns a Game"),
        ({"body": "@hookimpl\ndef register_games(): pass"}, "unknown hook 'register_games'"),
        ({"body": "@game.command('go')\ndef go(ctx): pass"}, "options by name, as in `name='go'`"),
        ({"body": UNLISTED_MODEL}, "Add Pet to the Game's `models`"),
        ({"body": UNGIVEN_SETTINGS}, "Give the Game its settings: `settings=Mine`"),
        ({"options": ", api_version=2"}, "needs version 2 of the game API"),
        ({"body": "@game.timer\nasync def ring(ctx): pass"}, "make it a plain `def`"),
    ],
)
def test_a_broken_plugin_is_reported_by_name_and_the_rest_load(plugin, how, cause):
    found = discover([plugin("broken", **how), plugin("sound")])
    assert (names(found.games), names(found.problems)) == (["sound"], ["broken"])
    assert cause in found.problems[0].cause


def test_two_plugins_claiming_one_name_are_both_named_and_the_rest_load(plugin):
    one, two = plugin("chess"), plugin("chess")
    found = discover([one, plugin("sound"), two])
    assert (names(found.games), names(found.problems)) == (["sound"], ["chess", "chess"])
    assert one.value in found.problems[0].cause
    assert two.value in found.problems[0].cause


def test_so_are_two_claiming_one_top_level_slash_command(plugin):
    body = '@game.command(slash="start")\ndef start(ctx):\n    "Start."'
    found = discover([plugin("one", body=body), plugin("two", body=body)])
    assert names(found.problems) == ["one", "two"]
    assert 'both claim the name "start"' in found.problems[0].cause


def test_the_hosts_own_names_are_taken(plugin):
    assert "belongs to parlorbot itself" in discover([plugin("help")]).problems[0].cause


def test_a_game_installed_both_in_the_bundle_and_alone_is_one_game(plugin):
    point = plugin("chess")
    assert names(discover([point, point]).games) == ["chess"]


def test_the_bundle_and_each_games_own_package_declare_the_same():
    bundle = tomllib.loads((ROOT / "pyproject.toml").read_text())
    bundled = bundle["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    points, packages = {}, []
    for path in ROOT.glob("plugins/*/pyproject.toml"):
        own, game = tomllib.loads(path.read_text()), path.parent.name
        assert own["project"]["name"] == f"parlorbot-{game}"
        assert own["project"]["version"] == bundle["project"]["version"]
        host, *libraries = own["project"]["dependencies"]
        assert host == "parlorbot"
        assert set(libraries) <= set(bundle["project"]["dependencies"])
        points |= own["project"]["entry-points"]["parlorbot"]
        wheel = own["tool"]["hatch"]["build"]["targets"]["wheel"]
        packages += [f"plugins/{game}/{package}" for package in wheel["packages"]]
    assert points == bundle["project"]["entry-points"]["parlorbot"]
    assert sorted(packages) == sorted(each for each in bundled if each.startswith("plugins/"))
