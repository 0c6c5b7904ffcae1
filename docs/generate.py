"""Rewrites the manual's generated parts from the code. Run it with `make docs`."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from parlorbot import Game
from parlorbot.admin import BUILTINS
from parlorbot.api.command import Command
from parlorbot.engine.plugins import discover

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
_PART = re.compile(r"(<!-- generated: (\w+) (\S+) -->\n).*?(<!-- end generated -->)", re.DOTALL)


def commands(name: str) -> str:
    game = _game(name)
    in_order = sorted(game._declared.commands, key=lambda each: (each.managers, len(each.slash)))
    return _table(["command", "typed", "who", "does"], (_command(game, c) for c in in_order))


def settings(name: str) -> str:
    game = _game(name)
    defaults = game.settings()
    rows = [
        (
            f"`{each.name}`",
            each.kind.store(getattr(defaults, each.name)),
            each.kind.expected + (" (the operator's alone)" if each.is_operators else ""),
            each.help,
        )
        for each in game._declared.all_settings.values()
    ]
    return _table(["setting", "default", "takes", "meaning"], rows)


GENERATORS: dict[str, Callable[[str], str]] = {"commands": commands, "settings": settings}


def current(text: str) -> str:
    """A page with its generated parts brought up to date."""
    return _PART.sub(lambda part: f"{part[1]}{GENERATORS[part[2]](part[3])}\n{part[4]}", text)


def _game(name: str) -> Game:
    return next(game for game in (*BUILTINS, *discover().games) if game.name == name)


def _command(game: Game, command: Command) -> list[str]:
    typed = command.bare_names or [(game.name, *command.name)]
    return [
        f"`{command.usage(command.slash_name)}`",
        " ".join(f"`!{' '.join(words)}`" for words in typed),
        "managers" if command.managers else "anyone",
        command.summary,
    ]


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(current(page.read_text("utf-8")), "utf-8")
