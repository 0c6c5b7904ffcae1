"""This module keeps count of what sparring has paid a member today."""

from typing import Literal

from parlorbot_wordbattle.models import SparringDay
from parlorbot_wordbattle.rules import partners
from parlorbot_wordbattle.settings import WordContext

_MOST = {"points": partners.POINTS_A_DAY, "gold": partners.GOLD_A_DAY}


def allow(ctx: WordContext, member: int, what: Literal["points", "gold"], amount: int) -> int:
    """Count as much of the amount as today's cap leaves room for, and return that much."""
    row = SparringDay.get_or_create(server=ctx.server.id, member=member)[0]
    if (today := ctx.local_time.toordinal()) > row.day:
        row.day, row.points, row.gold = today, 0, 0
    allowed: int = max(0, min(amount, _MOST[what] - getattr(row, what)))
    setattr(row, what, getattr(row, what) + allowed)
    row.save()
    return allowed
