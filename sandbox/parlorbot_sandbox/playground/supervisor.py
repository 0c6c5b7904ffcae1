"""This module runs the bot as a process of its own, so that a restart loads edited games."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import time
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path
from typing import Any

from parlorbot_sandbox.discord.model import Json
from parlorbot_sandbox.discord.simulator import Simulator

_STOP_SECONDS = 15
_MAX_NOTES = 20
_MAX_LINE_BYTES = 2**24

GAME_VARIABLES = "PARLORBOT_GAMES__"


class Clock:
    """This clock runs `ahead` of the real one."""

    def __init__(self, ahead: float = 0) -> None:
        self.ahead = ahead

    def __call__(self) -> float:
        return time.time() + self.ahead


class Supervisor:
    """The supervisor tells the bot how far ahead the clock is, and hears when it next acts."""

    def __init__(
        self, simulator: Simulator, clock: Clock, folder: Path, settings: Path | None, owner: int
    ) -> None:
        self.clock = clock
        self.notes: list[Json] = []
        """These are for a game's author. Each has a `text`, and a `kind`: problem or advice."""
        self.games: list[Json] = []
        self.site_port = 0
        self._orders = {
            "api_url": simulator.environment["DISCORD_API_URL"],
            "token": simulator.world.token,
            "database": str(folder / "playground.db"),
            "settings": settings and str(settings),
            "owner": owner,
        }
        self._process: Process | None = None
        self._busy = asyncio.Lock()
        self._answers: asyncio.Queue[Json | None] = asyncio.Queue()
        self._listener: asyncio.Task[None] | None = None

    @property
    def status(self) -> str:
        if self._busy.locked():
            return "busy"
        return "online" if self._process and self._process.returncode is None else "offline"

    async def start(self) -> bool:
        """Start the bot afresh, and say whether it came up."""
        async with self._busy:
            await self.stop()
            self.site_port = _free_port(self.site_port)
            ours = ("DISCORD_", "PARLORBOT_")
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "parlorbot_sandbox.playground.bot"),
                stdin=PIPE,
                stdout=PIPE,
                limit=_MAX_LINE_BYTES,
                env={
                    name: text
                    for name, text in os.environ.items()
                    if name.startswith(GAME_VARIABLES) or not name.startswith(ours)
                },
                # Ctrl-C is for this process, which then stops that one. The flag is for Windows.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            self.notes, self._answers = [], asyncio.Queue()
            self._listener = asyncio.create_task(self._listen(self._process, self._answers))
            latest = {"ahead": self.clock.ahead, "site_port": self.site_port}
            ready = await self._ask(self._orders | latest)
            if not ready:
                self._note({"kind": "problem", "text": "The bot failed. See the terminal."})
            self.games = ready["games"] if ready else []
            return bool(ready)

    async def stop(self) -> None:
        if (process := self._process) and process.stdin:
            process.stdin.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(process.wait(), _STOP_SECONDS)
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        if self._listener:
            self._listener.cancel()

    async def skip(self, seconds: float) -> None:
        """Move the clock from one timer to the next, so that each fires at its own time."""
        async with self._busy:
            goal = self.clock.ahead + seconds
            while True:
                due = (await self._ask({"ahead": self.clock.ahead}) or {}).get("due")
                if self.clock.ahead >= goal:
                    return
                step = goal if due is None else max(due - time.time(), self.clock.ahead)
                self.clock.ahead = min(step + 0.001, goal)

    async def _ask(self, message: dict[str, Any]) -> Any:
        """Give the bot's answer, or None if it is not running."""
        process = self._process
        if process and process.stdin and self._listener and not self._listener.done():
            process.stdin.write(json.dumps(message).encode() + b"\n")
            return await self._answers.get()
        return None

    async def _listen(self, process: Process, answers: asyncio.Queue[Json | None]) -> None:
        assert process.stdout
        try:
            async for line in process.stdout:
                said = json.loads(line)
                self._note(said["note"]) if "note" in said else answers.put_nowait(said)
        finally:
            answers.put_nowait(None)

    def _note(self, note: Json) -> None:
        if note not in self.notes and len(self.notes) < _MAX_NOTES:
            self.notes.append(note)


def _free_port(preferred: int) -> int:
    """Find a port on loopback. The same one keeps the links in old messages working."""
    try:
        probe = socket.create_server(("127.0.0.1", preferred))
    except OSError:
        probe = socket.create_server(("127.0.0.1", 0))
    with probe:
        return int(probe.getsockname()[1])
