"""This module remembers Discord's refusals, since asking again and again gets a bot banned."""

from collections.abc import Callable, Hashable

from parlorbot.api import Reason
from parlorbot.discord.delivery.rest import DiscordError
from parlorbot.engine import effects
from parlorbot.engine.recent import Recent

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ARCHIVED, TWO_FACTOR = 10003, 10008, 50083, 60003

# By Discord's code: what a game is told, what is to blame, and for how many seconds.
_MEANINGS: dict[int, tuple[Reason, str, int]] = {
    UNKNOWN_CHANNEL: ("target_gone", "channel", 3600),
    10007: ("member_gone", "member", 15),
    UNKNOWN_MESSAGE: ("message_gone", "", 0),
    10011: ("target_gone", "role", 3600),
    10013: ("member_gone", "member", 3600),
    10014: ("target_gone", "emoji", 600),
    30003: ("error", "", 0),
    40003: ("dm_closed", "member", 15),
    50007: ("dm_closed", "member", 15),
    50278: ("dm_closed", "member", 15),
    TWO_FACTOR: ("error", "action", 600),
    90001: ("error", "author", 600),
}
_FORBIDDEN: tuple[Reason, str, int] = ("no_permission", "action", 60)
_LOCKED = 160005
_REMEMBERED = 5_000


class Undelivered(Exception):
    """An effect was not carried out, for the `reason` that its game is told."""

    def __init__(self, reason: Reason, detail: str = "", code: int = 0) -> None:
        self.reason = reason
        self.detail = detail
        self.code = code


class Refusals:
    """This holds back effects that Discord has refused lately."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._until: Recent[Hashable, tuple[float, Reason, str]] = Recent(_REMEMBERED)
        self._all_over_at = 0.0

    def check(self, effect: effects.Effect) -> None:
        """Raise `Undelivered` for what would be refused again."""
        if (now := self._clock()) < self._all_over_at:
            for suspect in _suspects(effect).items():
                if (found := self._until.get(suspect)) and now < found[0]:
                    raise Undelivered(*found[1:])

    def note(self, effect: effects.Effect, error: DiscordError) -> Undelivered:
        forbidden = error.status in (401, 403) or error.code in (ARCHIVED, _LOCKED)
        unknown = _FORBIDDEN if forbidden else ("error", "", 0)
        reason, blame, seconds = _MEANINGS.get(error.code, unknown)
        if (culprit := _suspects(effect).get(blame)) is not None:
            until = self._clock() + seconds
            self._until[blame, culprit] = (until, reason, str(error))
            self._all_over_at = max(self._all_over_at, until)
        return Undelivered(reason, str(error), error.code)


def _suspects(effect: effects.Effect) -> dict[str, Hashable]:
    kind = type(effect).__name__
    match effect:
        case effects.UseClient():
            return {}
        case effects.DirectMessage(member_id=member_id):
            return {"member": (kind, member_id), "action": (kind, member_id)}
        case effects.SetThreadMember(member_id=member_id, is_in=is_in):
            return {"action": (effect.thread, member_id, is_in)}
        case effects.SetRole(member_id=member_id, role_id=role_id):
            return {"member": (role_id, member_id), "role": role_id, "action": (kind, role_id)}
    found: dict[str, Hashable] = {"channel": effect.channel_id, "action": (kind, effect.channel_id)}
    if isinstance(effect, effects.React):
        found |= {"emoji": (effect.channel_id, effect.emoji), "author": effect.author_id}
    return found
