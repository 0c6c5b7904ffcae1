"""All four games in many servers, through real disnake, while everything that can go wrong does."""

import asyncio
import re
import sqlite3
import time
from collections import Counter
from contextlib import closing
from random import Random

from parlorbot_lexicon import random_words
from parlorbot_sandbox.discord.people import Person
from parlorbot_sandbox.discord.rest import Fault
from parlorbot_sandbox.playground.supervisor import Supervisor

GAMES = ("snake", "shiritori", "shibboleth", "wordbattle")
FAULTS = [
    Fault(429),
    Fault(500),
    Fault(503),
    Fault(502, done_anyway=True),
    Fault(504, done_anyway=True),
    Fault(0, done_anyway=True),
]
FAULT_RATE = 0.04
ACTIONS_A_SECOND = 12
LATENCY = 0.15
MOST_WAITING = 100  # the bot is up for less than half the time, so its outbox would only grow
SETTINGS = """
database = "playground.db"
default_games = ["snake", "shiritori", "shibboleth", "wordbattle"]
[games.snake]
allow_duplicates = true  # so that a word that counted twice would show
allow_consecutive = true
[games.shibboleth]
vetodur = 3
[games.wordbattle]
pause_seconds = 1
"""


class Home:
    """One server, whose players look in the database where they would have read the channel."""

    def __init__(self, soak, number):
        world = soak.world
        self.soak, self.random = soak, soak.random
        self.server = world.add_server(f"Server {number}")
        self.owner = Person.owning(world, self.server)
        self.people = [Person.joining(world, self.server, name) for name in ("Ann", "Bob", "Cat")]
        self.rooms = {game: world.add_channel(self.server, game) for game in GAMES}
        self.role = world.add_role(self.server, "Playing Shibboleth")
        self.moves = {"snake": [], "shiritori": []}

    def one(self, sql):
        return next(
            iter(self.soak.sql(sql.replace(" HERE", f" server = {self.server.id}"))), [None]
        )[0]

    def say(self, game, text, person=None):
        return (person or self.random.choice(self.people)).at(self.rooms[game]).say(text)

    def snake(self):
        self.moves["snake"].append(
            self.say("snake", "e" + "".join(self.random.choices("abcdefgh", k=8)) + "e")
        )

    def shiritori(self):
        moves = self.moves["shiritori"]
        played = [each.content for each in moves] or [
            self.one("SELECT last_word FROM shiritori_match WHERE HERE")
        ]
        words = random_words(self.random, first=played[-1][-1], lengths=(9, 12))
        word = next(each for each in words if each[-1] in "est" and each not in played)
        moves.append(self.say("shiritori", word, self.people[len(moves) % 3]))

    def shibboleth(self):
        player = self.random.choice(self.people).at(self.rooms["shibboleth"])
        if words := self.one("SELECT word_lines FROM shibboleth_round WHERE HERE"):
            player.say(self.random.choice([f"!gw {self.random.choice(words.split())}", "!gt me"]))
        elif self.one("SELECT COUNT(*) FROM shibboleth_seat WHERE HERE") < 3:
            for person in self.people:
                self.say("shibboleth", "!join", person)
        elif (chance := self.random.random()) < 0.2:
            player.say("!leave")
        elif chance < 0.6 and "shibboleth" in player.commands:
            player.slash("/shibboleth start")
        else:
            player.say("!start")

    def wordbattle(self):
        ann, bob, cat = self.people
        if word := self.one("SELECT word FROM wordbattle_round WHERE HERE"):
            self.say(
                "wordbattle",
                self.random.choice([word, word, word + " !", "!w b 1"]),
                self.random.choice([ann, bob]),
            )
        elif not self.one("SELECT 1 FROM wordbattle_battle WHERE HERE"):
            mode = self.random.choice(["lms", "rounds"])
            for person, line in [
                (ann, "!wordbattle"),
                (bob, "join"),
                (ann, f"mode {mode}"),
                (ann, "rounds 2"),
                (cat, "bet 5 Ann"),
                (ann, "start"),
            ]:
                self.say("wordbattle", line, person)
        else:
            self.say("wordbattle", "join", bob)
            self.say("wordbattle", "start", ann)

    def shown(self, game):
        sent = (each for each in self.rooms[game].messages if each.author.is_bot)
        return [each for each in sent if not (each.deleted or each.private)]

    def announced(self, game, pattern):
        said = (each.text for each in self.shown(game))
        return Counter(found for text in said for found in re.findall(pattern, text))


