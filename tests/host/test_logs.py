import json
import logging
from dataclasses import dataclass

import pytest
import structlog

from parlorbot import Settings, setting
from parlorbot.engine.config import Config
from parlorbot.engine.secrets import Secrets
from parlorbot.game import load_game
from parlorbot.logs import configure_logging, safe_traceback
from support.toys import toy


@pytest.fixture
def logged(capsys, monkeypatch):
    """Gives the lines logged so far, and puts logging back as it was afterwards."""
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)
    yield lambda: [json.loads(line) for line in capsys.readouterr().err.splitlines()]
    structlog.reset_defaults()


def caught(action):
    with pytest.raises(Exception) as raised:  # noqa: PT011
        action()
    return raised.value


def test_lines_are_json_with_their_context_and_never_the_token(logged):
    configure_logging("info", "s3cret")
    with structlog.contextvars.bound_contextvars(game="snake"):
        structlog.get_logger().info("hello", detail="the token is s3cret")
    structlog.get_logger().debug("too quiet")
    logging.getLogger("disnake").warning("sent %s", "s3cret")
    ours, theirs = logged()
    assert (ours["game"], ours["detail"]) == ("snake", "the token is [token]")
    assert theirs["event"] == "sent [token]"


def test_even_at_debug_the_libraries_do_not_log_requests_or_queries(logged):
    configure_logging("debug", "s3cret")
    logging.getLogger("disnake.http").debug("what a player wrote")
    logging.getLogger("peewee").debug("what a player wrote")
    assert logged() == []


def test_a_traceback_has_the_place_but_not_what_a_player_wrote(logged):
    configure_logging("info", "s3cret")
    word = "".join(["zeb", "ra"])
    structlog.get_logger().error("failed", exc_info=caught(lambda: {}[word]))
    [line] = logged()
    assert "{}[word]" in line["exception"]
    assert "KeyError" in line["exception"]
    assert "zebra" not in json.dumps(line)


def test_an_errors_text_is_kept_where_it_comes_from_the_code():
    def fail():
        raise RuntimeError("no round is open")

    assert safe_traceback(caught(fail)).endswith("RuntimeError: no round is open")
    assert "has no attribute 'word'" in safe_traceback(caught(lambda: None.word))


def test_a_games_secret_is_hidden_wherever_it_stands(logged):
    @dataclass(frozen=True)
    class Service(Settings):
        key: str = setting("", "The service's key.", secret=True)

    config = Config(games={"toy": {"key": "s3cret_key/9"}})
    configure_logging("info", "", True, Secrets(config, [load_game(toy(settings=Service))]))
    error = OSError("http://service/?key=s3cret_key%2F9")
    structlog.get_logger().info("asked", headers={"key": "s3cret_key/9"}, exc_info=error)
    [line] = logged()
    assert line["headers"] == "{'key': '[secret]'}"
    assert line["exception"].endswith("?key=[secret]")
