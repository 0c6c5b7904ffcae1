"""These functions cut text into pieces that each fit a phone's screen."""

import re
from collections.abc import Iterable, Iterator

from parlorbot import Markdown
from parlorbot.kit import lines

WIDTH = 34
"""About this many characters fit on a line of an embed, on a screen 360 pixels wide."""
HEIGHT = 17
"""This many such lines leave room for a title, a footer and a row of buttons."""

# Best first: after a paragraph, a line, a sentence or a word. A colon belongs with what follows.
_BREAKS = [re.compile(it) for it in (r"\n\n", r"(?<!:)\n", r"(?<=\D[.!?]) |(?<=。)", r"\s")]
_UNSEEN = re.compile(r"[*`\\]|(?<=<[#@])\d{6}")
_WIDE = re.compile(r"[\u3000-\u9fff\uac00-\ud7a3\uff01-\uff60]")  # Chinese, Japanese and Korean


def height(text: str) -> int:
    """Estimate how many lines a text takes."""
    shown = _WIDE.sub("  ", _UNSEEN.sub("", text))
    return sum(max(1, -(-len(line) // WIDTH)) for line in shown.split("\n"))


def part(text: str, room: int) -> tuple[str, str]:
    """Part prose, or markdown, into up to `room` lines and the rest."""
    same_kind, text = Markdown if isinstance(text, Markdown) else str, text.strip()
    end = _best_break(text, room, is_markdown=same_kind is Markdown)
    return same_kind(text[:end].rstrip()), same_kind(text[end:].lstrip())


def cut(text: str, room: int) -> Iterator[str]:
    while text.strip():
        piece, text = part(text, room)
        yield piece


def pack(items: Iterable[str]) -> list[Markdown]:
    """Fill screens with whole items, each on lines of its own."""
    screens: list[list[str]] = []
    for item in items:
        if not screens or height(lines([*screens[-1], item])) > HEIGHT:
            screens.append([])
        screens[-1].append(item)
    return [*map(lines, screens)]


def _best_break(text: str, room: int, is_markdown: bool) -> int:
    most = min(len(text), room * WIDTH)
    while height(text[:most]) > room:
        most -= 1
    if most == len(text):
        return most
    breaks = [it.start() for kind in _BREAKS for it in [*kind.finditer(text, 0, most + 2)][::-1]]
    fitting = [at for at in breaks if most // 3 < at <= most]
    whole = (at for at in fitting if not is_markdown or _is_balanced(text[:at]))
    return next(whole, fitting[0] if fitting else most)


def _is_balanced(markdown: str) -> bool:
    """False if it ends inside bold text, code or the like."""
    bare = re.sub(r"\\.|```.*?```|`[^`]+`|^ *\* ", "", markdown, flags=re.DOTALL | re.MULTILINE)
    marks = re.findall(r"\*\*?|__|~~|\|\||`", bare)
    return "`" not in marks and all(marks.count(each) % 2 == 0 for each in marks)
