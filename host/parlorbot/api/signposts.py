"""A signpost answers a game's command that was typed in the wrong channel."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Signpost:
    """A signpost points players to their channel: `game.offer(Signpost(handler))`.

    `handler(ctx)` runs when a `bare="held"` command is typed elsewhere, while the game holds a
    channel in that server. It raises `Refused` to point a player there. For anyone else it does
    nothing, and the line is left to any other game or bot that has the name. It is not asked where
    such a game is being played, nor about another game's `rules`, `status`, `join` or `start`.
    """

    handler: Callable[[Any], None]
