"""This module remembers what a chain's channel has lately shown, for judging a word by that."""

import json
import math
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from parlorbot import Context
from parlorbot.kit.chains.positions import Chain, Position

Kind = Literal["earlier", "other chain", "decoy"]
"""A view is of this chain before a move, of one that it replaced, or of an uncounted word."""

MOST_DECOYS = 50
MOST_MOVES_A_SECOND = 5
"""In a flood of more, the oldest views blur into one that forgives anything. That bounds a row."""

_LEAST_ROOM = 20
_KEPT_OF_A_WORD = 50
_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class View(NamedTuple):
    """A view is one way in which a player could have read the channel."""

    kind: Kind
    start: str
    """This is what the next word had to start with. It is empty if any would do."""
    player: str
    """This stands for whoever had played last. An id here would be hidden from erasure."""
    until: float | None
    """This is when the channel stopped showing it, or None if it still does."""
    next_word: str = ""


class Trail:
    """A trail has a chain's views within the grace. It lives in the chain's row, at no query."""

    def __init__(self, ctx: Context[Any], chain: Chain) -> None:
        self._ctx, self._chain = ctx, chain
        self._views = [*map(View._make, json.loads(chain.trail or "[]"))]

    def in_sight(self, moment: float) -> list[View]:
        """List the views that a word sent at that moment may have been an answer to."""
        grace = self._ctx.settings.grace_seconds
        earliest = moment - grace - 0.0005 if grace else math.inf  # times are whole milliseconds
        return [each for each in self._views if each.until is None or each.until >= earliest]

    def positions(self, word: str, now: Position, moment: float) -> list[tuple[Kind, Position]]:
        """List the positions that the member's word may have been meant for."""
        views, member = self.in_sight(moment), self._ctx.member.id
        is_new = any(each.next_word == word[:_KEPT_OF_A_WORD] for each in views)
        own_tag, found = self._tag(member), []
        for each in views:
            has_word = now.has_word and not is_new and each.kind != "other chain"
            last_player = member if each.player == own_tag else None
            found.append((each.kind, Position(each.start or None, last_player, has_word)))
        return found

    def add(
        self,
        kind: Kind,
        starts: Iterable[str | None],
        player: int | None,
        until: float | None,
        next_word: str = "",
    ) -> None:
        tag, next_word = self._tag(player), next_word[:_KEPT_OF_A_WORD]
        for start in starts:
            if (view := View(kind, start or "", tag, until, next_word)) not in self._views:
                self._views.append(view)
        for oldest in [each for each in self._views if each.kind == "decoy"][:-MOST_DECOYS]:
            self._views.remove(oldest)

    def move_on(self, moment: float) -> None:
        """Note that the channel shows something newer than all these views."""
        self._views = [
            each._replace(until=moment) if each.until is None else each
            for each in self.in_sight(moment)
        ]
        room = max(_LEAST_ROOM, int(MOST_MOVES_A_SECOND * self._ctx.settings.grace_seconds))
        if oldest := [each for each in self._views if each.kind != "decoy"][:-room]:
            for each in oldest:
                self._views.remove(each)
            self._views.insert(0, View("other chain", "", "", max(it.until or 0 for it in oldest)))

    def uncover(self, moment: float) -> None:
        """Note that the uncounted words which a move at that moment hid are in sight again."""
        self._views = [
            each._replace(until=None) if each.kind == "decoy" and each.until == moment else each
            for each in self._views
        ]

    def hand_to(self, chain: Chain) -> None:
        """Make this the trail of a chain that takes this one's place."""
        self._chain.trail, self._chain = None, chain
        self._views = [each._replace(kind="other chain") for each in self._views]

    def store(self) -> None:
        """Put it into the chain's row. The caller saves that."""
        self._chain.trail = _as_json(self._views)

    def _tag(self, member_id: int | None) -> str:
        return self._ctx.fingerprint(member_id)[:6] if member_id else ""
