"""This module sets up the playground's server."""

import secrets
from collections.abc import Mapping, Sequence

from parlorbot_sandbox.discord.people import Person
from parlorbot_sandbox.discord.simulator import Simulator

PLAYERS = ("Ann", "Bob", "Cat", "Dev", "Eli")


class Scene:
    """The scene has an owner, five members, and a channel for each game."""

    def __init__(self, simulator: Simulator, prefix: str) -> None:
        self.api, self.world = simulator.api, simulator.world
        self.world.token = secrets.token_hex()  # or any web page could log in to the simulator
        self.server = self.world.add_server("Playground")
        self.owner = Person.owning(self.world, self.server)
        others = [Person.joining(self.world, self.server, name) for name in PLAYERS]
        self.people = {each.id: each for each in (self.owner, *others)}
        self._prefix = prefix
        self.server.general.topic = "Pick a game's channel. To take turns, use **Play as** below."
        self._opened: set[str] = set()
        self._actions = 0
        self.world.after_action = self.note_change

    def open_games(self, games: Sequence[Mapping[str, str]]) -> None:
        """Give each a channel, unless it has one. A restart may have found new ones."""
        is_first = not self._opened
        for game in (each for each in games if each["name"] not in self._opened):
            name, room = game["name"], self.world.add_channel(self.server, game["name"])
            self._opened.add(name)
            self.world.set_topic(room, game["description"])
            lines = [] if is_first else [f"games enable {name}"]
            for line in [*lines, f"{name} {game['opener']}" if game["opener"] else f"help {name}"]:
                self.owner.at(room).say(self._prefix + line)
        if is_first:
            self.owner.say(f"{self._prefix}help")

    def note_change(self) -> None:
        self._actions += 1

    @property
    def version(self) -> int:
        """Grows whenever anything that the page shows may have changed."""
        return self._actions + len(self.api.exchanges)
