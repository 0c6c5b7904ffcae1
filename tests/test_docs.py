"""The manual describes today's product."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from parlorbot.admin import BUILTINS
from parlorbot.engine.plugins import discover

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("plugins/*/README.md")]


def test_the_guides_game_passes_its_test(tmp_path):
    guide = (ROOT / "docs" / "writing-a-game.md").read_text()
    for name, source in re.findall(
        r"^`(\S+)`:\n\n```\w+\n(.*?)```", guide, re.MULTILINE | re.DOTALL
    ):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
    done = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert "1 passed" in done.stdout, done.stdout


@pytest.mark.parametrize("folder", [ROOT / "plugins/snake", ROOT / "plugins/shiritori"])
def test_a_games_page_has_every_command_and_setting(folder):
    [game] = [each for each in discover().games if each.name == folder.name]
    page = (folder / "README.md").read_text()
    names = [each.usage(each.slash_name) for each in game._declared.commands]
    assert [name for name in (*names, *game._declared.settings) if f"`{name}`" not in page] == []


def test_the_owners_page_has_every_command_of_the_host():
    page = (ROOT / "docs" / "server-owners.md").read_text()
    names = [each.slash_name for game in BUILTINS for each in game._declared.commands]
    assert [name for name in names if f"`{name}" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [each for each in targets if not (page.parent / each).exists()] == []
