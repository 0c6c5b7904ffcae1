"""This script rewrites the manual's generated parts from the code. Run it with `make docs`."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from docs.limits import LIMITS
from docs.reference import fixtures, reference

from parlorbot import Game
from parlorbot.cli import parser
from parlorbot.commands.settings import Setting
from parlorbot.commands.signatures import Command
from parlorbot.game import load_game
from parlorbot.plugins import discover

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
_PART = re.compile(r"(<!-- generated: (\w+) (\S+) -->\n).*?(<!-- end generated -->)", re.DOTALL)


def commands(name: str) -> str:
    """List a game's commands. One that a tool adds to another's slash command is listed there."""
    specs = {each.name: each for each in discover().specs()}
    every = (it for each in specs.values() for it in each.commands)
    own = [it for it in every if (it.slash[0] if it.slash[0] in specs else it.game) == name]
    in_order = sorted(own, key=lambda each: (each.managers, len(each.slash)))
    return _table(["command", "typed", "who", "does"], (_command(name, c) for c in in_order))


def settings(name: str) -> str:
    game = _game(name)
    defaults = game.settings()
    rows = [
        (
            f"`{each.name}`",
            each.kind.store(getattr(defaults, each.name)),
            _takes(each),
            each.help,
        )
        for each in load_game(game).all_settings.values()
    ]
    return _table(["setting", "default", "takes", "meaning"], rows)


def program(name: str) -> str:
    [choices] = [
        each.choices for each in parser(discover())._actions if isinstance(each.choices, dict)
    ]
    rows = []
    for each in choices.values():
        usage = " ".join(each.format_usage().split()[1:]).replace(" [-h] [--settings PATH]", "")
        rows.append([f"`{usage}`", f"{each.description[0].upper()}{each.description[1:]}."])
    return _table(["command", "does"], rows)


def limits(_: str) -> str:
    return _table(["what", "limit", "beyond it"], LIMITS)


def file(place: str) -> str:
    text = "\n".join(numbered_lines(place).values()).strip("\n")
    return f"```python\n{text}\n```"


def numbered_lines(place: str) -> dict[int, str]:
    """Read a whole file, or with `path:1-5,9-12` those lines of it."""
    path, _, spans = place.partition(":")
    lines = dict(enumerate((ROOT / path).read_text("utf-8").splitlines(), 1))
    bounds = [[*map(int, each.split("-"))] for each in spans.split(",") if each]
    return {n: lines[n] for first, last in bounds for n in range(first, last + 1)} or lines


GENERATORS: dict[str, Callable[[str], str]] = {
    "api": reference,
    "commands": commands,
    "file": file,
    "fixtures": fixtures,
    "limits": limits,
    "program": program,
    "settings": settings,
}


def current(text: str) -> str:
    """A page with its generated parts brought up to date."""
    return _PART.sub(lambda part: f"{part[1]}{GENERATORS[part[2]](part[3])}\n{part[4]}", text)


def _game(name: str) -> Game:
    return next(
        game for game in (*discover().builtin_games, *discover().games) if game.name == name
    )


def _takes(setting: Setting) -> str:
    if setting.kind.refers_to == "path":
        return "a path, in the operator's settings only"
    return re.sub(
        r"^one or more of these: a text channel.*", "channels, or all", setting.kind.expected
    )


def _command(name: str, command: Command) -> list[str]:
    typed = command.bare_names or [(name, *command.name)]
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
        page.write_text(current(page.read_text("utf-8")), "utf-8", newline="\n")
