"""The bots that are measured, each a process with a simulated Discord of its own."""

import os
import re
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from typing import Self

import psutil
from benchmarks.host.workload import Workload

from parlorbot_sandbox.discord.simulator import Simulator

HERE = Path(__file__).parent
GAMES = "shibboleth,shiritori,snake,wordbattle"
PATIENCE_SECONDS = 600


class Contender:
    name = ""
    games: tuple[str, ...] = ("snake",)

    def __init__(self, python: Path, folder: Path, servers: int) -> None:
        self.python = python
        self.folder = folder
        self.simulator = Simulator(short_limits=False)
        self.load = Workload(self.simulator, servers)
        self.start_up_seconds = 0.0
        self._process: subprocess.Popen[bytes] | None = None
        folder.mkdir()

    def __enter__(self) -> Self:
        self.simulator.__enter__()
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        self.simulator.__exit__()

    def command(self) -> list[str | Path]:
        raise NotImplementedError

    def variables(self) -> dict[str, str]:
        return {
            "PLAYING": " ".join(str(each.owner.channel.id) for each in self.load.tables["snake"])
        }

    def prepare(self) -> None:
        """Whatever is done once, before the start that is measured."""

    def start(self, **variables: str) -> None:
        """Started means idle again, having been told of every server."""
        began = time.monotonic()
        self.launch(**variables)
        self.start_up_seconds = self.rest() - began

    def launch(self, **variables: str) -> None:
        connections = self.simulator.connections
        ours = ("DISCORD_", "PARLORBOT_")
        inherited = {name: text for name, text in os.environ.items() if not name.startswith(ours)}
        with (self.folder / "log.txt").open("w") as log:
            self._process = subprocess.Popen(
                self.command(),
                cwd=self.folder,
                env=inherited | self.simulator.environment | self.variables() | variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.simulator.wait_for(
            lambda: self.cpu_seconds and self.simulator.connections > connections, 60
        )

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.wait()

    def rest(self) -> float:
        """Wait until it has been idle for a while. Returns when it fell idle."""
        busy_at, used = time.monotonic(), self.cpu_seconds
        while time.monotonic() - busy_at < 1.5:
            time.sleep(0.05)
            with self.simulator.world.lock:  # the simulator may be busy on its behalf
                before, used = used, self.cpu_seconds
            if used - before > 0.015:
                busy_at = time.monotonic()
        return busy_at

    @property
    def cpu_seconds(self) -> float:
        times = self._running().cpu_times()
        return times.user + times.system

    @property
    def megabytes(self) -> float:
        return self._running().memory_info().rss / 1e6

    def _running(self) -> psutil.Process:
        if self._process is None or self._process.poll() is not None:
            raise SystemExit(
                f"{self.name} has stopped:\n{(self.folder / 'log.txt').read_text()[-2000:]}"
            )
        return psutil.Process(self._process.pid)


class Floor(Contender):
    name = "floor"

    def command(self) -> list[str | Path]:
        return [self.python, HERE / "floor.py"]


class Red(Contender):
    name = "Red"

    def command(self) -> list[str | Path]:
        return [self.python, HERE / "red.py"]


class Parlorbot(Contender):
    name = "parlorbot"
    games = ("snake", "shiritori")

    def __init__(self, python: Path, folder: Path, servers: int, scale: int = 1) -> None:
        super().__init__(python, folder, servers * scale)
        self._scale = scale

    def command(self) -> list[str | Path]:
        return [self.python.with_name("parlorbot"), "run"]

    def variables(self) -> dict[str, str]:
        return {"PARLORBOT_DEFAULT_GAMES": GAMES, "PARLORBOT_REQUESTS_PER_SECOND": "1000000"}

    def prepare(self) -> None:
        self.launch()
        wait_for, tables = self.simulator.wait_for, self.load.tables
        wait_for(lambda: all(server.commands for server in self.load.servers), PATIENCE_SECONDS)
        for table in tables["snake"]:
            table.owner.say("!snake add")
        for table in tables["shiritori"]:
            opening = table.owner.say("!start_shiritori")
            [word] = re.findall(r"first word is (\w+)", wait_for(lambda: opening.answer))  # noqa: B023
            table.letter, table.used = word[-1], {word}
        self.rest()
        self.stop()
        self.add_past()

    def stored_moves(self) -> int:
        return int(self.sql("SELECT SUM(length) FROM snake_chain WHERE is_current")[0][0])

    def add_past(self) -> None:
        """In each game's channel 500 earlier words and 2 far-off timers, times the scale."""
        numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})"
        words, timers = numbers.format(500 * self._scale), numbers.format(2 * self._scale)
        word = "char(97 + i % 26) || hex(randomblob(4)) || i"
        self.sql(f"{words} INSERT INTO snake_used_word SELECT id, {word} FROM snake_chain, n")
        self.sql(
            f"{words} INSERT INTO shiritori_used_word SELECT id, {word}, i FROM shiritori_match, n"
        )
        self.sql(
            f"{timers} INSERT INTO host_timer (channel, game, name, key, server, due, arguments) "
            "SELECT channel, 'shiritori', 'rested', i, server, 1e10, '[]' FROM host_claim, n"
        )

    def sql(self, statement: str) -> list[tuple[int, ...]]:
        with closing(sqlite3.connect(self.folder / "data" / "parlorbot.db")) as db, db:
            return db.execute(statement).fetchall()
