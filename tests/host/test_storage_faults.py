"""A full disk, and a database that another program has locked."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from parlorbot.storage import connection
from parlorbot.storage.model import database
from support.toys import Note, notes, start, toy

game = toy()
APOLOGY = "Sorry, I couldn't save that. Your game is safe: please try again in a moment."


@game.command
def write(ctx):
    """Store a long note."""
    ctx.claim()
    Note.create(text="x" * 100_000)
    ctx.reply("Written.")


@game.command
def race(ctx):
    """Ten seconds."""
    ctx.after(10, bell)


@game.command
def wait(ctx):
    """One second."""
    ctx.after(1, alarm)


@game.timer(raced=True)
def bell(ctx):
    ctx.post("Time.")


@game.timer
def alarm(ctx):
    write(ctx)


@game.command
def typo(ctx):
    """A mistake in SQL."""
    database.execute_sql("SELECT locked_disk FROM toy_note")


@game.on_resume
def back(ctx):
    ctx.post("Back.")


@contextmanager
def full(parlor):
    database.pragma("max_page_count", database.pragma("page_count"))
    with parlor.expecting_errors():
        yield
    database.pragma("max_page_count", 10**9)


@contextmanager
def locked(parlor):
    with closing(sqlite3.connect(parlor.config.database)) as other, parlor.expecting_errors():
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.fixture
def toys(open_parlor, monkeypatch, tmp_path):
    monkeypatch.setattr(connection, "LOCK_WAIT_SECONDS", 0)
    return start(open_parlor, game, database=tmp_path / "bot.db")


@pytest.mark.parametrize(("fault", "cause"), [(full, "disk is full"), (locked, "is locked")])
def test_it_rolls_back_tells_the_player_and_recovers(toys, fault, cause):
    with fault(toys):
        assert toys.owner.say("!write").answer == APOLOGY
        assert toys.owner.slash("/toy write").text == APOLOGY
    assert cause in toys.logs[-1]["cause"]
    assert (notes(), "is free already" in toys.owner.slash("/games release").text) == ([], True)
    assert toys.owner.say("!write").answer == "Written."


@pytest.mark.parametrize("fault", [full, locked])
def test_a_timer_waits_it_out_and_fires_once(toys, fault):
    toys.owner.say("!wait")
    with fault(toys):
        toys.advance(900)
    assert toys.general.bot_said == []
    toys.advance(5)
    assert (toys.general.bot_said, len(notes())) == (["Written.", "Back."], 1)


def test_a_raced_clock_stands_still_while_nothing_can_be_saved(toys):
    toys.owner.say("!race")
    toys.advance(4)
    with locked(toys):
        toys.advance(60)
    toys.advance(6)
    assert toys.general.bot_said == []
    toys.advance(5)
    assert toys.general.bot_said == ["Time."]


def test_a_games_bad_sql_is_a_bug_with_a_reference_and_no_storage_fault(toys):
    with toys.expecting_errors():
        assert "the reference" in toys.owner.say("!typo").answer


def test_chat_that_was_never_for_the_bot_gets_no_apology(toys):
    with locked(toys):
        with toys.at_once():
            toys.owner.say("!write")
            toys.owner.say("good morning all")
            toys.owner.say("!otherbot hi")
        assert toys.general.bot_said == [APOLOGY]


def test_a_game_hears_once_that_play_has_resumed(toys):
    toys.owner.slash("/toy hold")
    toys.owner.say("!wait")
    with full(toys):
        toys.advance(600)
    toys.advance(5)
    assert toys.general.bot_said == ["Held.", "Written.", "Back."]


def test_a_removal_that_could_not_be_stored_still_starts_the_30_days(toys):
    with locked(toys):
        toys.discord.kick_bot(toys.server)
    toys.advance(30 * 24 * 3600 + 5)
    assert toys.traces_of(toys.server) == []


def test_a_return_that_could_not_be_stored_still_stops_the_30_days(toys):
    toys.discord.kick_bot(toys.server)
    with locked(toys):
        toys.discord.invite_bot(toys.server)
    toys.advance(31 * 24 * 3600)
    assert toys.owner.say("!write").answer == "Written."
