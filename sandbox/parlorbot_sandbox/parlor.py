"""This module runs the real engine, adapter and database in a test's thread, with no sockets."""

import asyncio
import copy
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum
from importlib.metadata import EntryPoint
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

import structlog
from structlog.typing import EventDict

from parlorbot import Game
from parlorbot.app import build_engine
from parlorbot.discord.bot import DRAIN_SECONDS, Bot
from parlorbot.discord.disnake_internals import divert_requests, feed
from parlorbot.engine.advice import ADVICE
from parlorbot.engine.clock import Clock
from parlorbot.engine.config import Config
from parlorbot.plugins import discover
from parlorbot.storage.model import database
from parlorbot_sandbox.discord.model import Channel, Json, Role, Server
from parlorbot_sandbox.discord.payloads import without_content
from parlorbot_sandbox.discord.people import Person
from parlorbot_sandbox.discord.rest import Api, Exchange
from parlorbot_sandbox.discord.world import World
from parlorbot_sandbox.faketime import FakeTimeLoop, SameThreadRunner
from parlorbot_sandbox.wire import Wire

START = 1_800_000_000


class Parlor:
    """A parlor is a bot in one server. What a person does is fully handled when the call returns.

    An error in the bot's log, or a request that Discord would hold against it, fails the test.
    A likely mistake, such as markdown in an f-string, is shown among pytest's warnings.
    """

    def __init__(
        self,
        games: Sequence[Game | ModuleType],
        folder: Path,
        logs: list[EventDict],
        /,
        **settings: Any,
    ) -> None:
        self.games = [each for each in games if isinstance(each, Game)]
        """These are the games that the next start loads."""
        self._plugins = [each for each in games if not isinstance(each, Game)]
        self.config = replace(
            Config(
                database=folder / "parlorbot.db",
                folder=folder,
                requests_per_second=1_000_000,
                throttle=False,
                advises=True,
            ),
            **settings,
        )
        """These are the operator's settings for the next start."""
        self.logs = logs
        """These are the entries of the bot's log, as dicts."""
        self._loop = _new_loop(0)
        self.random = Random(0)
        """This is the games' source of chance."""
        self.clock_error = 0.0
        """The bot's own clock is this many seconds ahead of Discord's."""
        self._errors_expected = self._holding = False
        self._logs_checked = self._requests_checked = 0
        self.discord = World(lambda: self.now)
        """This is the simulated Discord, for what a server's staff would do."""
        self.discord.message_content_enabled = self.config.message_content
        self.api = Api(self.discord, short_limits=False)
        """This answers the bot's requests, and can be made slow or faulty."""
        self.server = self.discord.add_server("Parlor")
        """This is the server that the parlor starts with."""
        self.general = self.server.general
        """This is its first channel, where people are until they go elsewhere."""
        self.owner = Person.owning(self.discord, self.server)
        """This is its owner, Olive."""
        self._held_work: list[tuple[Callable[[], None], float]] | None = None
        self.discord.after_action = self._settle
        self._start()

    # Setting the scene

    def member(self, name: str, *roles: Role) -> Person:
        """Add someone to the server."""
        return Person.joining(self.discord, self.server, name, *roles)

    def add_server(self, name: str) -> Person:
        """Add another server that has the bot, and give its owner."""
        return Person.owning(self.discord, self.discord.add_server(name))

    def channel(self, name: str, *, parent: Channel | None = None) -> Channel:
        """Add a channel, or with a `parent` a thread."""
        return self.discord.add_channel(self.server, name, parent=parent)

    def role(self, name: str, *permissions: str) -> Role:
        """Add a role with permissions named as Discord's API does, such as "MANAGE_GUILD"."""
        return self.discord.add_role(self.server, name, *permissions)

    def enable(self, game: str | Game, **settings: object) -> None:
        """Have the owner enable a game, and change these settings. Channels and roles will do."""
        self.enable_in(self.server, game, **settings)

    def enable_in(self, server: Server, game: str | Game, /, **settings: object) -> None:
        """Do as `enable` does, in another server."""
        owner = Person.owning(self.discord, server)
        game = game if isinstance(game, str) else game.name
        answers = [(owner.slash("/games enable", game=game).text, " on!")]
        for name, value in settings.items():
            changed = owner.slash("/games set", game=game, setting=name, value=_as_typed(value))
            answers.append((changed.text, " is now "))
        for answer, sign_of_success in answers:
            assert sign_of_success in answer, answer

    def forget(self, person: Person) -> None:
        """Have someone use `/privacy forget`, and confirm it."""
        question = person.slash("/privacy forget").message
        person.click(question, "Erase my data")
        assert "is erased" in question.text, question.text

    # Time

    @property
    def now(self) -> float:
        """This is the fake clock's Unix time. It starts on Friday 15 January 2027, at 08:00 UTC."""
        return round(START + self._loop.now, 3)

    def advance(self, seconds: float) -> None:
        """Let time pass. The clock moves at no other time."""
        self._loop.run_for(seconds)
        self._check()

    def restart(self, downtime: float = 0, *, crash: bool = False) -> None:
        """Stop the bot, or kill it, and start it again after `downtime` seconds."""
        with self.stopped(crash=crash):
            self.advance(downtime)

    @contextmanager
    def stopped(self, *, crash: bool = False) -> Iterator[None]:
        """The bot misses what happens in this block, then starts with `games` and `config`."""
        self.stop(crash=crash)
        yield
        self._start()

    @contextmanager
    def crashing(self, downtime: float = 0) -> Iterator[None]:
        """What happens in this block is committed, but the bot is killed before it sends."""
        self._wire.is_cut = True
        yield
        self.restart(downtime, crash=True)

    @contextmanager
    def disconnected(self, *, resume: bool = True) -> Iterator[None]:
        """The gateway is down in this block. Then Discord replays it all, or starts afresh."""
        missed: list[tuple[str, Json]] = []
        self._loop.call_soon(self._bot.dispatch, "shard_disconnect", 0)
        self.discord.listeners[:] = [
            lambda name, data, _: missed.append((name, copy.deepcopy(data)))
        ]
        self._settle()
        yield
        self._connect([*missed, ("RESUMED", {})] if resume else self.discord.opening_events())

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """All that is done in this block reaches the bot before it has handled any of it."""
        self._holding = True
        yield
        self._holding = False
        self._settle()

    @contextmanager
    def busy(self) -> Iterator[None]:
        """The engine is held up during this block, as by a slow game."""
        self._runner.stalled = True
        yield
        self._runner.stalled = False
        self._runner.catch_up()
        self._settle()

    @contextmanager
    def slow_work(self) -> Iterator[None]:
        """What `ctx.run` starts in this block finishes after it. Otherwise it takes no time."""
        held = self._held_work = []
        yield
        self._held_work = None
        for each in held:
            self._do_work(*each)
        self._settle()

    # Watching

    @property
    def people(self) -> list[Person]:
        """These are the server's members, without the bot."""
        members = (each for each in self.server.members.values() if not each.user.is_bot)
        return [Person(self.discord, self.server, each, self.general) for each in members]

    def traces_of(self, thing: Person | Server) -> list[str]:
        """List the tables in which its id stands anywhere, even inside a text."""
        return [
            table
            for table in database.get_tables()
            if str(thing.id) in str(database.execute_sql(f'SELECT * FROM "{table}"').fetchall())
        ]

    @contextmanager
    def expecting_errors(self) -> Iterator[None]:
        """In this block, an error in the log or a refused request doesn't fail the test."""
        self._errors_expected = True
        yield
        self._errors_expected = False

    @contextmanager
    def requests(self) -> Iterator[list[Exchange]]:
        """Give a list which, after the block, has the requests made in it."""
        made: list[Exchange] = []
        before = len(self.api.exchanges)
        yield made
        made += self.api.exchanges[before:]

    @contextmanager
    def queries(self) -> Iterator[list[str]]:
        """Give a list of the SQL statements run in the block."""
        run: list[str] = []
        database.query_hooks.append(lambda query: run.append(query.sql))
        yield run
        database.query_hooks.pop()

    # Running the bot

    def stop(self, *, crash: bool = False) -> None:
        """Stop the bot, or kill it."""
        if not self.discord.listeners:
            return
        self.discord.listeners.clear()
        if not crash:
            stopping, deadline = (
                self._loop.create_task(self._bot.wind_down()),
                self.now + DRAIN_SECONDS,
            )
            self._loop.run_for(0)
            while not stopping.done() and self.now <= deadline:
                self._loop.run_for(0.1)
        self._runner.stalled = True
        for task in asyncio.all_tasks(self._loop):
            task.cancel()
        self._loop.run_for(0)
        self._loop.close()
        self._loop = _new_loop(self._loop.now)
        database.close()

    def close(self) -> None:
        self.stop(crash=True)
        self._loop.close()

    def _start(self) -> None:
        points = [EntryPoint(each.__name__, each.__name__, "parlorbot") for each in self._plugins]
        plugins = discover(points, self.config.disabled_plugins)
        plugins.games += self.games
        engine = build_engine(self.config, plugins, self.random)
        self._runner, self._wire = SameThreadRunner(self._loop), Wire(self.api)

        def create() -> None:
            clock = Clock(lambda: self.now + self.clock_error, lambda: self.now)
            self._bot = Bot(engine, [self._runner], clock, self._wire, 0)
            self._bot.dispatcher.slow_work.start_thread = self._do_work
            divert_requests(self._bot, self._wire.send_for_client)

        self._loop.call_soon(create)
        self._loop.run_for(0)
        self._connect(self.discord.opening_events())

    def _do_work(self, target: Callable[[], None], timeout: float) -> None:
        """Wait for it in real time, while the fake clock stands still."""
        if self._held_work is not None:
            self._held_work.append((target, timeout))
        else:
            (thread := threading.Thread(target=target, daemon=True)).start()
            thread.join(timeout)

    def _connect(self, first: Sequence[tuple[str, Json]]) -> None:
        self.discord.listeners[:] = [self._receive]
        for name, payload in first:
            self._receive(name, payload)
            self._settle()

    def _receive(self, name: str, payload: Json, server_id: int = 0) -> None:
        if not self._bot.intents.message_content:
            payload = without_content(payload, self.discord.bot)
        self._loop.call_soon(feed, self._bot, name, copy.deepcopy(payload))

    def _settle(self) -> None:
        if not self._holding:
            self.advance(0)

    def _check(self) -> None:
        logged, self._logs_checked = self.logs[self._logs_checked :], len(self.logs)
        requested = self.api.exchanges[self._requests_checked :]
        self._requests_checked += len(requested)
        for entry in (each for each in logged if each["event"] == ADVICE):
            warnings.warn(f"{entry['game']}: {entry['advice']}", stacklevel=2)
        if self._errors_expected:
            return
        for entry in logged:
            if entry["log_level"] == "error":
                raise entry.get("exc_info") or AssertionError(f"The bot logged an error: {entry}")
        for exchange in requested:
            assert not exchange.is_mistake, f"Discord would refuse this: {exchange}"


def _as_typed(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_as_typed, value)) or "all"
    if isinstance(value, Enum):
        return value.name.replace("_", "-")
    return str(getattr(value, "mention", value))


def _new_loop(now: float) -> FakeTimeLoop:
    def log_error(loop: object, context: dict[str, Any]) -> None:
        structlog.get_logger().error(context["message"], exc_info=context.get("exception"))

    loop = FakeTimeLoop(now)
    loop.set_exception_handler(log_error)
    return loop
