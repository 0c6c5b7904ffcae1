"""`parlorbot doctor` and `parlorbot games`. They change nothing, so the bot may be running."""

import asyncio
import os
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from parlorbot.api.errors import CannotRun
from parlorbot.config import (
    DEFAULT_FILE,
    Config,
    Location,
    load_config,
    load_environment,
    read_api_url,
    read_token,
)
from parlorbot.discord.account import NO_INTENT, look_up
from parlorbot.engine.host import check_files, check_settings
from parlorbot.engine.plugins import Plugins, discover
from parlorbot.engine.storage.connection import connect, explaining_faults
from parlorbot.engine.storage.migrating import pending
from parlorbot.engine.storage.schema import missing_parts


class Finding(NamedTuple):
    subject: str
    text: str
    fine: bool = True


def games(settings: Path | None) -> int:
    plugins = discover()
    findings = list(_games(plugins))
    for each in findings:
        print(f"{each.subject:<12} {each.text}")
    if not findings:
        print("No games are installed. `parlorbot new NAME` writes one.")
    return int(not all(each.fine for each in findings))


def doctor(settings: Path | None) -> int:
    problems = 0
    for each in _examine(settings):
        print(f"{'ok' if each.fine else 'PROBLEM':<8} {each.subject:<12} {each.text}")
        problems += not each.fine
    print(f"\nProblems to fix: {problems}." if problems else "\nAll is well. Use `parlorbot run`.")
    return int(problems > 0)


def _examine(settings: Path | None) -> Iterator[Finding]:
    plugins, config, environment = discover(), None, None
    try:
        environment = load_environment(settings, os.environ)
        loaded = load_config(settings, environment)
        check_settings(loaded, plugins)
    except CannotRun as problem:
        yield Finding("settings", str(problem), fine=False)
    else:
        config, path = loaded, settings or DEFAULT_FILE
        yield Finding("settings", str(path) if path.exists() else "no file, so the defaults")
    yield from _games(plugins)
    if config:
        yield from _stored(config, plugins)
    if environment is not None:
        yield from _discord(environment, plugins)


def _games(plugins: Plugins) -> Iterator[Finding]:
    causes = {problem.name: problem.cause for problem in plugins.problems}
    for game in plugins.games:
        if cause := missing_parts(game):
            causes[game.name] = cause
        else:
            yield Finding(game.name, f"{game.title}, from {plugins.packages[game.name]}")
    for name, cause in causes.items():
        yield Finding(name, f"not loaded, from {plugins.packages[name]}: {cause}", fine=False)


def _stored(config: Config, plugins: Plugins) -> Iterator[Finding]:
    for each in check_files(config, plugins):
        yield Finding(each.name, each.cause, fine=False)
    try:
        with explaining_faults(config.database):
            yield Finding("database", f"{config.database} {_condition(config.database, plugins)}")
    except CannotRun as problem:
        yield Finding("database", str(problem), fine=False)


def _condition(location: Location, plugins: Plugins) -> str:
    if isinstance(location, Path):
        nearest = next(each for each in (location, *location.resolve().parents) if each.exists())
        if not os.access(nearest, os.W_OK) or nearest.is_dir() == (nearest == location):
            raise OSError(0, f"{nearest} is in the way, or read-only")
        if nearest != location:
            return "will be created at the first start"
    with closing(connect(location)) as opened:
        is_file = isinstance(location, Path)
        if is_file and opened.execute_sql("PRAGMA quick_check").fetchone() != ("ok",):
            raise OSError(0, "it is malformed")
        waiting = pending(opened, location, plugins)
    return f"is sound; the next start applies {', '.join(waiting)}" if waiting else "is sound"


def _discord(environment: Mapping[str, str], plugins: Plugins) -> Iterator[Finding]:
    try:
        account = asyncio.run(look_up(read_token(environment), read_api_url(environment)))
    except CannotRun as problem:
        yield Finding("token", str(problem), fine=False)
        return
    yield Finding("token", f"Discord knows it as {account.name}")
    reads = account.reads_messages
    yield Finding("intent", "Message Content is on" if reads else NO_INTENT, fine=reads)
    yield Finding("invite", account.invite_link(plugins.games))
