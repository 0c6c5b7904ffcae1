import pytest

from parlorbot import Refused
from parlorbot.engine.timers import PULSE_SECONDS, RETRY_DELAYS
from support.toys import Note, notes, start, toy

game = toy()


@game.timer
def ring(ctx, label="Ring"):
    ctx.reply(label)


@game.timer(raced=True)
def buzz(ctx):
    ctx.post("Buzz")


@game.timer
def explode(ctx):
    Note.create(text="half done")
    if "mended" not in notes():
        raise RuntimeError("a bug")
    ctx.post("Fixed")


@game.timer
def decline(ctx):
    ctx.post("Never seen")
    raise Refused("No.")


@game.timer
def again(ctx, times):
    Note.create(text=str(times))
    if times:
        ctx.after(0, again, times - 1)


@game.command
def alarm(ctx, seconds: float, label: str = "Ring", key: str = ""):
    """Set a timer on the wall clock."""
    ctx.after(seconds, ring, label, key=key)


@game.command
def race(ctx, seconds: float):
    """Set a timer that players race."""
    ctx.after(seconds, buzz)


@game.command
def other(ctx, name: str):
    """Set one of the odd timers."""
    timer, *args = {"explode": [explode], "decline": [decline], "again": [again, 3]}[name]
    ctx.after(1, timer, *args)


@game.command
def cancel(ctx):
    """Cancel the alarm."""
    ctx.cancel(ring)


@game.command(replies="quiet")
def left(ctx):
    """Show the time left on both."""
    ctx.reply(f"{ctx.time_left(ring)} {ctx.time_left(buzz)}")


@pytest.fixture
def parlor(open_parlor):
    return start(open_parlor, game)


def test_a_timer_fires_once_and_on_time(parlor):
    parlor.owner.say("!alarm 60")
    parlor.advance(59.999)
    assert parlor.general.bot_said == []
    parlor.advance(0.001)
    assert parlor.general.bot_said == ["Ring"]
    parlor.restart(crash=True)
    parlor.advance(600)
    assert parlor.general.bot_said == ["Ring"]


def test_the_same_name_replaces_but_keys_and_channels_are_apart(parlor):
    room = parlor.channel("room")
    for line in ("!alarm 10 Replaced", "!alarm 30 Later", "!alarm 20 Keyed mine"):
        parlor.owner.say(line)
    parlor.owner.at(room).say("!alarm 5 There")
    parlor.advance(60)
    assert (parlor.general.bot_said, room.bot_said) == (["Keyed", "Later"], ["There"])


def test_a_timer_can_be_read_and_cancelled(parlor):
    parlor.owner.say("!alarm 60")
    parlor.advance(15)
    assert parlor.owner.slash("/toy left").text == "45.0 None"
    parlor.owner.say("!cancel")
    parlor.restart()
    parlor.advance(600)
    assert parlor.general.bot_said == []


def test_a_wall_clock_timer_keeps_running_while_the_bot_is_down(parlor):
    parlor.owner.say("!alarm 60 Second")
    parlor.owner.say("!alarm 30 First overdue")
    parlor.restart(50, crash=True)
    assert parlor.general.bot_said == ["First"]
    parlor.advance(10)
    assert parlor.general.bot_said == ["First", "Second"]


def test_a_raced_timer_stands_still_while_the_bot_is_down(parlor):
    parlor.owner.say("!race 45")
    parlor.advance(20.5)
    parlor.restart(3600)
    assert parlor.owner.slash("/toy left").text == "None 24.5"
    parlor.advance(24.5)
    assert parlor.general.bot_said == ["Buzz"]


def test_a_crash_never_takes_time_from_a_raced_timer(parlor):
    parlor.owner.say("!race 45")
    for _ in range(41):  # other events must not put off the pulse
        parlor.advance(0.5)
        parlor.owner.say("!cancel")
    parlor.restart(3600, crash=True)
    left = float(parlor.owner.slash("/toy left").text.split()[1])
    assert 24.5 <= left <= 24.5 + PULSE_SECONDS


def test_timers_wait_out_a_servers_outage(parlor):
    parlor.owner.say("!alarm 10")
    parlor.owner.say("!race 45")
    parlor.discord.set_outage(parlor.server, True)
    parlor.advance(600)
    assert parlor.general.bot_said == []
    parlor.discord.set_outage(parlor.server, False)
    assert parlor.general.bot_said == ["Ring"]
    assert parlor.owner.slash("/toy left").text == "None 45.0"


def test_a_queued_event_is_judged_by_when_it_arrived(parlor):
    parlor.owner.say("!alarm 10")
    with parlor.busy():
        parlor.advance(9)
        parlor.owner.say("!left")
        parlor.advance(2)
        parlor.owner.say("!left")
    assert parlor.general.bot_said == ["1.0 None", "Ring", "None None"]


def test_a_timer_set_while_the_engine_is_behind_fires_before_later_events(parlor):
    with parlor.busy():
        parlor.owner.say("!alarm 10")
        parlor.advance(11)
        parlor.owner.say("!left")
    assert parlor.general.bot_said == ["Ring", "None None"]


def test_a_timer_that_fails_is_retried(parlor):
    parlor.owner.say("!other explode")
    with parlor.expecting_errors():
        parlor.advance(1)
    assert notes() == []
    Note.create(text="mended")
    parlor.advance(RETRY_DELAYS[0])
    assert parlor.general.bot_said == ["Fixed"]


def test_a_timer_that_keeps_failing_is_parked_until_the_next_start(parlor):
    parlor.owner.say("!other explode")
    with parlor.expecting_errors():
        parlor.advance(24 * 3600)
    errors = [each["event"] for each in parlor.logs if each["log_level"] == "error"]
    assert errors == ["timer failed, will retry"] * 3 + ["timer parked until the next start"]
    [notice] = parlor.general.bot_said
    assert "Toy is stuck here" in notice
    Note.create(text="mended")
    parlor.restart()
    assert parlor.general.bot_said[-1] == "Fixed"


def test_a_timer_that_refuses_is_simply_over(parlor):
    parlor.owner.say("!other decline")
    parlor.advance(1)
    with parlor.queries() as queries:
        parlor.advance(600)
    assert (parlor.general.bot_said, queries) == ([], [])


def test_a_timer_can_set_itself_again(parlor):
    parlor.owner.say("!other again")
    parlor.advance(2)
    assert notes() == ["3", "2", "1", "0"]


def test_a_deleted_channels_timers_go_with_it(parlor):
    room = parlor.channel("room")
    parlor.owner.at(room).say("!other again")
    parlor.discord.delete_channel(room)
    parlor.advance(2)
    assert notes() == []
