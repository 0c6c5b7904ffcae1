"""The errors that are meant for people, one for each audience."""

from collections.abc import Iterable
from difflib import get_close_matches

from parlorbot.api.text import escape


class Refused(Exception):
    """Undo everything this handler did, and tell the player why.

    The reason is shown only to the player where Discord allows that. After a typed message it
    goes to the channel, or by DM if `private` is set.
    """

    def __init__(self, reason: str, *, private: bool = False) -> None:
        super().__init__(reason)
        self.reason = escape(reason)
        self.private = private


class GameError(Exception):
    """A game uses the API wrongly. The message tells its author what to change."""


class CannotRun(Exception):
    """The bot has to stop. The message tells the operator the cause and the fix."""


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that `name` is most likely a slip for."""
    return next(iter(get_close_matches(name.lower(), list(known), 1, cutoff)), None)
