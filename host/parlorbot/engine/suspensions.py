"""This module charges a game for slow handlers, since every server waits while one runs."""

from dataclasses import dataclass

from parlorbot.engine.spec import RESERVED_NAMES

FREE_SECONDS = 0.1
"""A handler is charged for the time that it takes beyond this."""

MOST_DEBT = 7
SUSPENSIONS = (300, 900, 3600)
"""A game is suspended for these many seconds the first time, the second, and from then on."""

_LARGEST_CHARGE = 4  # so that one stall of the whole machine suspends nothing
_PAID_EACH_SECOND = 0.1


@dataclass(slots=True)
class _Account:
    """An account is one game's record in one server."""

    debt: float = 0
    charged_at: float = 0
    offences: int = 0
    suspended_until: float | None = None


class Suspensions:
    """This knows which games are suspended in which servers. Its times are steady ones."""

    def __init__(self) -> None:
        self._accounts: dict[int, dict[str, _Account]] = {}

    def charge(self, server_id: int, game: str, seconds: float, now: float) -> int:
        """Charge for a slow call. Returns for how long that suspends the game, if at all."""
        account = self._accounts.setdefault(server_id, {}).setdefault(game, _Account())
        left = max(0, account.debt - (now - account.charged_at) * _PAID_EACH_SECOND)
        account.debt, account.charged_at = left + min(seconds - FREE_SECONDS, _LARGEST_CHARGE), now
        if account.debt <= MOST_DEBT or account.suspended_until or game in RESERVED_NAMES:
            return 0
        length = SUSPENSIONS[min(account.offences, len(SUSPENSIONS) - 1)]
        account.offences, account.suspended_until = account.offences + 1, now + length
        return length

    def lift(self, server_id: int, game: str) -> None:
        self._accounts[server_id][game].suspended_until = None

    def in_server(self, server_id: int) -> dict[str, float]:
        """Get the games that are suspended in a server, each with when that ends."""
        accounts = self._accounts.get(server_id, {}).items()
        return {game: it.suspended_until for game, it in accounts if it.suspended_until}
