"""This module is what a plugin's program commands and services are given."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import peewee
import structlog

from parlorbot import app
from parlorbot.admin.database import DatabaseTools
from parlorbot.admin.running_bot import RunningBot
from parlorbot.api import CannotRun
from parlorbot.config import load_config, read_disabled_plugins, read_postgres_url
from parlorbot.discord.bot import Bot
from parlorbot.discord.disnake_internals import use_api
from parlorbot.discord.login import Account, look_up
from parlorbot.engine.clock import Clock
from parlorbot.engine.config import Config
from parlorbot.engine.secrets import Secrets
from parlorbot.engine.spec import GameSpec
from parlorbot.environment import (
    DEFAULT_FILE,
    load_environment,
    misplaced_tokens,
    read_api_url,
    read_token,
    unread_files,
)
from parlorbot.logs import configure_logging
from parlorbot.plugins import Plugins, Problem, discover
from parlorbot.risks import database_risks
from parlorbot.storage import migrating


class Program:
    """A program command gets this. Whatever reads a file or asks Discord may raise `CannotRun`."""

    def __init__(
        self,
        settings: Path | None = None,
        environment: Mapping[str, str] | None = None,
        plugins: Plugins | None = None,
    ) -> None:
        self.settings = settings
        """This is the `--settings` that was given, if any."""
        self.settings_file = settings or DEFAULT_FILE
        """This is the settings file, which may not exist."""
        self._environment = environment
        self._plugins = plugins or discover(disabled=read_disabled_plugins(settings, {}))
        self.games = self._plugins.specs()
        """These are the loaded games, as `GameSpec`s, with the tools that are always on."""
        self.packages = self._plugins.packages
        """This says which package each plugin and game comes from, by name."""

    @property
    def problems(self) -> Sequence[Problem]:
        """These say, each with a `name` and a `cause`, what could not be loaded."""
        return self._plugins.problems

    @cached_property
    def environment(self) -> Mapping[str, str]:
        """These are the process's variables, over those in `.env`, unless others were given."""
        given = self._environment
        return load_environment(self.settings, os.environ) if given is None else given

    @cached_property
    def config(self) -> Config:
        """These are the operator's settings."""
        return load_config(self.settings, self.environment, self.games)

    def check_settings(self) -> None:
        """Check what the settings say of plugins and games."""
        app.check_settings(self.config, self._plugins)

    def check_files(self) -> list[Problem]:
        """Ask the games what is wrong with the operator's files."""
        return list(app.check_files(self.config, self.games))

    def check_risks(self) -> list[Problem]:
        """List what is likely a mistake or a danger, though it doesn't stop the bot."""
        files = [Problem("settings", each) for each in unread_files(self.settings)]
        return files + [Problem("database", each) for each in database_risks(self.config)]

    def check_migrations(self, game: GameSpec) -> str | None:
        """Say why the game would not get its tables in a new database, if it wouldn't."""
        with closing(peewee.SqliteDatabase(":memory:")) as scratch:
            return migrating.prepare(scratch, game.schema, quietly=True)

    def look_up_bot(self, token: str | None = None) -> Account:
        """Ask Discord for the bot's `application_id`, `name`, `token` and any `problem`.

        `problems` has that by subject: "intent", "endpoint" or "code grant".
        """
        token = self._token() if token is None else read_token({"DISCORD_TOKEN": token})
        given = self._environment  # a token that is given may be about to mend a faulty .env
        lenient = (
            load_environment(self.settings, os.environ, strict=False) if given is None else given
        )
        use_api(read_api_url(lenient))
        needs_intent = True
        with suppress(CannotRun):  # a mistake in the settings must not hide one in the token
            needs_intent = self.config.message_content
        return asyncio.run(look_up(token, needs_intent))

    def database(self, url: str | None = None) -> DatabaseTools:
        """Get at the bot's database, or at the one with that PostgreSQL URL."""
        location = self.config.database if url is None else read_postgres_url(url)
        return DatabaseTools(location, [game.schema for game in self.games])

    def run(
        self,
        *services: Callable[[RunningBot], Awaitable[None]],
        clock: Callable[[], float] | None = None,
        show_errors: bool = False,
    ) -> None:
        """Run the bot with more services. `show_errors` logs advice, and may quote players."""
        config, environment = replace(self.config, advises=show_errors), self.environment
        token = self._token()
        use_api(read_api_url(environment))
        configure_logging(config.log_level, token, show_errors, Secrets(config, self.games))
        for risk in self.check_risks():
            structlog.get_logger().warning(f"check the {risk.name}", cause=risk.cause)
        every = [partial(_serve, each) for each in (*self._plugins.services, *services)]
        app.run(config, self._plugins, token, every, Clock(clock, clock) if clock else Clock())

    def _token(self) -> str:
        if self._environment is None and not self.environment.get("DISCORD_TOKEN"):
            for cause in misplaced_tokens(self.settings, os.environ):
                raise CannotRun(f"{cause} Or run `parlorbot setup`.")
        return read_token(self.environment)


async def _serve(service: Callable[[RunningBot], Awaitable[None]], bot: Bot) -> None:
    structlog.contextvars.bind_contextvars(service=getattr(service, "__name__", ""))  # in this task
    await service(RunningBot(bot))
