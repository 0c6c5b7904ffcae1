"""A handler whose annotations are strings, one of which can't be resolved at run time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Optional

if TYPE_CHECKING:
    from parlorbot import Context


def pick(ctx: Context, number: int, word: Optional[str] = None) -> None:  # noqa: UP045
    ctx.reply(f"{number} {word}")
