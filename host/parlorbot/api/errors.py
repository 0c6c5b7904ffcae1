"""These errors are meant for people: a player, a game's author, or the operator."""

import traceback
from collections.abc import Collection

from parlorbot.api.text import escape, nearest


class Refused(Exception):
    """Raising this undoes everything that the handler did, and tells the player why.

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
    """The program has to stop. The message tells the operator the cause and the fix."""


def describe_error(error: BaseException) -> str:
    """Describe a plugin's error in one line, with the place in its code."""
    if isinstance(error, GameError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    where = "" if place.filename.startswith("<") else f" ({place.filename}, line {place.lineno})"
    return f"{type(error).__name__}: {error}{where}"


def unknown_name(what: str, name: str, known: Collection[str]) -> str:
    """Tell the operator that `name` is not one of `known`, and what to write instead."""
    if guess := nearest(name, known):
        return f'there is no {what} "{name}". Did you mean "{guess}"?'
    return f'there is no {what} "{name}". Remove it, or use one of: {", ".join(known) or "none"}.'
