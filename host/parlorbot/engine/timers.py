"""This module keeps timers as rows in the database, mirrored in memory."""

import json
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from parlorbot.api import Argument
from parlorbot.engine.spec import GameSpec
from parlorbot.storage.model import database
from parlorbot.storage.tables import TimerRow, upsert

PULSE_SECONDS = 1.0
"""How often a raced timer notes that the bot is up: the most that a crash can add to it."""

RETRY_DELAYS = (5, 30, 300)
"""A timer that fails once more after these is parked until the next start."""


class TimerId(NamedTuple):
    """A timer is known by its channel, its game, its handler's name and its key."""

    channel: int
    game: str
    name: str
    key: str


@dataclass(frozen=True, slots=True)
class Timer:
    """A timer is a call that falls `due`. A raced one was last seen running at `alive_at`."""

    id: TimerId
    due: float
    args: tuple[Argument, ...]
    alive_at: float | None
    failures: int = 0

    @property
    def wake_at(self) -> float:
        return self.due if self.alive_at is None else min(self.due, self.alive_at + PULSE_SECONDS)

    @property
    def parked(self) -> bool:
        return self.failures > len(RETRY_DELAYS)


_NONE: dict[TimerId, Timer] = {}


class Timers:
    """These are one server's timers. A copy shares them until it changes one, so it is cheap."""

    __slots__ = ("_by_id", "_is_shared", "_next", "_server")

    def __init__(self, server_id: int) -> None:
        self._server = server_id
        self._by_id: dict[TimerId, Timer] = _NONE
        self._is_shared = True
        self._next: tuple[Container[str], float | None] | None = None

    def copy(self) -> "Timers":
        twin = Timers(self._server)
        twin._by_id, twin._next, self._is_shared = self._by_id, self._next, True
        return twin

    def load(self, row: TimerRow) -> None:
        timer_id = TimerId(row.channel, row.game, row.name, row.key)
        args = tuple(json.loads(row.arguments))
        self._changing()[timer_id] = Timer(timer_id, row.due, args, row.alive_at)

    def follow_renames(self, games: Mapping[str, GameSpec]) -> None:
        """Move each timer that is stored under a former name to its handler's present one."""
        for old in list(self._by_id.values()):
            found = games[old.id.game].timers.get(old.id.name) if old.id.game in games else None
            if found and found.name != old.id.name:
                with database.atomic():
                    self.drop(old.id)
                    self.put(replace(old, id=old.id._replace(name=found.name)))

    def get(self, timer_id: TimerId) -> Timer | None:
        return self._by_id.get(timer_id)

    def ids(self) -> list[TimerId]:
        return list(self._by_id)

    def put(self, timer: Timer) -> None:
        row = {"due": timer.due, "arguments": json.dumps(timer.args), "alive_at": timer.alive_at}
        upsert(TimerRow, **timer.id._asdict(), server=self._server, **row)
        self._changing()[timer.id] = timer

    def drop(self, timer_id: TimerId) -> None:
        if timer_id in self._by_id:
            del self._changing()[timer_id]
            TimerRow.delete_by_id(timer_id)

    def drop_where(self, doomed: Callable[[TimerId], bool]) -> None:
        for timer_id in list(filter(doomed, self._by_id)):
            self.drop(timer_id)

    def drop_naming(self, member_id: int) -> None:
        self.drop_where(lambda each: str(member_id) in f"{each.key} {self._by_id[each].args}")

    def due_by(self, now: float, games: Container[str]) -> list[Timer]:
        if (wake_at := self.next_wake(games)) is None or wake_at > now:
            return []
        due = (timer for timer in self._running(games) if timer.due <= now)
        return sorted(due, key=lambda timer: timer.due)

    def next_wake(self, games: Container[str]) -> float | None:
        """Get when the server next needs a `Tick`."""
        if self._next is None or self._next[0] != games:
            self._next = games, min((each.wake_at for each in self._running(games)), default=None)
        return self._next[1]

    def note_failure(self, timer: Timer, now: float) -> Timer:
        """Try again later. Kept in memory only, since the database may be what is failing."""
        delay = RETRY_DELAYS[min(timer.failures, len(RETRY_DELAYS) - 1)]
        failed = replace(timer, due=now + delay, failures=timer.failures + 1)
        self._changing()[timer.id] = failed
        return failed

    def resume(self, now: float) -> None:
        """Give raced timers back the time that passed while the bot was away."""
        for it in list(self._by_id.values()):
            if it.alive_at is not None:
                self.put(replace(it, due=round(it.due + now - it.alive_at, 3), alive_at=now))

    def parked(self, game: str) -> list[TimerId]:
        return [each.id for each in self._by_id.values() if each.parked and each.id.game == game]

    def has_raced(self) -> bool:
        return any(timer.alive_at is not None for timer in self._by_id.values())

    def pulse(self, now: float) -> None:
        """Note that raced timers were still running at `now`."""
        raced = (TimerRow.server == self._server) & TimerRow.alive_at.is_null(False)
        TimerRow.update(alive_at=now).where(raced).execute()
        for timer in list(self._by_id.values()):
            if timer.alive_at is not None:
                self._changing()[timer.id] = replace(timer, alive_at=now)

    def _changing(self) -> dict[TimerId, Timer]:
        if self._is_shared:
            self._by_id, self._is_shared = self._by_id.copy(), False
        self._next = None
        return self._by_id

    def _running(self, games: Container[str]) -> list[Timer]:
        return [t for t in self._by_id.values() if t.id.game in games and not t.parked]
