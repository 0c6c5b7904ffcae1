"""This module runs the real bot on a scratch database, with a clock that can be moved."""

import asyncio
import json
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TextIO

import structlog
from structlog.typing import EventDict, WrappedLogger

from parlorbot.admin import CannotRun, GameSpec, Program, RunningBot
from parlorbot_sandbox.discord.model import Json
from parlorbot_sandbox.playground.openers import describe_opener
from parlorbot_sandbox.playground.supervisor import GAME_VARIABLES, Clock

_MAX_CAUSE = 400


def main() -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8")
    os.dup2(2, 1)  # a game's print() goes to the terminal, not to the supervisor
    orders = json.loads(sys.stdin.readline())
    environment = {"DISCORD_TOKEN": orders["token"], "DISCORD_API_URL": orders["api_url"]}
    settings = orders["settings"] and Path(orders["settings"])
    given = Program(settings).environment  # of which only the games' own settings are used
    environment |= {name: it for name, it in given.items() if name.startswith(GAME_VARIABLES)}
    program = Program(settings, environment)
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
        site_port=orders["site_port"],
        site_host="127.0.0.1",
        site_url="",
        backup_hours=0,
    )
    clock = Clock(orders["ahead"])

    tell = partial(_tell, replies, threading.Lock())
    for each in program.problems:
        tell(note={"kind": "problem", "text": f"{each.name}: {each.cause}"})

    async def follow_orders(bot: RunningBot) -> None:
        structlog.get_config()["processors"].insert(0, partial(_pass_on, tell))
        try:
            await bot.wait_until_ready()
            await bot.tick()
            running = (each for each in program.games if each.always_on or each.name in bot.games)
            tell(games=[_describe(each) for each in running])
            lines = _lines_of_input()
            while line := await lines.get():
                clock.ahead = json.loads(line)["ahead"]
                tell(due=await bot.tick())
        finally:
            bot.stop()

    program.run(follow_orders, clock=clock, show_errors=True)


def _tell(supervisor: TextIO, lock: threading.Lock, **said: object) -> None:
    # The engine's thread logs too. On Windows, a closed pipe is a plain OSError.
    with lock, suppress(OSError):
        supervisor.write(json.dumps(said) + "\n")


def _pass_on(
    tell: Callable[..., None], _: WrappedLogger, level: str, event: EventDict
) -> EventDict:
    """Show a game's author on the page what the log has for them."""
    game, error = event.get("game", "parlorbot"), event.get("exc_info")
    if "advice" in event:
        tell(note={"kind": "advice", "text": f"{game}: {event['advice']}"})
    elif level == "error" and isinstance(error, BaseException):
        cause = f"{type(error).__name__}: {error}"[:_MAX_CAUSE]
        tell(note={"kind": "problem", "text": f"{game}: {cause} (The terminal has the traceback.)"})
    return event


def _describe(game: GameSpec) -> Json:
    return {
        "name": game.name,
        "description": game.description,
        "always_on": game.always_on,
        "how_to_start": game.how_to_start,
        "opener": describe_opener(game),
        "commands": [each.slash_name for each in game.commands],
        "for_managers": [each.slash_name for each in game.commands if each.managers],
    }


def _lines_of_input() -> asyncio.Queue[str]:
    """Give the supervisor's lines. An empty one is the last: it wants a stop, or is gone."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str]()

    def read() -> None:
        with open(0, encoding="utf-8", closefd=False) as orders:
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
