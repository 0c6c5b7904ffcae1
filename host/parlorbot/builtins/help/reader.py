"""This module translates text early, since the help must measure and cut what will be read."""

from collections.abc import Callable
from functools import partial

from parlorbot import Context
from parlorbot.admin import Admin, GameSpec


def is_private(ctx: Context) -> bool:
    """Only the answer to a typed command is public."""
    return ctx.message is None


def reader(ctx: Context, game: GameSpec | None = None) -> Callable[[str], str]:
    """Get what translates for whoever gets the answer, as `game` would, or else the help."""
    admin = Admin(Admin(ctx).context(game) if game else ctx)
    return partial(admin.translate, private=is_private(ctx))
