"""`parlorbot run`."""

import asyncio
import os
from pathlib import Path

from parlorbot.assembly import build_engine
from parlorbot.config import load_config, load_environment, read_api_url, read_token
from parlorbot.discord.session import serve
from parlorbot.engine.host import check_settings
from parlorbot.engine.plugins import discover
from parlorbot.engine.storage.locks import ShardLock
from parlorbot.logs import configure_logging


def run(settings: Path | None) -> None:
    environment = load_environment(settings, os.environ)
    config = load_config(settings, environment)
    token, api_url = read_token(environment), read_api_url(environment)
    configure_logging(config.log_level, token)
    plugins = discover()
    check_settings(config, plugins)  # before any file is created
    with ShardLock.for_run(config):
        asyncio.run(serve(build_engine(config, plugins), token, api_url))
