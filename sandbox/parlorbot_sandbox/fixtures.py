"""These are the pytest fixtures. pytest finds them wherever parlorbot is installed."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
import structlog

from parlorbot import Game
from parlorbot.plugins import discover
from parlorbot.storage.connection import PostgresUrl, connect
from parlorbot_sandbox.checkup import Play, check_conduct, check_loading, check_tables
from parlorbot_sandbox.discord.simulator import Simulator
from parlorbot_sandbox.old_tables import Insert, rewound
from parlorbot_sandbox.parlor import Parlor


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--parlor-postgres",
        metavar="URL",
        help="run parlorbot's fixtures on this PostgreSQL database, in a schema for each test",
    )


@pytest.fixture
def _parlor_database(request: pytest.FixtureRequest) -> Iterator[dict[str, Any]]:
    if not (url := request.config.getoption("--parlor-postgres")):
        yield {}
        return
    schema = f"parlor_{secrets.token_hex(8)}"
    with closing(connect(PostgresUrl(url))) as server:
        server.execute_sql(f"CREATE SCHEMA {schema}")
        yield {
            "database": PostgresUrl(
                f"{url}{'&' if '?' in url else '?'}options=-csearch_path%3D{schema}"
            )
        }
        server.execute_sql(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture
def open_parlor(
    tmp_path: Path, _parlor_database: dict[str, Any]
) -> Iterator[Callable[..., Parlor]]:
    """Start the bot with just these games, none of them enabled yet. A test can do so once.

    `settings` are the operator's, such as `prefix="?"`. A plugin's module may stand in for a game,
    to have its hooks called.
    """
    opened: list[Parlor] = []
    with structlog.testing.capture_logs([structlog.contextvars.merge_contextvars]) as logs:

        def start(*games: Game | ModuleType, **settings: Any) -> Parlor:
            assert not opened, "One process has one database, so a test can open one parlor."
            opened.append(Parlor(games, tmp_path, logs, **_parlor_database | settings))
            return opened[0]

        yield start
        for each in opened:
            each.close()


@pytest.fixture
def parlor(open_parlor: Callable[..., Parlor]) -> Parlor:
    """This is the bot with every installed game, none of them enabled yet."""
    return open_parlor(*discover().games)


@pytest.fixture
def check_game(open_parlor: Callable[..., Parlor]) -> Callable[..., None]:
    """Check a game's migrations, commands, a restart, forgetting and stopping.

    It starts play with the game's `opener`. To go deeper, pass a function: `play(parlor)`.
    Other keywords are the operator's settings, as for `open_parlor`.
    """

    def check(game: Game, play: Play | None = None, **settings: Any) -> None:
        check_loading(game)
        check_tables(game)
        check_conduct(open_parlor(game, **settings), game, play)

    return check


@pytest.fixture
def old_tables() -> Callable[..., AbstractContextManager[Insert]]:
    """In this `with` block the bot is stopped, and a game's tables are as `migration` left them.

    They start empty. It gives a function, `insert(table, **values)`, which adds a row and returns
    its `id`. After the block the bot starts, and so runs the later migrations on those rows.
    """

    def rewind(parlor: Parlor, game: Game, migration: str) -> AbstractContextManager[Insert]:
        return rewound(parlor, game, migration)

    return rewind


@pytest.fixture
def simulator() -> Iterator[Simulator]:
    """This is the simulated Discord on a loopback port, for a bot in another process."""
    with Simulator() as running:
        yield running
