"""This module runs the real bot on a scratch database, with a clock that can be moved."""

import asyncio
import json
import os
import sys
import threading
from dataclasses import replace
from pathlib import Path

from parlorbot.admin import CannotRun, Program, RunningBot
from parlorbot_sandbox.playground.supervisor import Clock


def main() -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # a game's print() goes to the terminal, not to the supervisor
    orders = json.loads(sys.stdin.readline())
    environment = {"DISCORD_TOKEN": orders["token"], "DISCORD_API_URL": orders["api_url"]}
    program = Program(orders["settings"] and Path(orders["settings"]), environment)
    program.config = replace(
        program.config,
        database=Path(orders["database"]),
        default_games=tuple(each.name for each in program.games if not each.always_on),
        owners=(orders["owner"],),
        requests_per_second=1000,
        shard_count=None,
        shard_ids=(),
        log_level="warning",
        metrics_port=None,
    )
    clock = Clock(orders["ahead"])

    async def follow_orders(bot: RunningBot) -> None:
        try:
            await bot.wait_until_ready()
            await bot.tick()
            problems = [f"{each.name}: {each.cause}" for each in program.problems]
            games = [
                {"name": each.name, "description": each.description, "opener": each.opener}
                for each in bot.games.values()
            ]
            print(json.dumps({"problems": problems, "games": games}), file=replies)
            lines = _lines_of_input()
            while line := await lines.get():
                clock.ahead = json.loads(line)["ahead"]
                print(json.dumps({"due": await bot.tick()}), file=replies)
        finally:
            bot.stop()

    program.run(follow_orders, clock=clock, show_errors=True)


def _lines_of_input() -> asyncio.Queue[str]:
    """An empty one is the last: the supervisor wants it to stop, or is gone."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str]()

    def read() -> None:
        with open(0, closefd=False) as orders:
            for line in orders:
                loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, "")

    threading.Thread(target=read, daemon=True).start()
    return lines


if __name__ == "__main__":
    try:
        main()
    except CannotRun as problem:
        sys.exit(f"parlorbot: {problem}")
