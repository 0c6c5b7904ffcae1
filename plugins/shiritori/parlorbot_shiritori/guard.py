"""The abuse guard makes a server that keeps starting and ending games take a break."""

import math

from parlorbot import Refused, md, tr
from parlorbot.kit import timestamp
from parlorbot_shiritori.models import GuardEvent
from parlorbot_shiritori.rules import GUARD_BLOCK_SECONDS, GUARD_WINDOW_SECONDS, trips_guard
from parlorbot_shiritori.settings import ShiritoriContext

_PAUSED = tr(
    "Games have been started and ended a lot here, so starting is paused "
    "until {time} ({countdown}). "
    "Games that are running go on."
)


def refuse_if_blocked(ctx: ShiritoriContext) -> None:
    for block in (each for each in _current(ctx) if each.kind == "block"):
        until = math.ceil(block.expires_at)
        raise Refused(md(_PAUSED, time=timestamp(until, "t"), countdown=timestamp(until, "R")))


def count(ctx: ShiritoriContext, kind: str) -> None:
    """Note a command that was carried out. It may be the one that brings the block."""
    _add(ctx, kind, GUARD_WINDOW_SECONDS)
    recent = [each.kind for each in _current(ctx)]
    if trips_guard(recent) and "block" not in recent:
        _add(ctx, "block", GUARD_BLOCK_SECONDS)


def _add(ctx: ShiritoriContext, kind: str, seconds: int) -> None:
    GuardEvent.create(server=ctx.server.id, kind=kind, expires_at=ctx.now + seconds)


def _current(ctx: ShiritoriContext) -> list[GuardEvent]:
    here = GuardEvent.server == ctx.server.id
    GuardEvent.delete().where(here & (GuardEvent.expires_at <= ctx.now)).execute()
    return list(GuardEvent.select().where(here))
