"""The playground's bot: the real one, on a scratch database, with a clock that can be moved."""

import asyncio
import json
import os
import sys
import threading
from dataclasses import replace
from pathlib import Path

from parlorbot.api.errors import CannotRun
from parlorbot.assembly import build_engine
from parlorbot.config import load_config
from parlorbot.discord.bot import Bot
from parlorbot.discord.session import serve
from parlorbot.engine.plugins import discover
from parlorbot.logs import configure_logging
from parlorbot_sandbox.playground.supervisor import Clock


def main() -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # a game's print() goes to the terminal, not to the supervisor
    orders, plugins = json.loads(sys.stdin.readline()), discover()
    clock = Clock(orders["ahead"])
    config = replace(
        load_config(orders["settings"] and Path(orders["settings"]), {}),
        database=Path(orders["database"]),
        default_games=tuple(plugins.packages),
        owners=(orders["owner"],),
        requests_per_second=1000,
        shard_count=None,
        shard_ids=(),
    )
    configure_logging("warning", show_errors=True)
    engine = build_engine(config, plugins)

    async def follow_orders(bot: Bot) -> None:
        await bot.wait_until_ready()
        await bot.tick()
        problems = [f"{each.name}: {each.cause}" for each in engine.host.problems]
        games = [
            {"name": each.name, "description": each.description, "opener": each.opener}
            for each in engine.host.games.values()
        ]
        print(json.dumps({"problems": problems, "games": games}), file=replies)
        lines = _lines_of_input()
        while line := await lines.get():
            clock.ahead = json.loads(line)["ahead"]
            print(json.dumps({"due": await bot.tick()}), file=replies)

    asyncio.run(serve(engine, orders["token"], orders["api_url"], follow_orders, clock=clock))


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
