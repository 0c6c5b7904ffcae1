"""A raced clock runs only while players can see what they race for, whatever the system's says."""

import pytest

from parlorbot import kit, md
from parlorbot_sandbox.discord.rest import Fault
from support.toys import start, toy

HOUR = 3600
game = toy()


@game.command
def race(ctx, by_edit: bool = False):
    """Ten seconds."""
    ctx.after(10, bell)
    text = md("Go! It ends {}.", kit.countdown(ctx, 10))
    ctx.edit("card", text) if by_edit else ctx.post(text, key="card")


@game.command
def redraw(ctx):
    """Edit the card."""
    ctx.edit("card", "Go on!")


@game.command
def alarm(ctx):
    """Ten seconds by the wall clock."""
    ctx.after(10, ring)
    ctx.post("Set.")


@game.command
def left(ctx):
    """Show the time left."""
    ctx.reply(f"{ctx.time_left(bell):g}")


@game.timer(raced=True)
def bell(ctx):
    ctx.dm(OWNER[0], "Time.")


@game.timer
def ring(ctx):
    ctx.dm(OWNER[0], "Ring.")


@game.on_resume
def back(ctx):
    ctx.post("Back.")


OWNER = []


@pytest.fixture
def parlor(open_parlor):
    parlor = start(open_parlor, game, held=True, throttle=True)
    OWNER[:] = [parlor.owner.id]
    return parlor


def close(parlor, method, seconds):
    closed = [Fault(429, retry_after=seconds, shared=True)]
    parlor.api.faults = lambda it: closed.pop() if closed and it.method == method else None


def rings_after(parlor, seconds):
    before = len(parlor.owner.dms)
    parlor.advance(seconds - 0.01)
    early = len(parlor.owner.dms)
    parlor.advance(0.01)
    return (early, len(parlor.owner.dms)) == (before, before + 1)


def test_it_starts_on_delivery_and_the_countdown_says_so(parlor):
    close(parlor, "POST", 60)
    parlor.owner.say("!race")
    parlor.advance(60)
    assert parlor.general.bot_said[-1] == f"Go! It ends <t:{round(parlor.now + 10)}:R>."
    assert rings_after(parlor, 10)


def test_a_wall_clock_timer_does_not_wait(parlor):
    close(parlor, "POST", 60)
    parlor.owner.say("!alarm")
    assert rings_after(parlor, 10)


@pytest.mark.parametrize(("closed_for", "rings"), [(4, 14), (1336, 10)])
def test_it_waits_for_an_edit_unless_edits_are_closed_for_long(parlor, closed_for, rings):
    parlor.owner.say("!race")
    close(parlor, "PATCH", closed_for)
    parlor.owner.say("!race yes")
    ends = round(parlor.now + rings)
    assert rings_after(parlor, rings)
    parlor.advance(closed_for)
    assert parlor.general.bot_said[-1] == f"Go! It ends <t:{ends}:R>."


def test_it_waits_for_the_edit_that_has_taken_the_place_of_its_own(parlor):
    parlor.owner.say("!race")
    close(parlor, "PATCH", 8)
    parlor.owner.say("!race yes")
    parlor.advance(1)
    parlor.owner.say("!redraw")
    assert rings_after(parlor, 17)


def test_it_starts_even_if_its_message_is_refused(parlor):
    parlor.discord.deny_bot(parlor.general, "SEND_MESSAGES")
    parlor.owner.say("!race")
    assert rings_after(parlor, 10)


def test_it_waits_for_a_message_that_a_crash_held_up(parlor):
    close(parlor, "POST", 60)
    parlor.owner.say("!race")
    parlor.advance(20)
    parlor.restart(crash=True)
    assert rings_after(parlor, 50)
    assert f"Go! It ends <t:{round(parlor.now)}:R>." in parlor.general.bot_said


def test_a_routine_resume_disturbs_no_game(parlor):
    parlor.owner.say("!race")
    with parlor.disconnected():
        parlor.advance(3)
    assert "Back." not in parlor.general.bot_said
    assert rings_after(parlor, 10)


@pytest.mark.parametrize("error", [-HOUR, HOUR])
def test_setting_the_systems_clock_changes_no_race_and_throttles_nobody(parlor, error):
    parlor.owner.say("!race")
    parlor.advance(4)
    parlor.clock_error = error
    assert parlor.owner.say("!left").answer == "6"
    assert rings_after(parlor, 6)


def test_setting_it_back_delays_no_other_timer_even_through_a_restart(parlor):
    parlor.owner.say("!alarm")
    parlor.advance(4)
    parlor.clock_error = -HOUR
    parlor.owner.say("!toy hold")
    parlor.restart(crash=True)
    assert rings_after(parlor, 6)
