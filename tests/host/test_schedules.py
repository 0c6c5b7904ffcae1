"""Schedules follow the server's clock, and a game hears of being enabled or changed."""

from dataclasses import dataclass
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest

from parlorbot import ChannelId, Game, GameError, Refused, Settings, setting
from parlorbot.admin import Admin
from support.toys import Note, notes, start, toy

HOUR, DAY = 3600, 24 * 3600


@dataclass(frozen=True)
class Times(Settings):
    hour: time | None = setting(time(9), "When to ring.")
    channel: ChannelId | None = setting(None, "Where to ring.")


def bell():
    game = toy(settings=Times)

    @game.schedule(daily=lambda settings: settings.hour)
    def ring(ctx, day):
        Note.create(text=f"{day:%d} at {ctx.local_time:%d %H:%M}")
        if ctx.settings.channel:
            ctx.at(ctx.settings.channel).post("Ding!")

    @game.command
    def zone(ctx, name: str):
        """Change the zone."""
        Admin(ctx).set_timezone(ZoneInfo(name))

    return game


@pytest.fixture
def parlor(open_parlor):
    """It is the 15th, at 08:00 UTC."""
    parlor = open_parlor(bell())
    parlor.enable("toy")
    return parlor


def go_to(parlor, *moment):
    with parlor.stopped():
        parlor.advance(datetime(*moment, tzinfo=UTC).timestamp() - parlor.now)
    Note.delete().execute()


def test_it_runs_each_day_where_a_setting_says(parlor):
    bells = parlor.channel("bells")
    parlor.enable("toy", channel=bells)
    parlor.advance(2 * DAY)
    assert notes() == ["15 at 15 09:00", "16 at 16 09:00"]
    assert bells.bot_said == ["Ding!", "Ding!"]


@pytest.mark.parametrize(
    ("month", "day", "hour", "rung"),
    [
        (3, 27, "09:00", ["28 09:00", "29 09:00"]),
        (3, 27, "02:30", ["28 03:30", "29 02:30"]),
        (10, 30, "02:30", ["31 02:30", "01 02:30"]),
    ],
)
def test_daylight_saving_neither_skips_nor_repeats_it(parlor, month, day, hour, rung):
    parlor.owner.say("!zone Europe/Berlin")
    parlor.enable("toy", hour=hour)
    go_to(parlor, 2027, month, day, 12)
    parlor.advance(2 * DAY)
    assert [each.partition(" at ")[2] for each in notes()] == rung


def test_after_downtime_it_runs_once_for_the_latest_day(parlor):
    parlor.restart(4 * DAY, crash=True)
    parlor.advance(2 * HOUR)
    assert notes() == ["18 at 19 08:00", "19 at 19 09:00"]


def test_days_on_which_the_game_was_off_are_not_made_up(parlor):
    parlor.advance(2 * HOUR)
    for off in (0, 3 * DAY):
        parlor.owner.slash("/games disable", game="toy")
        parlor.advance(off)
        parlor.enable("toy")
    parlor.advance(DAY)
    assert notes() == ["15 at 15 09:00", "19 at 19 09:00"]


@pytest.mark.parametrize("change", ["!games set toy hour 9pm", "!zone America/New_York"])
def test_no_change_makes_it_run_twice_in_a_day(parlor, change):
    parlor.advance(2 * HOUR)
    parlor.owner.say(change)
    parlor.advance(DAY + 12 * HOUR)
    assert [each[:2] for each in notes()] == ["15", "16"]


def test_a_new_time_counts_today_if_it_has_yet_to_run_and_none_means_never(parlor):
    parlor.enable("toy", hour="8.05")
    parlor.advance(HOUR)
    parlor.enable("toy", hour="none")
    parlor.advance(3 * DAY)
    assert notes() == ["15 at 15 08:05"]


def test_setting_the_system_clock_back_leaves_it_at_its_hour(parlor):
    parlor.clock_error = -5 * HOUR
    parlor.owner.say("!toy hold")
    parlor.advance(7 * HOUR)
    assert notes() == ["15 at 15 09:00"]


def test_a_schedule_that_an_upgrade_brings_starts_by_itself(open_parlor):
    parlor = open_parlor(toy())
    parlor.enable("toy")
    parlor.games = [newer := toy()]

    @newer.schedule(weekly="Mon 6pm")
    def recap(ctx):
        Note.create(text=f"{ctx.local_time:%A %H}")

    parlor.restart()
    parlor.advance(14 * DAY)
    assert notes() == ["Monday 18"] * 2


@pytest.mark.parametrize("error", [Refused("No."), ZeroDivisionError()])
def test_a_bad_day_doesnt_end_the_schedule(open_parlor, error):
    game = toy()

    @game.schedule(daily="09:00")
    def ring(ctx, day):
        if day.day == 15:
            raise error
        Note.create(text="rung")

    parlor = open_parlor(game)
    parlor.enable(game)
    with parlor.expecting_errors():
        parlor.advance(2 * DAY)
    assert (notes(), parlor.general.bot_said) == (["rung"], [])


def test_posting_with_no_channel_says_what_to_write(open_parlor):
    game = toy()

    @game.on_enable
    def greet(ctx):
        ctx.post("Hello")

    with pytest.raises(GameError, match=r"ctx\.at\(channel\)"):
        open_parlor(game).enable(game)


@pytest.mark.parametrize(
    "when", [{}, {"daily": "25:00"}, {"weekly": "09:00"}, {"weekly": "s 09:00"}], ids=str
)
def test_a_schedule_that_cant_be_read_is_refused_as_the_game_loads(when):
    with pytest.raises(GameError, match="09:00"):
        Game("toy", title="Toy", description="A toy.").schedule(**when)


@pytest.mark.parametrize("by_default", [False, True])
def test_a_game_hears_of_being_enabled_once(open_parlor, by_default):
    game = toy()

    @game.on_enable
    def prepare(ctx):
        Note.create(text=ctx.server.name)

    parlor = open_parlor(game, default_games=("toy",) * by_default)
    assert notes() == ["Parlor"] * by_default
    parlor.enable(game)
    parlor.restart()
    assert notes() == ["Parlor"]


def test_a_game_hears_of_a_setting_that_has_really_changed(open_parlor):
    game = toy(settings=Times)

    @game.on_settings
    def tell(ctx, before):
        for match in ctx.matches:
            match.post(f"From {before.hour:%H} to {ctx.settings.hour:%H}.")

    parlor = open_parlor(game)
    parlor.enable(game)
    parlor.owner.say("!toy hold")
    for hour in (10, 10, "default"):
        parlor.enable(game, hour=hour)
    assert parlor.general.bot_said == ["Held.", "From 09 to 10.", "From 10 to 09."]


@dataclass(frozen=True)
class Timed(Settings):
    at: str = setting("09:00", "When it rings, or never.")


@pytest.mark.parametrize("pause", ["never", "disabled"])
def test_a_schedule_that_is_paused_and_moved_runs_once_that_day(open_parlor, pause):
    game = toy(settings=Timed)

    @game.schedule(daily=lambda it: None if it.at == "never" else it.at)
    def ring(ctx):
        Note.create(text=str(ctx.local_time.date()))

    parlor = start(open_parlor, game)
    parlor.advance(3700)
    if pause == "never":
        parlor.enable(game, at="never")
    else:
        parlor.owner.slash("/games disable", game="toy")
    parlor.enable(game, at="12:00")
    parlor.advance(4 * 3600)
    assert notes() == ["2027-01-15"]
