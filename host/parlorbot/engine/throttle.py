"""This module keeps one member's flood from using up what the bot may send for everyone."""

from collections.abc import Sequence

from parlorbot.api import Refused, tr
from parlorbot.engine.effects import Delivery, DirectMessage, Post
from parlorbot.engine.events import Origin
from parlorbot.engine.recent import Recent

# Each thing that a member does puts them so many seconds in debt, which time pays off.
QUIET_MESSAGE, INTERACTION, ANSWERED_MESSAGE = 0.2, 1.0, 2.0
MOST_DEBT = 40
TELL_EVERY_SECONDS = 30
_REMEMBERED = 5_000


class Ignored(Refused):
    """The host kept something from its game. The member is told the reason, if there is one."""


class Throttle:
    """The throttle charges members for what they do, and ignores those who are deep in debt."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._clear_at: Recent[int, float] = Recent(_REMEMBERED)
        self._done_at: Recent[tuple[int, str], float] = Recent(_REMEMBERED)

    def check(self, origin: Origin, now: float) -> None:
        """Raise `Ignored` if the member is too deep in debt."""
        debt = (self._clear_at.get(origin.member.id) or now) - now
        if debt > MOST_DEBT and not origin.in_burst:
            why = tr("That's too fast for me, so it didn't count. Pause for a few seconds.")
            raise self.ignoring(origin, why, now)

    def ignoring(self, origin: Origin, why: str, now: float) -> Ignored:
        """Make the error to raise. Someone who keeps typing is told only now and then."""
        member_id = origin.member.id
        is_typed = origin.message and not origin.is_said
        tell = not is_typed or self.allows_once(member_id, "told", TELL_EVERY_SECONDS, now)
        return Ignored(why if tell else "")

    def charge(self, origin: Origin, sent: Sequence[Delivery], now: float) -> None:
        if not self._enabled or origin.in_burst:
            return
        if origin.message is None or origin.is_said:
            cost = INTERACTION
        else:
            answered = any(isinstance(each.effect, Post | DirectMessage) for each in sent)
            cost = ANSWERED_MESSAGE if answered else QUIET_MESSAGE
        debt = max(self._clear_at.get(origin.member.id) or now, now) - now + cost
        self._clear_at[origin.member.id] = now + min(debt, MOST_DEBT + ANSWERED_MESSAGE)

    def allows_once(self, member_id: int, what: str, seconds: float, now: float) -> bool:
        """True if it is that long since this was last allowed."""
        last = self._done_at.get((member_id, what))
        if self._enabled and last is not None and 0 <= now - last < seconds:
            return False
        self._done_at[member_id, what] = now
        return True
