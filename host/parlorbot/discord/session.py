"""One run against Discord, from logging in to a signal or to something that retrying can't fix."""

import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import aiohttp
import disnake
import structlog

from parlorbot.api.errors import CannotRun
from parlorbot.api.model import database
from parlorbot.discord.bot import Bot
from parlorbot.engine.engine import Engine

_PORTAL = "the Bot page of your application at https://discord.com/developers/applications"
_BAD_TOKEN = (
    f"Discord refused the token. Press Reset Token on {_PORTAL}, "
    "and put the new one in DISCORD_TOKEN."
)
_NO_INTENT = (
    "The Message Content intent is switched off, so the bot can't read words. "
    f"Switch it on under Privileged Gateway Intents on {_PORTAL}, then start again."
)
_CLOSE_CODES = {
    4004: _BAD_TOKEN,
    4010: "Discord refused the shards. Check shard_count and shard_ids, or remove both.",
    4011: "The bot is in too many servers for its shards. Raise shard_count, or remove it.",
}

log = structlog.get_logger()


async def serve(engine: Engine, token: str, api_url: str | None) -> None:
    if api_url:
        disnake.http.Route.BASE = api_url
    with ThreadPoolExecutor(1, "engine") as executor:
        bot = Bot(engine, executor)
        stop = asyncio.Event()
        _set_on_signal(stop)
        connection = asyncio.create_task(_connect(bot, token))
        connection.add_done_callback(lambda _: stop.set())
        try:
            await stop.wait()
            if connection.done():
                connection.result()
            log.info("stopping")
        finally:
            await bot.wind_down()
            await bot.close()
            connection.cancel()
            executor.submit(database.close)


def _set_on_signal(stop: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()

    def ask_to_stop(number: signal.Signals) -> None:
        stop.set()
        signal.signal(number, signal.SIG_DFL)  # a second one ends the process at once

    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels the main task instead
            loop.add_signal_handler(number, ask_to_stop, number)


async def _connect(bot: Bot, token: str) -> None:
    try:
        await bot.start(token)
    except disnake.LoginFailure:
        raise CannotRun(_BAD_TOKEN) from None
    except disnake.PrivilegedIntentsRequired:
        raise CannotRun(_NO_INTENT) from None
    except disnake.ConnectionClosed as closed:
        other = f"Discord closed the connection for good (code {closed.code}). Upgrade parlorbot."
        raise CannotRun(_CLOSE_CODES.get(closed.code, other)) from None
    except disnake.SessionStartLimitReached as reached:
        when = f"{reached.session_start_limit.reset_time:%H:%M} UTC"
        raise CannotRun(f"The bot has used up today's logins. Start it after {when}.") from None
    except (disnake.HTTPException, disnake.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        cause = f"HTTP {error.status}" if isinstance(error, disnake.HTTPException) else error
        raise CannotRun(
            f"Discord can't be reached ({cause}). Check the network, and DISCORD_API_URL if you "
            "set it, then start again."
        ) from None
