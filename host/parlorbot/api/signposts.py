"""A signpost answers a game's command that was typed in the wrong channel."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Signpost:
    """A signpost points players to their channel: `game.offer(Signpost(handler))`.

    `handler(ctx)` runs in place of a `bare="held"` command that was typed elsewhere, if the game
    holds a channel in that server and nothing else has the name. It should say nothing to a member
    who isn't playing, since they may mean another bot.
    """

    handler: Callable[[Any], None]
