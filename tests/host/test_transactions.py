"""One event, one transaction."""

import re
import sys
from random import Random

import pytest

from parlorbot import Refused
from parlorbot.storage.model import database
from support.toys import Note, notes, start, toy

game, bystander = toy(), toy("other")


def do_everything(ctx):
    Note.create(text="written")
    ctx.claim()
    ctx.after(10, ring)
    ctx.reply("A reply")
    ctx.post("A post")
    ctx.dm(ctx.member, "A DM")


@game.timer
def ring(ctx):
    ctx.post("Ring!")


@game.command
def succeed(ctx):
    """Do a bit of everything."""
    do_everything(ctx)


@game.command
def crash(ctx, how: str = "raise"):
    """Do a bit of everything, then fail."""
    do_everything(ctx)
    if how == "exit":
        sys.exit(3)
    raise RuntimeError("a bug")


@game.command
def refuse(ctx, privately: bool = False):
    """Do a bit of everything, then think better of it."""
    do_everything(ctx)
    raise Refused("Not *today*.", private=privately)


@game.command
def roll(ctx):
    """Show the time and a random number."""
    ctx.reply(f"{ctx.now} {ctx.random.randrange(1000)}")


@game.on_message
def hear(ctx, message):
    Note.create(text=message.text)


@pytest.fixture
def parlor(open_parlor):
    return start(open_parlor, game, bystander)


def every_row():
    return {
        table: database.execute_sql(f"SELECT * FROM {table}").fetchall()
        for table in database.get_tables()
    }


def test_a_handler_that_returns_has_all_of_it_happen(parlor):
    ann = parlor.member("Ann")
    ann.slash("/toy succeed")
    parlor.advance(10)
    assert parlor.general.bot_said == ["A reply", "A post", "Ring!"]
    assert (ann.dms, notes()) == (["A DM"], ["written"])


@pytest.mark.parametrize("how", ["raise", "exit"])
def test_a_handler_that_raises_leaves_nothing_behind_but_the_apology(parlor, how):
    ann, before = parlor.member("Ann"), every_row()
    with parlor.expecting_errors():
        command = ann.say(f"!crash {how}")
    parlor.advance(60)
    assert every_row() == before
    assert ann.dms == []
    [apology] = parlor.general.bot_said
    assert apology == command.answer
    assert apology.startswith("Sorry, something went wrong")
    assert ann.slash("/other hold").text == "Held."


def test_the_apology_has_the_reference_that_the_log_has(parlor):
    with parlor.expecting_errors():
        apology = parlor.owner.slash("/toy crash")
    [entry] = [each for each in parlor.logs if each["log_level"] == "error"]
    assert apology.private
    assert re.search(rf"\b{entry['reference']}\b", apology.text)
    assert isinstance(entry["exc_info"], RuntimeError)
    assert (entry["game"], entry["server"]) == ("toy", parlor.server.id)
    assert entry["channel"] == parlor.general.id


def test_the_fixture_fails_a_test_whose_handler_raises(parlor):
    with pytest.raises(RuntimeError, match="a bug"):
        parlor.owner.slash("/toy crash")


def test_a_refusal_rolls_back_and_tells_only_the_player(parlor):
    before = every_row()
    refusal = parlor.member("Ann").slash("/toy refuse")
    parlor.advance(60)
    assert (refusal.text, refusal.private) == ("Not *today*.", True)
    assert every_row() == before
    assert parlor.general.bot_said == []


def test_a_typed_command_is_refused_in_the_channel_unless_the_reason_is_private(parlor):
    ann = parlor.member("Ann")
    assert ann.say("!refuse").answer == "Not *today*."
    assert ann.say("!refuse yes").answers == []
    assert ann.dms == ["Not *today*."]


def test_a_commit_that_fails_sends_nothing_and_the_next_event_works(parlor, monkeypatch):
    def full_disk():
        raise OSError("disk full")

    with monkeypatch.context() as patch, parlor.expecting_errors():
        patch.setattr(database.obj, "commit", full_disk)
        assert parlor.owner.slash("/toy succeed").text.startswith("Sorry")
    assert (notes(), parlor.general.bot_said) == ([], [])
    assert parlor.owner.slash("/other hold").text == "Held."


def test_events_run_in_the_order_they_arrived(parlor):
    ann = parlor.member("Ann")
    with parlor.busy():
        ann.slash("/toy hold")
        for number in range(20):
            ann.say(str(number))
    assert notes() == [str(number) for number in range(20)]


def test_a_repeated_message_counts_once(parlor):
    parlor.owner.slash("/toy hold")
    parlor.discord.repeat("MESSAGE_CREATE", parlor.owner.say("once"))
    assert notes() == ["once"]


def test_bots_webhooks_and_system_messages_are_not_heard(parlor):
    parlor.owner.slash("/toy hold")
    robot = parlor.member("Robot")
    robot.member.user.is_bot = True
    robot.say("beep")
    parlor.owner.say("hooked", webhook_id="1")
    parlor.owner.say("a thread's name", type=18)
    parlor.owner.say("a reply", type=19)
    assert notes() == ["a reply"]


def test_time_and_chance_come_from_the_host(parlor):
    parlor.advance(1.5)
    assert parlor.owner.slash("/toy roll").text == f"{parlor.now} {Random(0).randrange(1000)}"
