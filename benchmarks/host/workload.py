"""A simulated Discord of many servers, and the players in some of them."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import cycle
from random import Random

from parlorbot_lexicon import random_words
from parlorbot_sandbox.discord.model import Message
from parlorbot_sandbox.discord.people import Person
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
        words = random_words(
            self._random, first=self.letter, last=self._random.choice(_RICH_LETTERS)
        )
        word = next((each for each in words if self._is_fresh(each)), None)
        if word is None:
            return self.move()
        self.used.add(word)
        self.letter = word[-1]
        return next(self._turns).say(word)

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
        tables = cycle(self.tables[game])
        return _paced(lambda: next(tables).move(), count, per_second)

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
