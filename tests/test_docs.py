"""The manual describes today's product."""

import re

import pytest
from docs.generate import PAGES, ROOT, current

from parlorbot.plugins import discover

every_page = pytest.mark.parametrize(
    "page",
    [*PAGES, *ROOT.glob("plugins/*/README.md"), *ROOT.glob("examples/*/README.md")],
    ids=lambda page: str(page.relative_to(ROOT)),
)


@every_page
def test_generated_parts_are_current(page):
    text = page.read_text()
    assert current(text) == text, "Run make docs."


@every_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("game", discover().games, ids=lambda game: game.name)
def test_each_game_has_a_page_with_its_tables(game):
    page = (ROOT / "docs" / "games" / f"{game.name}.md").read_text()
    assert f"generated: commands {game.name}" in page
    assert f"generated: settings {game.name}" in page
    assert f"docs/games/{game.name}.md" in (ROOT / "README.md").read_text()


def test_the_tutorial_shows_the_whole_example_which_is_under_80_lines():
    source = (ROOT / "examples/lowball/parlorbot_lowball/__init__.py").read_text()
    page = (ROOT / "docs" / "tutorial.md").read_text()
    shown = re.findall(r"__init__.py:[\d-]+ -->\n```python\n(.*?)```", page, re.DOTALL)
    assert "\n\n".join(shown) == source
    assert len(source.splitlines()) < 80
