"""This module runs the real bot on a scratch database, with a clock that can be moved."""

import asyncio
import json
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TextIO
from weakref import WeakSet

import structlog
from structlog.typing import EventDict, WrappedLogger

from parlorbot.admin import CannotRun, GameSpec, Program, RunningBot
from parlorbot_sandbox.discord.model import Json
from parlorbot_sandbox.playground.openers import describe_opener
from parlorbot_sandbox.playground.supervisor import Clock

_MAX_CAUSE = 400
_WORK_SECONDS = 30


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
            lines, waited_for = _lines_of_input(), WeakSet[threading.Thread]()
            while line := await lines.get():
                clock.ahead = json.loads(line)["ahead"]
                tell(due=await _catch_up(bot, waited_for))
        finally:
            bot.stop()

    program.run(follow_orders, clock=clock, show_errors=True)


async def _catch_up(bot: RunningBot, waited_for: WeakSet[threading.Thread]) -> float | None:
    """Do what is due, and say when more will be. Slow work gets real time, and gets it once.

    If the clock moved on while a thread was working, that work would always time out.
    """
    deadline, idle_ticks = time.monotonic() + _WORK_SECONDS, 0
    while idle_ticks < 2:  # work that ended during one tick hands over its result in the next
        due = await bot.tick()
        working = {it for it in threading.enumerate() if it.name == "slow work"} - {*waited_for}
        waited_for |= working
        idle_ticks = 0 if working and time.monotonic() < deadline else idle_ticks + 1
        for each in working:
            await asyncio.to_thread(each.join, deadline - time.monotonic())
    return due


def _tell(supervisor: TextIO, lock: threading.Lock, **said: object) -> None:
    with lock, suppress(BrokenPipeError):  # the engine's thread logs too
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
