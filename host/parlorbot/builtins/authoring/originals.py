"""This module finds the texts that a package marks for translation, and the room that each has."""

import ast
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file

from parlorbot.admin import Command

LONGEST_MESSAGE, LONGEST_DESCRIPTION = 2000, 100
_KEYWORDS = {"tr": None, "plural": (1, 2)}
_ROOM: dict[str, dict[int | str, int]] = {
    "Button": {0: 80, "label": 80},
    "Embed": {0: 256, "title": 256, "footer": 1024},
    "Form": {0: 45},
    "Game": {"description": LONGEST_DESCRIPTION},
    "Menu": {0: 150, "prompt": 150, "options": 100},
    "Text": {"label": 45, "hint": 100},
    "thread": {0: 100, "name": 100},
}
"""Discord takes this many characters for a call's argument, by its position or name."""


@dataclass
class Originals:
    """These are a package's English texts."""

    folder: Path
    commands: Sequence[Command]
    template: Catalog = field(default_factory=Catalog)
    room: dict[str, int] = field(default_factory=dict)
    """Some texts have less room than a message has. A plural is listed by its first form."""
    faults: list[str] = field(default_factory=list)

    def limit(self, text: str, room: int) -> None:
        self.room[text] = min(room, self.room.get(text, room))


def extract(package: str, commands: Sequence[Command]) -> Originals:
    """Gather what `tr` and `plural` mark, and the docstrings of the package's own commands."""
    main = Path(str(sys.modules[package].__file__))
    own = [it for it in commands if it.handler.__module__.partition(".")[0] == package]
    found = Originals(main.parent, own)
    for path in sorted(main.parent.rglob("*.py")) if main.stem == "__init__" else [main]:
        place = path.relative_to(main.parent).as_posix()
        for _, text, comments, _ in extract_from_file("python", path, _KEYWORDS, ["Translators:"]):
            found.template.add(text, locations=[(place, 1)], auto_comments=comments)
        _read_calls(ast.parse(path.read_bytes()), place, found)
    for command in sorted(own, key=lambda each: each.slash):
        helps = [each.help for each in command.parameters if each.help != each.name]
        is_marked = type(command.handler.__doc__) is not str
        for text in map(str, helps if is_marked else [command.summary, *helps]):
            found.template.add(text, auto_comments=[f"Shown with {command.slash_name}"])
            found.limit(text, LONGEST_DESCRIPTION)
    for message in found.template:
        if room := found.room.get(message.id if isinstance(message.id, str) else message.id[0]):
            message.auto_comments.append(f"At most {room} characters")
    return found


def _read_calls(tree: ast.Module, place: str, found: Originals) -> None:
    assignments = (each for each in tree.body if isinstance(each, ast.Assign))
    constants = {ast.unparse(each.targets[0]): each.value for each in assignments}
    for call in _calls(tree):
        texts = call.args[: 1 + (_name(call) == "plural")]
        if _name(call) in _KEYWORDS and not all(isinstance(it, ast.Constant) for it in texts):
            fix = "Give it a literal, and fill that in with md or format."
            found.faults.append(f"{place}, line {call.lineno}: {_name(call)} can't be read. {fix}")
        given = dict(enumerate(call.args)) | {each.arg: each.value for each in call.keywords}
        for key, room in _ROOM.get(_name(call), {}).items():
            value = given.get(key, ast.Pass())
            for inner in _calls(constants.get(getattr(value, "id", ""), value)):
                if _name(inner) in _KEYWORDS and inner.args:
                    found.limit(getattr(inner.args[0], "value", ""), room)


def _calls(node: ast.AST) -> Iterator[ast.Call]:
    return (each for each in ast.walk(node) if isinstance(each, ast.Call))


def _name(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")
