"""A message is made of text and of these parts."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from parlorbot.api.controls import Button, Menu, Row


@dataclass(frozen=True)
class File:
    """A file is uploaded with its message."""

    name: str
    data: bytes


@dataclass(frozen=True)
class Embed:
    """An embed is a framed block of text. Where the bot may not embed, it is sent as text."""

    title: str = ""
    text: str = ""
    _: KW_ONLY
    fields: Sequence[tuple[str, str]] = ()
    footer: str = ""
    colour: int | None = None
    image: File | None = None


Part = str | Embed | Button | Row | Menu | File
"""A part is anything that a message can be made of."""
