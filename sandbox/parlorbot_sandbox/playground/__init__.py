"""`parlorbot demo` joins the real bot, the simulated Discord and a chat page in the browser."""

import asyncio
import os
import signal
import sys
import tempfile
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from parlorbot.admin import CannotRun, Program
from parlorbot_sandbox.discord.simulator import Simulator
from parlorbot_sandbox.playground.page import make_app
from parlorbot_sandbox.playground.scene import Scene
from parlorbot_sandbox.playground.supervisor import Clock, Supervisor

USUAL_PORT = 8765


def demo(settings: Path | None, port: int | None = None, no_browser: bool = False) -> None:
    print("This is the playground: a simulated Discord on this computer. Nothing in it is kept.")
    print("To go live on Discord, run `parlorbot setup` (in a clone, `python bot.py setup`).\n")
    program, clock = Program(settings, environment={}), Clock()
    program.check_settings()
    with (
        tempfile.TemporaryDirectory(prefix="parlorbot-demo-", ignore_cleanup_errors=True) as folder,
        Simulator(clock, short_limits=False) as simulator,
    ):
        scene = Scene(simulator, program.config.prefix)
        bot = Supervisor(simulator, clock, Path(folder), settings, scene.owner.id)
        asyncio.run(_serve(scene, bot, port, browse=not no_browser))


async def _serve(scene: Scene, bot: Supervisor, port: int | None, browse: bool) -> None:
    runner = web.AppRunner(make_app(scene, bot), access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    if sys.platform == "win32":
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    else:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            loop.add_signal_handler(number, stop.set)
    try:
        address = await _listen(runner, port)
        if not await bot.start():
            raise CannotRun("The playground's bot did not start. Its own message is above.")
        await scene.open_games(scene.servers[0], bot.games)
        print(f"Play at {address}  (Ctrl-C stops it)")
        if browse and _has_screen():
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await stop.wait()
    finally:
        await runner.cleanup()
        await bot.stop()


async def _listen(runner: web.AppRunner, port: int | None) -> str:
    for each in [USUAL_PORT, 0] if port is None else [port]:
        with suppress(OSError, OverflowError):
            await web.TCPSite(runner, "127.0.0.1", each).start()
            return f"http://127.0.0.1:{runner.addresses[0][1]}/"
    raise CannotRun(f"Port {port} can't be used. Choose a free one, or leave out --port.")


def _has_screen() -> bool:
    """Without one, Python would open a text browser over the terminal."""
    on_linux = sys.platform == "linux"
    return not on_linux or bool({"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ))
