"""This module sets up the playground's servers."""

import asyncio
import secrets
from collections.abc import Callable, Sequence

from parlorbot_sandbox.discord.model import Channel, Json, Server
from parlorbot_sandbox.discord.people import Person
from parlorbot_sandbox.discord.simulator import Simulator
from parlorbot_sandbox.playground.commands import find_command
from parlorbot_sandbox.playground.openers import open_game

PLAYERS = ("Ann", "Bob", "Cat", "Dev", "Eli")
ROLES = ("Red", "Blue")
DMS = "Direct messages"
_COMMANDS_SECONDS = 5


class Scene:
    """The scene has an owner and five members in two servers, with a channel for each game."""

    def __init__(self, simulator: Simulator, prefix: str) -> None:
        self.api, self.world = simulator.api, simulator.world
        self.world.token = secrets.token_hex()  # or any web page could log in to the simulator
        first = self.world.add_server("Playground")
        self.owner = Person.owning(self.world, first)
        self.people = [self.owner, *(Person.joining(self.world, first, name) for name in PLAYERS)]
        second = self.world.add_server("Second server", owner=self.owner.member)
        for person in self.people:
            person.join(second)
        self.servers = [first, second]
        for server in self.servers:
            for name in ROLES:
                self.world.add_role(server, name)
        first.general.topic = "Pick a game's channel. To take turns, pick a player below."
        second.general.topic = "The same players are here, with other settings and scores."
        self._prefix = prefix
        self._opened: dict[Server, set[str]] = {}
        self._enabled_at_first: set[str] | None = None
        self._opening = asyncio.Lock()
        self._actions = 0
        self.world.after_action = self.note_change

    async def open_games(self, server: Server, games: Sequence[Json]) -> None:
        """Give each game a channel, unless it has one. A restart may have found new ones."""
        if not games:
            return
        if self._enabled_at_first is None:
            self._enabled_at_first = {each["name"] for each in games}
        async with self._opening:
            is_first, opened = server not in self._opened, self._opened.setdefault(server, set())
            for game in games:
                if not game["always_on"] and game["name"] not in opened:
                    opened.add(game["name"])
                    await self._open_game(server, game, game["name"] in self._enabled_at_first)
            if is_first and server is self.servers[0] and has_site(games):
                await self._open_site(self.owner.at(server.general))
            if is_first:
                self.owner.at(server.general).say(f"{self._prefix}help")

    def find(self, name: str, server_name: str | None, place: str) -> Person:
        """Find a person by names, so that a page outlives the playground that it came from."""
        [person] = [each for each in self.people if each.member.name == name]
        server = next((each for each in self.servers if each.name == server_name), self.servers[0])
        person = person.at(server.general)
        if place == DMS:
            return person.at(self.world.dm_channel(person.member.user))
        found = next((it for it in server.channels.values() if key_of(it) == place), server.general)
        return person.at(found if is_listed(found, person) else found.parent or server.general)

    def note_change(self) -> None:
        self._actions += 1

    @property
    def version(self) -> int:
        """This grows whenever anything that the page shows may have changed."""
        return self._actions + len(self.api.exchanges)

    async def _open_game(self, server: Server, game: Json, is_enabled: bool) -> None:
        room = self.world.add_channel(server, game["name"])
        self.world.set_topic(room, game["description"])
        owner = self.owner.at(room)
        if not is_enabled:
            owner.say(f"{self._prefix}games enable {game['name']}")
        await _soon(lambda: all(find_command(owner, each) for each in game["commands"][:1]))
        open_game(owner, self.people, game, self._prefix)

    async def _open_site(self, owner: Person) -> None:
        """Opt in as any owner would. The second server is left for the visitor to try that in."""
        if await _soon(lambda: find_command(owner, "/games site")):
            asked = owner.slash("/games site")
            if await _soon(lambda: asked.messages and asked.message.controls):
                owner.click(asked.message, (0, 0))


def has_site(games: Sequence[Json]) -> bool:
    return {"site", "scoreboards"} <= {each["name"] for each in games if each["always_on"]}


async def _soon(is_done: Callable[[], object]) -> bool:
    """Wait a few seconds at most for the bot to have done something."""
    for _ in range(_COMMANDS_SECONDS * 50):
        if is_done():
            return True
        await asyncio.sleep(0.02)
    return False


def key_of(channel: Channel) -> str:
    """Give what the page calls a channel. Threads may share a name, so they go by id."""
    return DMS if channel.server is None else str(channel.id) if channel.parent else channel.name


def is_listed(channel: Channel, person: Person) -> bool:
    """Say whether they have it in their list. Even an owner has only their own private threads."""
    return not channel.private or person.id in channel.members
