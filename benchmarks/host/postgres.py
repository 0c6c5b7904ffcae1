"""Run it with `make bench-postgres`. docs/performance.md has the method and the figures."""

import gc
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.host import measures
from benchmarks.host.contenders import Parlorbot
from benchmarks.host.workload import TABLES

from support.distance import Distance
from support.postgres import scratch_server

ROUND_TRIP_SECONDS = 0.0015
MOVES, ROUNDS = 2000, 3


class OnPostgres(Parlorbot):
    url = ""

    def variables(self) -> dict[str, str]:
        return super().variables() | {"PARLORBOT_DATABASE": self.url}

    def add_past(self) -> None:
        """It has none."""


def main() -> None:
    gc.disable()
    with (
        scratch_server() as server,
        Distance(server.url()) as distance,
        tempfile.TemporaryDirectory() as scratch,
    ):
        bot = OnPostgres(Path(sys.executable), Path(scratch) / "bot", TABLES)
        bot.url = distance.url
        with bot:
            distance.seconds = ROUND_TRIP_SECONDS
            for game in bot.games:
                _measure(bot, game, distance)


def _measure(bot: OnPostgres, game: str, distance: Distance) -> None:
    measures.play(bot, game, MOVES, None)  # to warm up
    before = distance.round_trips
    rounds = [measures.play(bot, game, MOVES, None) for _ in range(ROUNDS)]
    print(
        f"{game}: {median(each.per_second for each in rounds):.0f} moves a second, "
        f"{(distance.round_trips - before) / MOVES / ROUNDS:.2f} round trips and "
        f"{median(each.cpu_ms for each in rounds):.2f} ms of the bot's CPU for each.",
        flush=True,
    )


main()
