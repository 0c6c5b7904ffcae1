"""The manual describes today's product."""

import re

import pytest
from docs.generate import PAGES, ROOT, current, numbered_lines
from docs.reference import reference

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
    places = re.findall(r"file (\S+__init__.py\S*) -->", (ROOT / "docs/tutorial.md").read_text())
    shown = sorted(line for place in places for line in numbered_lines(place).items())
    assert shown == list(enumerate(source.splitlines(), 1))
    assert len(source.splitlines()) < 80


PACKAGE = '''
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeVar

__all__ = ["Box", "Shelf"]
F = TypeVar("F", bound=Callable[..., None])
Size = Literal["small", "large"]
MOST = 7

@dataclass
class Box:
    """A box holds things."""
    size: Size
    things: list["Box"] = field(default_factory=list, kw_only=True)

class _Rack:
    def daily(self, *, at: str) -> Callable[[F], F]:
        """It runs each day."""

class Shelf(_Rack):
    """A shelf holds boxes."""
    def __init__(self, top: Box, most: int = MOST) -> None:
        self.size = top.size
        """This is its top box's size."""
    def on_fall(self, handler: F) -> F:
        """It hears a fall."""
    def on_top(self, box: Box) -> bool:
        """True if it is."""
'''


def test_the_reference_finds_types_constructors_and_decorators(tmp_path, monkeypatch):
    (tmp_path / "parlorbot_shelves.py").write_text(PACKAGE)
    monkeypatch.syspath_prepend(tmp_path)
    shown = {line.strip("*`") for line in reference("parlorbot_shelves").splitlines()}
    assert shown >= {
        'Box(size: Literal["small", "large"], *, things: list[Box] = list())',
        "Shelf(top: Box, most: int = 7)",
        'size: Literal["small", "large"]',
        "@shelf.daily(*, at: str)",
        "@shelf.on_fall",
        "on_top(box: Box) -> bool",
    }
