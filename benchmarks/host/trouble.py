"""Measures the bot on a bad day. Run it with `make bench-trouble`; docs/performance.md has more."""

import argparse
import gc
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.host.contenders import PATIENCE_SECONDS, Parlorbot

from parlorbot_sandbox.discord.model import Message, created_at
from parlorbot_sandbox.discord.people import Person

LATENCY = 0.15
SLOW_GAME = """
import time
from parlorbot import Game, hookimpl
game = Game("slow", title="Slow", description="It takes its time.")

@game.command
def nap(ctx):
    "Take three seconds."
    time.sleep(3)

@hookimpl
def register_game():
    return game
"""


class Troubled(Parlorbot):
    """The bot with five Snake channels in each server, each a word long."""

    def variables(self) -> dict[str, str]:
        site = {"PYTHONPATH": str(self.folder), "PARLORBOT_DEFAULT_GAMES": "snake,wordbattle,slow"}
        return super().variables() | site

    def prepare(self) -> None:
        (record := self.folder / "slow-1.dist-info").mkdir()
        (record / "METADATA").write_text("Metadata-Version: 2.1\nName: slow\nVersion: 1\n")
        (record / "entry_points.txt").write_text("[parlorbot]\nslow = slow_game\n")
        (self.folder / "slow_game.py").write_text(SLOW_GAME)
        self.launch()
        world, servers = self.simulator.world, self.load.servers
        self.simulator.wait_for(lambda: all(each.commands for each in servers), PATIENCE_SECONDS)
        self.chains = []
        for server in servers:
            owner = Person.owning(world, server)
            players = [Person.joining(world, server, name) for name in ("Ann", "Bob", "Cat")]
            for channel in list(server.channels.values())[1:6]:
                owner.at(channel).say("!snake add")
                last = players[0].at(channel).say("apple")
                self.chains.append([each.at(channel) for each in players])
            self.simulator.wait_for(lambda: last.reactions)  # noqa: B023
        self.rest()
        self.stop()

    def start(self, **variables: str) -> None:
        """Each measure starts it for itself."""

    def start_for_real(self) -> None:
        api = self.simulator.api
        api.latency, api.short_limits = LATENCY, True
        api.exchanges.clear()
        self.launch(PARLORBOT_REQUESTS_PER_SECOND="50")
        log = self.folder / "log.txt"
        self.simulator.wait_for(lambda: '"ready"' in log.read_text(), PATIENCE_SECONDS)

    def probe(self, act: Callable[[], Message], until: Callable[[], object]) -> list[Message]:
        """Act four times a second."""
        probes = []
        while not until():
            probes.append(act())
            time.sleep(0.25)
        self.simulator.wait_for(lambda: all(it.reactions or it.answers for it in probes), 120)
        return probes

    def waits(self, probes: list[Message]) -> list[float]:
        """Time each message until its reaction or answer reached Discord."""
        done = [it for it in self.simulator.api.exchanges if it.status < 300]
        reacted = {int(it.path.split("/")[4]): it.at for it in done if "/reactions/" in it.path}
        return [
            (reacted.get(each.id) or created_at(each.answers[0].id)) - created_at(each.id)
            for each in probes
        ]


def catching_up(bot: Troubled) -> str:
    missed = [players[1].say("echo") for players in bot.chains]
    before, random, turns = bot.stored_moves(), Random(1), count()
    chains, servers = random.sample(bot.chains, len(bot.chains)), bot.load.servers
    bot.start_for_real()
    began = time.monotonic()

    def act() -> Message:
        if next(turns) % 2 and chains:
            return chains.pop()[2].say("onion")
        return Person.owning(bot.simulator.world, random.choice(servers)).say("!word")

    probes = bot.probe(act, until=lambda: all(each.reactions for each in missed))
    seconds, waits = time.monotonic() - began, bot.waits(probes)
    played = len(missed) + len(bot.chains) - len(chains)
    limited = sum(each.status == 429 for each in bot.simulator.api.exchanges)
    return (
        f"{len(missed):,} channels a word behind: {bot.stored_moves() - before:,} of {played:,} "
        f"words stored, all marked after {seconds:.0f} s, {limited} answers of 429. Meanwhile "
        f"{len(probes):,} commands and live moves waited {median(waits):.2f} s at the median and "
        f"{max(waits):.2f} s at most."
    )


def slow_game(bot: Troubled) -> str:
    bot.start_for_real()
    world, (home, *others) = bot.simulator.world, bot.load.servers
    time.sleep(5)
    began, turns = time.time(), count()

    def act() -> Message:
        if not (turn := next(turns)) % 8:
            Person.owning(world, home).say("!nap")
        return Person.owning(world, others[turn % len(others)]).say("!snake top")

    probes = bot.probe(act, until=lambda: time.time() - began > 40)
    waits = dict(zip((created_at(it.id) - began for it in probes), bot.waits(probes), strict=True))
    calm_from = max(at + wait for at, wait in waits.items() if wait > 0.5)
    later = median(wait for at, wait in waits.items() if at > 20)
    return (
        f"Beside a handler of 3 s, called every 2 s: others waited up to {max(waits.values()):.1f} "
        f"s, until {calm_from:.0f} s in. From 20 s on, their median was {later * 1000:.0f} ms, of "
        f"which {LATENCY * 500:.0f} are the network's."
    )


def forgetting(bot: Troubled) -> str:
    world, servers = bot.simulator.world, bot.load.servers
    ann = bot.chains[0][0]
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})"
    each_server, rows = 4_500_000 // len(servers) // 3, 0
    for table, columns, values in [
        ("host_member", "name, username, is_bot", "'a', 'a', 0"),
        ("snake_player", "words, mistakes, longest_word", "1, 0, ''"),
        ("wordbattle_ledger", "at, amount, reason", "0, 0, ''"),
    ]:
        insert = f"INSERT OR IGNORE INTO {table} (server, member, {columns}) SELECT server"
        bot.sql(f"{numbers.format(each_server)} {insert}, i, {values} FROM host_server, n")
        bot.sql(f"{insert}, {ann.id}, {values} FROM host_server LIMIT 100")
        rows += bot.sql(f"SELECT COUNT(*) FROM {table}")[0][0]
    bot.start_for_real()
    time.sleep(5)
    question = ann.slash("/privacy forget")
    ann.click(bot.simulator.wait_for(lambda: question.messages)[0], "Erase my data")
    began, turns = time.monotonic(), count()

    def act() -> Message:
        return Person.owning(world, servers[-1 - next(turns) % 50]).say("!snake current")

    left = f"SELECT 1 FROM host_member WHERE member = {ann.id} LIMIT 1"
    probes = bot.probe(act, until=lambda: time.monotonic() - began > 2 and not bot.sql(left))
    seconds, longest = time.monotonic() - began, max(bot.waits(probes))
    return (
        f"Forgetting a member of 100 servers among {rows:,} rows: done within {seconds:.1f} s, "
        f"and others waited {longest:.2f} s at most."
    )


def main() -> None:
    measures = {"catching-up": (catching_up, 2000), "slow-game": (slow_game, 100)}
    measures["forgetting"] = forgetting, 200
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", type=Path, help="of an environment with parlorbot installed")
    parser.add_argument("--only", choices=measures)
    options = parser.parse_args()
    gc.disable()  # a pause in the simulator would show as the bot's latency
    for measure, servers in [measures[options.only]] if options.only else measures.values():
        with (
            tempfile.TemporaryDirectory() as scratch,
            Troubled(options.python.absolute(), Path(scratch) / "bot", servers) as bot,
        ):
            print(measure(bot), flush=True)


main()
