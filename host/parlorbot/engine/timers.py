"""This module keeps timers as rows in the database, mirrored in memory."""

import json
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from parlorbot.api import Argument, Result
from parlorbot.engine.spec import GameSpec
from parlorbot.storage.model import database
from parlorbot.storage.tables import TimerRow, change_row, delete_row, upsert

PULSE_SECONDS = 1.0
"""A raced timer notes this often that the bot is up, so a crash can add no more to it."""

RETRY_DELAYS = (5, 30, 300)
"""A timer that fails once more after these is parked until the next start."""

CATCHING_UP, SUSPENDED = -1, -2
"""A timer may be held for these reasons, or by the id of a delivery that is yet to be seen."""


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
    held_by: frozenset[int] = frozenset()
    """While it has any of these, it doesn't fire, and a raced one stands still."""
    result: Result | None = None
    """For slow work, this is what its handler will get."""

    def left(self, now: float) -> float:
        stopped_at = self.alive_at if self.held_by else None
        return max(0.0, round(self.due - (stopped_at or now), 3))

    def moved(self, seconds: float) -> "Timer":
        alive_at = self.alive_at and self.alive_at + seconds
        return replace(self, due=round(self.due + seconds, 3), alive_at=alive_at)

    def resumed(self, now: float) -> "Timer":
        """Give a raced timer back the time since it stopped."""
        return replace(self.moved(now - self.alive_at), alive_at=now) if self.alive_at else self

    @property
    def wake_at(self) -> float:
        return self.due if self.alive_at is None else min(self.due, self.alive_at + PULSE_SECONDS)

    @property
    def is_racing(self) -> bool:
        return self.alive_at is not None and not self.held_by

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

    def match_handlers(self, games: Mapping[str, GameSpec]) -> None:
        """Move loaded timers to their handlers' present names, and end the wait for slow work."""
        for old in list(self._by_id.values()):
            found = games[old.id.game].timers.get(old.id.name) if old.id.game in games else None
            if found and found.name != old.id.name:
                with database.atomic():
                    self.drop(old.id)
                    self.put(old := replace(old, id=old.id._replace(name=found.name)))
            if found and found.takes_result:
                self.give_result(old.id, Result(error=InterruptedError("A restart cut it off.")))

    def keep_waiting(self, earlier: "Timers") -> None:
        """Go on waiting for the slow work that was running before these were loaded again."""
        for timer_id in (each for each in earlier.ids() if each in self._by_id):
            if (timer := earlier.get(timer_id)) and timer.result:
                self._changing()[timer_id] = timer

    def give_result(self, timer_id: TimerId, result: Result) -> None:
        """Make the timer that waits for some slow work due, unless it has fired already."""
        if (timer := self.get(timer_id)) and not timer.failures:
            self._changing()[timer_id] = replace(timer, due=1, result=result)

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
            delete_row(TimerRow, *timer_id)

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
        self._change_each(lambda it: it.resumed(now))

    def follow_clock(self, jump: float) -> None:
        """Keep the time that is left. A jump ahead may be real time, as after a laptop's sleep."""
        self._change_each(lambda it: it.moved(jump) if it.alive_at or jump < 0 else it)

    def hold(self, reason: int, now: float, which: Callable[[Timer], bool]) -> bool:
        """Stop some timers until `release`. True if there were any."""

        def held(it: Timer) -> Timer:
            alive_at = it.alive_at if it.held_by else it.alive_at and now
            return replace(it, held_by=it.held_by | {reason}, alive_at=alive_at)

        return self._change_each(lambda it: held(it) if which(it) else it)

    def release(self, reason: int, now: float, which: Callable[[Timer], bool] = bool) -> bool:
        """Take this reason from the timers that it holds. True if there were any."""

        def freed(it: Timer) -> Timer:
            return replace(it.resumed(now), held_by=it.held_by - {reason})

        return self._change_each(lambda it: freed(it) if reason in it.held_by and which(it) else it)

    def parked(self, game: str) -> list[TimerId]:
        return [each.id for each in self._by_id.values() if each.parked and each.id.game == game]

    def racing_in(self) -> set[int]:
        """List the channels that have a raced timer."""
        return {each.id.channel for each in self._by_id.values() if each.alive_at}

    def pulse(self, now: float) -> None:
        """Note that raced timers were still running at `now`."""
        self._change_each(lambda it: replace(it, alive_at=now) if it.is_racing else it)

    def _change_each(self, change: Callable[[Timer], Timer]) -> bool:
        changed = [(old, new) for old in self._by_id.values() if (new := change(old)) != old]
        for old, new in changed:
            if (old.due, old.alive_at) != (new.due, new.alive_at):
                change_row(TimerRow, **new.id._asdict(), due=new.due, alive_at=new.alive_at)
            self._changing()[new.id] = new
        return bool(changed)

    def _changing(self) -> dict[TimerId, Timer]:
        if self._is_shared:
            self._by_id, self._is_shared = self._by_id.copy(), False
        self._next = None
        return self._by_id

    def _running(self, games: Container[str]) -> list[Timer]:
        every = self._by_id.values()
        return [it for it in every if it.id.game in games and not (it.parked or it.held_by)]
