"""These functions keep a right-to-left name from reordering the line that it stands in.

They work on finished text, so it makes no difference how a game put the name there.
"""

import re
from collections.abc import Callable

from parlorbot.api import clip

_OPEN, _CLOSE = "\u2068", "\u2069"  # FIRST STRONG ISOLATE and POP DIRECTIONAL ISOLATE
_LTR = "\u200e"  # for clients that take a line's direction from its first letter, isolated or not
_CONTROLS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_LONGEST_NAME = 32

_MENTION = re.compile(r"(?<!\\)<(@!?|@&|#)([0-9]{1,19})>")
_AT_RISK = re.compile(f"[{_RTL}{_CONTROLS}]")
_STRAY = re.compile(f"({_LTR}{_OPEN}+{_MENTION.pattern}{_CLOSE}+)|[{_CONTROLS}]")
_LTR_LETTER = re.compile(rf"[^\W\d_{_RTL}]")
_LINK = r"(https?://\S+)"
_WORD = rf"[{_RTL}][{_RTL}\u0300-\u036f\u200c\u200d0-9]*"
_NAME = re.compile(rf"{_LINK}|{_WORD}(?:(?:\\_|[ '’\".-]){_WORD})*")
_PASSAGE = re.compile(rf"{_LINK}|{_WORD}(?:[ 0-9'’\".,:;!?()-]+{_WORD})*")
_SENTENCE_END = re.compile(rf"[{_RTL}](?:[.!?]+|؟)$")


def isolate(text: str) -> str:
    """Drop direction controls, and set each right-to-left stretch apart from what is around it."""
    if text.isascii() or not _AT_RISK.search(text):
        return text
    # A zero-width space stands in for a control, lest its two sides join to make markdown.
    calm = _STRAY.sub(lambda it: it[1] or "\u200b", text)
    return "\n".join(map(_isolate_line, calm.split("\n")))


def isolate_mentions(text: str, name_of: Callable[[str, int], str]) -> str:
    """Set apart the mentions that a client will draw as such a name. `name_of` gets @, @& or #."""

    def wrapped(mention: re.Match[str]) -> str:
        name = name_of(mention[1].rstrip("!"), int(mention[2]))
        if not _AT_RISK.search(name):
            return mention[0]
        # The name can't be cleaned, so each isolate that it opens or closes is given a partner.
        depth = 1 + name.count(_CLOSE)
        opened = len(re.findall("[\u2066-\u2068]", name))
        return _LTR + _OPEN * depth + mention[0] + _CLOSE * (depth + opened)

    return _MENTION.sub(wrapped, text)


def fit(text: str, limit: int) -> str:
    """Isolate a text, and cut it to `limit` characters."""
    text = isolate(text)
    return mend(clip(text, limit - (len(text) > limit and _OPEN in text)))


def mend(piece: str) -> str:
    """Open or close an isolate that a cut went through. That adds up to 3 characters."""
    if _CLOSE in piece.partition(_OPEN)[0]:
        piece = _LTR + _OPEN + piece
    return piece + _CLOSE * (_OPEN in piece.rpartition(_CLOSE)[2])


def _isolate_line(line: str) -> str:
    """Commas part names, so that a list keeps its order. In right-to-left prose they don't."""
    if _SENTENCE_END.search(line) and not _LTR_LETTER.search(line):
        return line
    is_prose = any(not it[1] and len(it[0]) > _LONGEST_NAME for it in _NAME.finditer(line))
    stretch = _PASSAGE if is_prose else _NAME
    return stretch.sub(lambda it: it[1] or _LTR + _OPEN + it[0] + _CLOSE, line)
