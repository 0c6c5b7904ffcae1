"""Whether memory stays flat over 200,000 events, a tenth of them interactions."""

import gc
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.host.contenders import Parlorbot
from benchmarks.host.workload import TABLES

from parlorbot_sandbox.discord.people import Person

STAGES, BATCHES = 10, 20
MOVES, CHATTER, INTERACTIONS = 300, 600, 100  # in each batch


def _batch(bot: Parlorbot) -> None:
    world, tables = bot.simulator.world, cycle(bot.load.tables["snake"])
    for game in bot.games:
        bot.load.play(game, MOVES // 2, 600)
    bot.load.chat(CHATTER, 5000)
    used = []
    for _ in range(INTERACTIONS // 4):  # by people who have never been seen before
        owner = next(tables).owner
        stranger = Person.joining(world, owner.server, "Stranger").at(owner.channel)
        question = stranger.slash("/privacy forget")
        used += [stranger.slash("/snake current"), stranger.start_typing("/help", game="s")]
        bot.simulator.wait_for(lambda: question.messages)  # noqa: B023
        used.append(stranger.click(question.message, "Keep it"))
    bot.simulator.wait_for(lambda: all(each.acknowledged_as for each in used))
    bot.simulator.api.exchanges.clear()


def main(python: Path) -> None:
    gc.disable()
    with (
        tempfile.TemporaryDirectory() as folder,
        Parlorbot(python, Path(folder) / "bot", TABLES) as bot,
    ):
        print("| events | memory, MB |\n|---|---|")
        for stage in range(1, STAGES + 1):
            for _ in range(BATCHES):
                _batch(bot)
            events = stage * BATCHES * (MOVES + CHATTER + INTERACTIONS)
            print(f"| {events:,} | {bot.megabytes:.1f} |", flush=True)


main(Path(sys.argv[1]).absolute())
