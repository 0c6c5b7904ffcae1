"""A record is a game's best figure in a server, which the statistics site shows."""

from collections.abc import Callable
from typing import Any

from parlorbot import Context, Handlers
from parlorbot.kit.boards import with_unit


class Record:
    """A record is a number on the statistics site, so nothing that a player typed gets there.

    Args:
        title: says what it is, such as "Longest chain".
        find: `find(ctx)` gives the number, or `(number, member_id)` if someone holds it. With 0 or
            None it is left out. It may only read, in no channel, and should need no long scan.
        unit: what is counted, as for a `Board`. Leave it out for a bare number.
        plural: the unit's plural, if that isn't just -s.
    """

    def __init__(
        self,
        handlers: Handlers,
        title: str,
        find: Callable[[Context[Any]], int | tuple[int, int | None] | None],
        *,
        unit: str | Callable[[int], str] = "",
        plural: str = "",
    ) -> None:
        self.title = title
        self._find, self._unit, self._plural = find, unit, plural
        handlers.offer(self)

    def read(self, ctx: Context[Any]) -> tuple[str, int | None] | None:
        """Get the figure with its unit and its holder's id, or None if there is no record yet."""
        found = self._find(ctx)
        number, holder = found if isinstance(found, tuple) else (found, None)
        if not number:
            return None
        return with_unit(number, self._unit, self._plural) if self._unit else f"{number:,}", holder
