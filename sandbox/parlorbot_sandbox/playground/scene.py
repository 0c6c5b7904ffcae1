"""The playground's server: an owner, five members, and a channel for each game."""

import secrets
from collections.abc import Sequence

from parlorbot import Game
from parlorbot_sandbox.discord.people import Person
from parlorbot_sandbox.discord.simulator import Simulator

PLAYERS = ("Ann", "Bob", "Cat", "Dev", "Eli")


class Scene:
    def __init__(self, simulator: Simulator, games: Sequence[Game], prefix: str) -> None:
        self.api, self.world = simulator.api, simulator.world
        self.world.token = secrets.token_hex()  # or any web page could log in to the simulator
        self.server = self.world.add_server("Playground")
        self.owner = Person.owning(self.world, self.server)
        others = [Person.joining(self.world, self.server, name) for name in PLAYERS]
        self.people = {each.id: each for each in (self.owner, *others)}
        self._prefix = prefix
        self._rooms = {game: self.world.add_channel(self.server, game.name) for game in games}
        self.server.general.topic = "Pick a game's channel, or type / to see the commands."
        for game, room in self._rooms.items():
            room.topic = game.description
        self._actions = 0
        self.world.after_action = self.note_change

    def open_games(self) -> None:
        self.owner.say(f"{self._prefix}help")
        for game, room in self._rooms.items():
            line = f"{game.name} {game.opener}" if game.opener else f"help {game.name}"
            self.owner.at(room).say(self._prefix + line)

    def note_change(self) -> None:
        self._actions += 1

    @property
    def version(self) -> int:
        """Grows whenever anything that the page shows may have changed."""
        return self._actions + len(self.api.exchanges)
