"""This module keeps one member's flood from using up what the bot may send for everyone."""

from collections.abc import Sequence

from parlorbot.api import Refused
from parlorbot.engine.effects import DirectMessage, Effect, Post
from parlorbot.engine.events import Origin
from parlorbot.engine.recent import Recent

# Each thing that a member does puts them so many seconds in debt, which time pays off.
QUIET_MESSAGE, INTERACTION, ANSWERED_MESSAGE = 0.2, 1.0, 2.0
MOST_DEBT = 40
TELL_EVERY_SECONDS = 30
_REMEMBERED = 5_000


class Throttle:
    """The throttle charges members for what they do, and ignores those who are deep in debt."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._clear_at: Recent[int, float] = Recent(_REMEMBERED)
        self._done_at: Recent[tuple[int, str], float] = Recent(_REMEMBERED)

    def admits(self, origin: Origin, now: float) -> bool:
        """False if the member is to be ignored. Raises `Refused` where they should be told."""
        member_id, late = origin.member.id, origin.message and origin.message.late
        if late or (self._clear_at.get(member_id) or now) - now <= MOST_DEBT:
            return True
        if not origin.message or self.allows_once(member_id, "told", TELL_EVERY_SECONDS, now):
            raise Refused("That's too fast for me, so it didn't count. Pause for a few seconds.")
        return False

    def charge(self, origin: Origin, effects: Sequence[Effect], now: float) -> None:
        if not self._enabled or (origin.message and origin.message.late):
            return
        if origin.message is None:
            cost = INTERACTION
        else:
            answered = any(isinstance(each, Post | DirectMessage) for each in effects)
            cost = ANSWERED_MESSAGE if answered else QUIET_MESSAGE
        debt = max(self._clear_at.get(origin.member.id) or now, now) - now + cost
        self._clear_at[origin.member.id] = now + min(debt, MOST_DEBT + ANSWERED_MESSAGE)

    def allows_once(self, member_id: int, what: str, seconds: float, now: float) -> bool:
        """True if it is that long since this was last allowed."""
        last = self._done_at.get((member_id, what))
        if self._enabled and last is not None and now - last < seconds:
            return False
        self._done_at[member_id, what] = now
        return True
