"""`parlorbot run`."""

import asyncio
import gc
import os
from functools import partial
from pathlib import Path

from parlorbot.assembly import build_engine
from parlorbot.config import PostgresUrl, load_config, load_environment, read_api_url, read_token
from parlorbot.discord.bot import Bot
from parlorbot.discord.session import Companion, serve
from parlorbot.engine.host import check_settings
from parlorbot.engine.plugins import discover
from parlorbot.engine.storage.locks import ShardLock
from parlorbot.logs import configure_logging

_RENEW_SECONDS = 2


def run(settings: Path | None) -> None:
    environment = load_environment(settings, os.environ)
    config = load_config(settings, environment)
    token, api_url = read_token(environment), read_api_url(environment)
    configure_logging(config.log_level, token)
    plugins = discover()
    check_settings(config, plugins)  # before any file is created
    with ShardLock.for_run(config) as lock:
        companions: list[Companion] = []
        if isinstance(config.database, PostgresUrl):
            companions.append(partial(_keep, lock))
        if config.metrics_port:
            from parlorbot.cli.monitor import monitor  # only then is it worth its memory

            companions.append(partial(monitor, config.metrics_port))
        engine = build_engine(config, plugins)
        gc.collect()
        gc.freeze()  # the code stays for good, so the collector need not look at it again
        asyncio.run(serve(engine, token, api_url, *companions))


async def _keep(lock: ShardLock, bot: Bot) -> None:
    """Raises `CannotRun` if another process took the shards while the database was away."""
    while True:
        await asyncio.sleep(_RENEW_SECONDS)
        await asyncio.to_thread(lock.renew)
