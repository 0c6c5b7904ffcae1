"""A /say while the database is failing, and just after."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from parlorbot.plugins import discover
from parlorbot.storage import connection


@pytest.fixture
def parlor(open_parlor, monkeypatch, tmp_path):
    monkeypatch.setattr(connection, "LOCK_WAIT_SECONDS", 0)
    parlor = open_parlor(*discover().games, message_content=False, database=tmp_path / "bot.db")
    parlor.enable("snake")
    parlor.owner.slash("/snake add")
    return parlor


@contextmanager
def locked(parlor):
    with closing(sqlite3.connect(parlor.config.database)) as other, parlor.expecting_errors():
        other.execute("BEGIN IMMEDIATE")
        yield


def test_a_move_that_cannot_be_saved_is_apologised_for_and_can_be_sent_again(parlor, say, ann):
    with locked(parlor):
        told = [ann.slash("/say", text="apple") for _ in range(2)]
    assert [(it.private, "couldn't save that" in it.text) for it in told] == [(True, True)] * 2
    assert say(ann, "apple") == "@Ann: apple 🐍"


def test_a_move_that_a_mention_overtook_counts_after_an_outage(parlor, ann, bob, cat, bot):
    listeners, delayed = parlor.discord.listeners, []
    [receive] = listeners
    listeners[:] = [lambda *event: delayed.append(event)]
    move = ann.slash("/say", text="eagle")
    listeners[:] = [receive]
    assert bob.say(f"{bot} apple").reactions == ["🐍"]
    with locked(parlor):
        assert "couldn't save that" in cat.slash("/say", text="egg").text
    for event in delayed:
        receive(*event)
    parlor.advance(1)
    assert move.text == "@Ann: eagle 🐍"
