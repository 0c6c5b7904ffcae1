"""A simulated Discord of many servers, and the players in some of them."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle, islice
from random import Random

from parlorbot_lexicon import random_words
from parlorbot_sandbox.discord.model import Message
from parlorbot_sandbox.discord.people import Person
from parlorbot_sandbox.discord.rest import Exchange
from parlorbot_sandbox.discord.simulator import Simulator

CHANNELS = 20
TABLES = 100
PLAYERS = 4
_RICH_LETTERS = "acdelmprst"


@dataclass
class Table:
    """A channel in which a word chain is played."""

    owner: Person
    players: list[Person]
    letter: str = "s"
    used: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._turns, self._random = cycle(self.players), Random(self.owner.id % 9973)

    def move(self) -> Message:
        return self.say(self.think())

    def say(self, word: str) -> Message:
        return next(self._turns).say(word)

    def think(self) -> str:
        """Choose the word that follows the last one chosen."""
        words = random_words(
            self._random, first=self.letter, last=self._random.choice(_RICH_LETTERS)
        )
        word = next((each for each in words if self._is_fresh(each)), None)
        if word is None:
            return self.think()
        self.used.add(word)
        self.letter = word[-1]
        return word

    def _is_fresh(self, word: str) -> bool:
        return word not in self.used and len(word) > 3 and word.isalpha()


class Workload:
    def __init__(self, simulator: Simulator, servers: int) -> None:
        self.simulator, world = simulator, simulator.world
        self.servers = [world.add_server(f"Server {number}") for number in range(servers)]
        for server in self.servers:
            for number in range(1, CHANNELS):
                world.add_channel(server, f"channel-{server.id % 9973}-{number}")
        self.tables: dict[str, list[Table]] = {"snake": [], "shiritori": []}
        for server in self.servers[:TABLES]:
            people = [Person.joining(world, server, f"Player {n}") for n in range(PLAYERS)]
            for tables, channel in zip(
                self.tables.values(), list(server.channels.values())[1:], strict=False
            ):
                owner = Person.owning(world, server).at(channel)
                tables.append(Table(owner, [each.at(channel) for each in people]))
        self._talkers = cycle([Person.owning(world, server) for server in self.servers])

    def play(self, game: str, count: int, per_second: float) -> list[Message]:
        """Play at a steady rate, whatever the bot answers."""
        tables = islice(cycle(self.tables[game]), count)
        moves = iter([partial(table.say, table.think()) for table in tables])
        return _paced(lambda: next(moves)(), count, per_second)

    def saturate(self, game: str, count: int) -> list[Message]:
        """Have every table send its next word as soon as its last is acknowledged."""
        waiting = {
            str(table.owner.channel.id): deque(
                partial(table.say, table.think()) for _ in range(count // TABLES)
            )
            for table in self.tables[game]
        }
        played: list[Message] = []

        def answer(exchange: Exchange) -> None:
            if "/reactions/" in exchange.path and (moves := waiting[exchange.path.split("/")[2]]):
                played.append(moves.popleft()())

        self.simulator.api.faults = answer  # it sees each request, and makes no trouble
        with self.simulator.world.lock:
            played += [moves.popleft()() for moves in waiting.values()]
        self.simulator.wait_for(lambda: len(played) == count and played[-1].reactions, 300)
        self.simulator.api.faults = lambda _: None
        return played

    def chat(self, count: int, per_second: float) -> None:
        _paced(
            lambda: next(self._talkers).say("did anyone see the match last night?"),
            count,
            per_second,
        )


def _paced(act: Callable[[], Message], count: int, per_second: float) -> list[Message]:
    start, done = time.monotonic(), []
    for number in range(count):
        time.sleep(max(0, start + number / per_second - time.monotonic()))
        done.append(act())
    return done
