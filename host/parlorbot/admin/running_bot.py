"""This module is what a plugin's services are given."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from parlorbot.api import Context
from parlorbot.discord.bot import Bot
from parlorbot.engine.config import Config
from parlorbot.engine.context import EventContext
from parlorbot.engine.events import Tick
from parlorbot.engine.faults import GAME_FAULTS
from parlorbot.engine.places import nowhere
from parlorbot.engine.spec import HOST, GameSpec

T = TypeVar("T")

_WORK_WAIT_SECONDS, _MOST_ROUNDS = 30, 10


class Vitals(NamedTuple):
    """Vitals say how a running bot is doing."""

    troubles: list[str]
    servers: int
    channels: int
    events_waiting: int
    sends_waiting: int
    channels_behind: int
    counts: Mapping[tuple[str, str], float]
    """These are running totals, by what happened and of which kind."""


class RunningBot:
    """A service gets this. It runs on the event loop, so it must not block or use the database."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self.config: Config = bot.engine.host.config
        """These are the operator's settings."""
        self.games: Mapping[str, GameSpec] = bot.engine.host.games
        """These are the games that a server can switch on, by name."""

    @property
    def vitals(self) -> Vitals:
        """These are the bot's `Vitals` at this moment."""
        bot, engine = self._bot, self._bot.engine
        checks = {
            "not connected to Discord": not bot.is_ready() or bot.presence.disconnected,
            "the database is failing": engine.needs_reload,
            "a game is hanging": engine.host.watchdog.inspect(),
            "events are waiting": bot.worker.is_slow,
            "Discord has banned this address for a while": bot.rest.limits.ban_left,
        }
        sizes = len(bot.guilds), sum(len(it.claims) for it in list(engine.states.values()))
        waiting = bot.worker.waiting.total(), len(bot.dispatcher.outbox), len(bot.catching_up.gaps)
        seconds = {("handler_seconds", it): n for it, n in {**engine.host.watchdog.seconds}.items()}
        waits = {("waits", ""): bot.worker.waits, ("wait_seconds", ""): bot.worker.seconds_waited}
        counts = {**engine.host.counts, **seconds, **waits}
        return Vitals([it for it in checks if checks[it]], *sizes, *waiting, counts)

    async def wait_until_ready(self) -> None:
        """Wait until the bot has connected to Discord."""
        await self._bot.wait_until_ready()

    async def read(self, server_id: int, function: Callable[[Context], T]) -> T | None:
        """Get `function(ctx)` from the engine, or None if this process doesn't see that server.

        It may use the database, but all that it does is undone. Games wait while it runs.
        """
        engine, worker = self._bot.engine, self._bot.worker
        server, watchdog = self._bot.presence.view(server_id), engine.host.watchdog

        def ask() -> T | None:
            if server is None:  # it has queued all the same, so the wait gives nothing away
                return None
            try:
                now, watch = worker.clock().now, watchdog.watching(HOST.name, 0)
                with engine.read_only_transaction(server, now) as txn, watch:
                    return function(EventContext(txn, HOST, nowhere(server_id)))
            except GAME_FAULTS as error:  # only an Exception may leave the engine's thread
                raise error if isinstance(error, Exception) else RuntimeError(error) from None
            finally:
                watchdog.slow_calls.pop(0, None)  # a visitor must not get a game suspended

        return await worker.call_at_leisure(server_id, ask)

    async def tick(self) -> float | None:
        """Do what is due, for a caller who has moved the clock. Returns when more will be."""
        bot = self._bot
        servers = filter(None, (bot.presence.view(guild.id) for guild in bot.guilds))
        ticks = [Tick(each) for each in servers]
        # Slow work gets real time, or moving the clock would always time it out.
        wait_for_work = partial(bot.dispatcher.slow_work.wait, _WORK_WAIT_SECONDS)
        await wait_for_work()
        for number in range(_MOST_ROUNDS):
            outcomes = await asyncio.gather(*map(bot.dispatcher.handle, ticks))
            await bot.dispatcher.drain()
            if not await wait_for_work() and number:  # what the first sends may start a clock
                break
        return min((each.wake_at for each in outcomes if each.wake_at), default=None)

    def stop(self) -> None:
        """Have the bot finish the events in hand, and stop."""
        self._bot.stopping.set()
