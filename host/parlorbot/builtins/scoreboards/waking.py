"""This module sets the one timer by which a server's boards, seasons and rewards move on."""

from datetime import date, datetime, time, timedelta

from parlorbot import Context
from parlorbot.admin import Admin
from parlorbot.builtins.scoreboards.models import LiveBoard, Reward, Watcher

NAME = "scoreboards"
REFRESH_SECONDS = 60
"""Live boards, reward roles and the site follow a move within this long."""


def own_context(ctx: Context) -> Context:
    """Get the scoreboards' context in no channel, from any game's."""
    admin = Admin(ctx)
    return admin.server_context(admin.always_on[NAME])


def is_watched(ctx: Context) -> bool:
    """True if something shows the scores without being asked."""
    return any(it.get_or_none(server=ctx.server.id) for it in (LiveBoard, Reward, Watcher))


def start_of(ctx: Context, day: date) -> float:
    return datetime.combine(day, time(), ctx.local_time.tzinfo).timestamp()


def until_midnight(ctx: Context) -> float:
    return start_of(ctx, ctx.local_time.date() + timedelta(days=1)) - ctx.now


def wake_within(ctx: Context, seconds: float) -> None:
    """See that `refresh` runs in that long, or at midnight if that is sooner."""
    own, seconds = own_context(ctx), min(seconds, until_midnight(ctx))
    left = own.time_left("refresh")
    if left is None or seconds < left:
        own.after(seconds, "refresh")


def scores_changed(ctx: Context) -> None:
    wake_within(ctx, REFRESH_SECONDS if is_watched(ctx) else until_midnight(ctx))
