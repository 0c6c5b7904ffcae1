"""This module keeps text as text: a `str` is shown literally, and formatting is asked for."""

import re
from collections.abc import Iterable
from contextvars import ContextVar
from difflib import get_close_matches
from string import Formatter

_FORMATTING = re.compile(
    r"""[\\*_~|`\[]                # inline styles and masked links
      | <(?=[^\s<>]+>|/)           # mentions, custom emoji and timestamps
      | (?<=\w):(?=//)             # links
      | (?<=discord)\.(?=gg|com)   # invitations
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BLOCK_START = re.compile(r"^( *(?:\d+(?=\. ))?)(#(?=#* )|>|-(?=#? )|(?<=\d)\.)", re.MULTILINE)
_MASS_MENTION = re.compile(r"@(?=everyone|here)")
_ZERO_WIDTH_SPACE = "\u200b"

MARKDOWN_MADE: ContextVar[set[str] | None] = ContextVar("markdown made", default=None)
"""While this holds a set, that gathers each `Markdown`, to tell if one lost its formatting."""


class Markdown(str):
    """This is text that Discord will format. Make it with `md`; what is joined to it is escaped."""

    __slots__ = ()

    def __init__(self, *args: object) -> None:
        if (made := MARKDOWN_MADE.get()) is not None:
            made.add(self)

    def __format__(self, spec: str) -> str:
        Markdown(self)  # one that was made long ago can be put into an f-string too
        return super().__format__(spec)

    def __add__(self, other: str) -> "Markdown":
        return Markdown(str.__add__(self, escape(other)))

    def __radd__(self, other: str) -> "Markdown":
        return escape(other) + self

    def join(self, items: Iterable[object]) -> "Markdown":
        return Markdown(str.join(self, map(escape, items)))


def md(template: str, /, *args: object, **kwargs: object) -> Markdown:
    """Format like `str.format`, where the template is markdown and the values are not.

    Members, channels and roles become mentions, which ping nobody. `{:code}` shows a value as
    inline code.
    """
    return Markdown(_EscapingFormatter().vformat(template, args, kwargs))


def escape(value: object) -> Markdown:
    if isinstance(value, Markdown):
        return value
    if isinstance(mention := getattr(value, "mention", None), Markdown):
        return mention
    text = _FORMATTING.sub(r"\\\g<0>", str(value))
    text = _BLOCK_START.sub(r"\1\\\2", text)
    return Markdown(_MASS_MENTION.sub("@" + _ZERO_WIDTH_SPACE, text))


def clip(text: str, limit: int) -> str:
    """Cut a text to `limit` characters, with … for what is left out."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def listing(items: Iterable[object], conjunction: str = "and") -> Markdown:
    """List the items as a sentence would: a, b and c."""
    *others, last = items
    if not others:
        return escape(last)
    return md("{} {} {}", md(", ").join(others), conjunction, last)


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Find the known name that `name` is most likely a slip for."""
    return next(iter(get_close_matches(name[:100].lower(), list(known), 1, cutoff)), None)


class _EscapingFormatter(Formatter):
    """This formatter escapes each value that it puts into a template."""

    def format_field(self, value: object, format_spec: str) -> str:
        if format_spec == "code":
            # A backslash means nothing in inline code, so what would end it has to go.
            text = " ".join(str(value).replace("`", "'").split())
            return f"`{clip(text, 200) or ' '}`"
        return escape(format(value, format_spec) if format_spec else value)
