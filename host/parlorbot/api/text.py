"""This module keeps text as text: a `str` is shown literally, and formatting is asked for."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from difflib import get_close_matches
from functools import partial

from parlorbot.api.phrases import Filler, Lookup, Translatable, tr, translate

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
        return _join(_NOTHING, [self, escape(other)])

    def __radd__(self, other: str) -> "Markdown":
        return escape(other) + self

    def join(self, items: Iterable[object]) -> "Markdown":
        return _join(self, [*map(escape, items)])


class _TranslatableMarkdown(Markdown, Translatable):
    """This is Markdown that was made with a phrase."""

    __slots__ = ()

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return Markdown, (str(self),)


_NOTHING = Markdown()


def md(template: str, /, *args: object, **kwargs: object) -> Markdown:
    """Format like `str.format`, where the template is markdown and the values are not.

    Members, channels and roles become mentions, which ping nobody. `{:code}` shows a value as
    inline code. A template that is marked with `tr` or `plural` is translated, with its values.
    """
    filler = _EscapingFiller()
    english = filler.vformat(template, args, kwargs)
    if filler.is_translatable(template):
        return _translatable(english, partial(filler.refill, template))
    return Markdown(english)


def escape(value: object) -> Markdown:
    if isinstance(value, Markdown):
        return value
    if isinstance(mention := getattr(value, "mention", None), Markdown):
        return mention
    text = value if isinstance(value, Translatable) else str(value)
    if isinstance(text, Translatable):
        return _translatable(_escaped(text), lambda lookup: _escaped(translate(text, lookup)))
    return Markdown(_escaped(text))


def clip(text: str, limit: int) -> str:
    """Cut a text to `limit` characters, with … for what is left out."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def listing(items: Iterable[object], conjunction: str = "and") -> Markdown:
    """List the items as a sentence would: a, b and c."""
    *others, last = items
    if not others:
        return escape(last)
    known = {"and": tr("{others} and {last}"), "or": tr("{others} or {last}")}
    template = known.get(conjunction, "{others} {conjunction} {last}")
    return md(template, others=md(", ").join(others), conjunction=conjunction, last=last)


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Find the known name that `name` is most likely a slip for."""
    return next(iter(get_close_matches(name[:100].lower(), list(known), 1, cutoff)), None)


def _escaped(text: str) -> str:
    text = _BLOCK_START.sub(r"\1\\\2", _FORMATTING.sub(r"\\\g<0>", text))
    return _MASS_MENTION.sub("@" + _ZERO_WIDTH_SPACE, text)


def _join(separator: Markdown, parts: Sequence[Markdown]) -> Markdown:
    def recipe(lookup: Lookup) -> str:
        return str.join(translate(separator, lookup), (translate(it, lookup) for it in parts))

    english = str.join(separator, parts)
    if any(isinstance(each, Translatable) for each in (separator, *parts)):
        return _translatable(english, recipe)
    return Markdown(english)


def _translatable(english: str, recipe: Callable[[Lookup], str | None]) -> Markdown:
    def as_markdown(lookup: Lookup) -> Markdown | None:
        return None if (found := recipe(lookup)) is None else Markdown(found)

    return _TranslatableMarkdown.of(english, as_markdown)


class _EscapingFiller(Filler):
    """This escapes each value that it puts into a template."""

    def show(self, value: object, spec: str) -> str:
        if spec == "code":
            # A backslash means nothing in inline code, so what would end it has to go.
            text = " ".join(str(value).replace("`", "'").split())
            return f"`{clip(text, 200) or ' '}`"
        return escape(super().show(value, spec) if spec else value)