class Soak:
    def __init__(self, program, clock, servers, seed):
        self.program, self.clock, self.simulator = program, clock, program.simulator
        self.world, self.random = self.simulator.world, Random(seed)
        self.world.identifies_left = 10**6
        self.homes = [Home(self, number) for number in range(servers)]
        self.errors, self.troubles = [], Counter()
        (program.folder / "settings.toml").write_text(SETTINGS)

    def sql(self, statement):
        with closing(sqlite3.connect(self.program.folder / "playground.db", timeout=30)) as db:
            return db.execute(statement).fetchall()

    def run(self, kills):
        self.program.start()
        for home in self.homes:
            home.say("snake", "!snake add", home.owner)
            home.say("shiritori", "!start_shiritori", home.owner)
        self.simulator.wait_for(
            lambda: len(self.sql("SELECT * FROM host_claim")) == 2 * len(self.homes)
        )
        chance = Random(self.random.random())  # its own, as requests come in no fixed order
        self.simulator.api.faults = lambda it: self._fault(it, chance)
        self.simulator.api.latency = LATENCY
        for _ in range(kills):
            self._play(self.random.uniform(0.2, 1.8))
            if self.random.random() < 0.2:
                self.troubles["disconnects"] += 1
                gateway = self.simulator.gateway
                self.random.choice([gateway.ask_to_reconnect, gateway.drop])()
                self._play(self.random.uniform(0.2, 1))
            self._kill()
            self._restart()
            if self._waiting() > MOST_WAITING:
                self.troubles["pauses"] += 1
                self.simulator.wait_for(lambda: self._waiting() < MOST_WAITING / 5, 180)
        self.simulator.api.faults = lambda _: None
        self._play(3)

    def settle(self):
        """One more word in each chain, and then three hours in which nobody plays."""
        for home in self.homes:
            home.snake()
            home.shiritori()
        newest = [moves[-1] for home in self.homes for moves in home.moves.values()]
        self.simulator.wait_for(lambda: all(each.reactions for each in newest), 180)
        self.simulator.wait_for(lambda: not self._waiting(), 180)
        assert self.program.stop() == 0
        for home in self.homes:  # roles are as stored while rooms are open, too
            seated = self.sql(f"SELECT member FROM shibboleth_seat WHERE server = {home.server.id}")
            assert {(each.id,) for each in home.people if each.member.roles} == set(seated)
        self._note_errors()

        async def idle():
            folder = self.program.folder
            bot = Supervisor(self.simulator, self.clock, folder, folder / "settings.toml", 0)
            assert await bot.start()
            await bot.skip(3 * 3600)
            await bot.stop()

        self.simulator.api.short_limits, self.simulator.api.latency = False, 0
        asyncio.run(idle())

    def _restart(self):
        """People go on playing while the bot is down, and now and then it is down for long."""
        api, connections = self.simulator.api, self.simulator.connections
        self._play(0.25)
        if self.random.random() < 0.3:
            self.clock.ahead += 300  # Discord forgets its nonces, and the bot's clock is slow
        api.latency = 0
        self.program.launch()
        self.simulator.wait_for(lambda: self.simulator.connections > connections)
        api.latency = LATENCY

    def _waiting(self):
        return self.sql("SELECT COUNT(*) FROM host_outbox")[0][0]

    def _play(self, seconds):
        for _ in range(round(seconds * ACTIONS_A_SECOND)):
            getattr(self.random.choice(self.homes), self.random.choice(GAMES))()
            time.sleep(1 / ACTIONS_A_SECOND)

    def _fault(self, exchange, chance):
        # A start that Discord turns away ends with a message, which is tested elsewhere.
        if exchange.path.startswith(("/users/@me", "/gateway")) or chance.random() > FAULT_RATE:
            return None
        fault = chance.choice(FAULTS)
        self.troubles[{0: "unanswered", 429: "429s"}.get(fault.status, "5xx")] += 1
        return fault

    def _kill(self):
        assert self.program.process.poll() is None, self.program.output
        self.program.kill()
        self.troubles["kills"] += 1
        self._note_errors()

    def _note_errors(self):
        self.errors += [
            line
            for line in self.program.output.splitlines()
            if '"level": "error"' in line or not line.startswith("{")
        ]
