"""The abuse guard: a server that keeps starting and ending games must take a break."""

import math

from parlorbot import Refused, md
from parlorbot_shiritori.game import ShiritoriContext
from parlorbot_shiritori.models import GuardEvent
from parlorbot_shiritori.rules import GUARD_BLOCK_SECONDS, GUARD_WINDOW_SECONDS, trips_guard


def refuse_if_blocked(ctx: ShiritoriContext) -> None:
    if block := next((each for each in _current(ctx) if each.kind == "block"), None):
        raise Refused(
            md(
                "Games have been started and ended a lot here, so starting is paused until "
                "<t:{0}:t> (<t:{0}:R>). Games that are running go on.",
                math.ceil(block.expires_at),
            )
        )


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
