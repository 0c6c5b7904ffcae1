"""`/games timezone`, and what `/games` says of games with schedules, matches and threads."""

from dataclasses import dataclass
from datetime import time

import pytest

import parlorbot as pb
from parlorbot.builtins.games import zones

HOUR = 3600


def choose(parlor, zone):
    return parlor.owner.slash("/games timezone", zone=zone)


def shown(parlor):
    return parlor.owner.slash("/games timezone").text


def test_it_starts_as_utc_and_says_how_to_change_it(parlor):
    assert shown(parlor).splitlines() == [
        "🕒 This server's time zone is UTC, where it is 08:00 on Friday.",
        "To change it, name a big city: /games timezone New York.",
    ]


@pytest.mark.parametrize(
    ("typed", "name", "clock"),
    [
        ("new york", "America/New_York", "03:00"),
        ("Berlin", "Europe/Berlin", "09:00"),
        ("europe/london", "Europe/London", "08:00"),
        ("America / Los Angeles", "America/Los_Angeles", "00:00"),
        ("São Paulo.", "America/Sao_Paulo", "05:00"),
        ("buenos aires", "America/Argentina/Buenos_Aires", "05:00"),
        ("St. John’s", "America/St_Johns", "04:30"),
        ("INDIA", "Asia/Kolkata", "13:30"),
        ("Kiev", "Europe/Kiev", "10:00"),
        ("US/Eastern", "US/Eastern", "03:00"),
        ("UTC+2", "UTC+2", "10:00"),
        ("GMT-5", "UTC-5", "03:00"),
        ("utc − 05:00", "UTC-5", "03:00"),
        ("+14", "UTC+14", "22:00"),
        ("Etc/GMT+5", "UTC-5", "03:00"),
        ("Etc/GMT-5", "UTC+5", "13:00"),
        ("GMT+0", "UTC", "08:00"),
        ("utc", "UTC", "08:00"),
        ("Default", "UTC", "08:00"),
        ("est → New York, United States · 03:00", "America/New_York", "03:00"),
    ],
)
def test_what_owners_type_is_confirmed_with_the_local_time(parlor, typed, name, clock):
    choose(parlor, "Tokyo")
    answer = choose(parlor, typed).text
    assert f"is now {name}, where it is {clock} on Friday." in answer
    assert ("daylight saving" in answer) == name.startswith(("UTC+", "UTC-"))
    assert f"is {name}, " in shown(parlor)


def test_a_typed_city_needs_no_quotes_and_outlives_a_crash(parlor):
    assert "America/New_York" in parlor.owner.say("!games timezone new york").answer
    parlor.restart(downtime=180 * 24 * HOUR, crash=True)
    assert "America/New_York, where it is 04:00" in shown(parlor)


@pytest.mark.parametrize(
    ("typed", "cities"),
    [
        ("EST", ["New York", "Toronto"]),
        ("edt", ["New York", "Toronto"]),
        ("PST", ["Los Angeles"]),
        ("MST", ["Denver", "Phoenix"]),
        ("CST", ["Chicago", "Shanghai"]),
        ("CET", ["Berlin", "Paris"]),
        ("IST", ["Kolkata", "Dublin", "Jerusalem"]),
        ("BST", ["London", "Dhaka"]),
        ("GMT", ["London", "UTC"]),
        ("Pacific Time", ["Los Angeles"]),
        ("USA", ["New York", "Chicago", "Denver", "Los Angeles"]),
        ("Australia", ["Sydney", "Perth"]),
        ("UTC+5:30", ["Kolkata", "Colombo"]),
        ("San Francisco", ["Los Angeles"]),
        ("Mumbai", ["Kolkata"]),
        ("Berlinn", ["Berlin"]),
        ("new yrok", ["New York"]),
        ("europe/lundon", ["London"]),
        ("angeles", ["Los Angeles"]),
    ],
)
def test_an_unclear_name_changes_nothing_and_offers_cities(parlor, typed, cities):
    offer = choose(parlor, typed).message
    offered = [label.split(" · ")[0].split(",")[0] for label in offer.labels]
    assert offered[0] == cities[0]
    assert set(cities) <= set(offered)
    assert "is UTC, " in shown(parlor)
    parlor.owner.click(offer, offer.labels[0])
    assert f"/{cities[0].replace(' ', '_')}, where it is " in offer.text
    assert offer.labels == []


@pytest.mark.parametrize(
    "typed",
    [
        "qqq",
        "../../etc/passwd",
        "/etc/localtime",
        "localtime",
        "zone.tab",
        "UTC+15",
        "🕒",
        "x" * 999,
    ],
    ids=lambda each: each[:20],
)
def test_anything_else_is_refused_with_what_to_try(parlor, typed):
    assert "I don't know a time zone called" in choose(parlor, typed).text
    assert "is UTC, " in shown(parlor)


def test_every_place_is_found_by_its_key_and_by_its_label():
    places = zones.containing("")
    assert len(places) > 400
    assert [it for it in places if {zones.find(it), zones.find(zones.place(it))} != {it}] == []


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", "UTC"),
        ("new y", "America/New_York"),
        ("ber", "Europe/Berlin"),
        ("europe/lon", "Europe/London"),
        ("germ", "Europe/Berlin"),
        ("est", "America/New_York"),
        ("são", "America/Sao_Paulo"),
        ("gmt-5", "UTC-5"),
        ("sydny", "Australia/Sydney"),
        ("default", "UTC"),
    ],
)
def test_autocomplete_puts_the_likeliest_first_with_its_time(parlor, typed, first):
    label, value = next(
        iter(parlor.owner.start_typing("/games timezone", zone=typed).choices.items())
    )
    assert value == first
    assert f"where it is {label[-5:]}" in choose(parlor, value).text


def test_only_managers_may_change_it_even_by_the_buttons(parlor):
    ann, offer = parlor.member("Ann"), parlor.owner.say("!games timezone CET").answers[0]
    assert "Manage Server" in ann.say("!games timezone Berlin").answer
    assert "Manage Server" in ann.click(offer, offer.labels[0]).text
    assert "is UTC, " in shown(parlor)


@dataclass(frozen=True)
class BellSettings(pb.Settings):
    channel: pb.ChannelId | None = pb.setting(None, "Where it rings.")
    at: time = pb.setting(time(12), "When it rings.")


@pytest.fixture
def bell(open_parlor):
    game = pb.Game("bell", title="Bell", description="It rings.", settings=BellSettings)

    @game.schedule(daily=lambda settings: settings.at)
    def ring(ctx):
        ctx.at(ctx.settings.channel).post(f"Dong! {ctx.local_time:%H:%M}")

    return open_parlor(game)


def test_a_schedule_follows_the_zone_and_owners_are_told_so(bell):
    assert "It goes by UTC time" in bell.owner.slash("/games enable", game="bell").text
    bell.enable("bell", channel=bell.general)
    choose(bell, "Berlin")
    answer = bell.owner.slash("/games set", game="bell", setting="at", value="10am").text
    assert "That is by Europe/Berlin time." in answer
    bell.advance(HOUR)
    assert bell.general.bot_said == ["Dong! 10:00"]


def test_a_games_own_channel_setting_is_checked_when_set_and_by_the_doctor(bell):
    bell.enable("bell")
    bell.discord.deny_bot(news := bell.channel("news"), "SEND_MESSAGES")
    answer = bell.owner.slash("/games set", game="bell", setting="channel", value="#news").text
    assert "I can't write there until I'm given Send Messages." in answer
    findings = bell.owner.slash("/games doctor").text.splitlines()[1:]
    assert findings == [f"#{news.name}", "- Bell: give me Send Messages to post there."]


@pytest.fixture
def dens(open_parlor):
    """Duel has shared matches with private threads, and Chat holds a channel."""
    needs = {pb.Permission.CREATE_PRIVATE_THREADS: "to open each den"}
    duel = pb.Game("duel", title="Duel", description="Two play.", permissions=needs)
    chat = pb.Game("chat", title="Chat", description="All talk.")

    @duel.command
    def challenge(ctx):
        """Start a match."""
        ctx.claim(shared=True)
        ctx.thread("den", private=True, members=[ctx.member]).post("Welcome.")
        ctx.reply("It is on.")

    @chat.command
    def hold(ctx):
        """Hold the channel."""
        ctx.claim()
        ctx.reply("Held.")

    return open_parlor(duel, chat)


def test_thread_permissions_are_asked_for_even_where_another_game_holds_the_channel(dens):
    dens.enable("chat")
    dens.owner.slash("/chat hold")
    dens.discord.deny_bot(dens.general, "CREATE_PRIVATE_THREADS", "SEND_MESSAGES_IN_THREADS")
    assert dens.owner.slash("/games enable", game="duel").text.splitlines()[-2:] == [
        "- Create Private Threads to open each den",
        "- Send Messages in Threads to write in its threads",
    ]
    assert dens.owner.slash("/games doctor").text.splitlines()[1:] == [
        "#general",
        "- Duel: give me Create Private Threads to open each den.",
        "- Duel: give me Send Messages in Threads to write in its threads.",
    ]


def test_the_doctor_looks_once_at_a_channel_with_shared_matches(dens):
    dens.enable("duel")
    arena = dens.channel("arena")
    for name in ("Ann", "Bob"):
        dens.member(name).at(arena).slash("/duel challenge")
    assert "All is well" in dens.owner.slash("/games doctor").text
    dens.discord.deny_bot(arena, "CREATE_PRIVATE_THREADS")
    for place in (dens.general, arena.thread("den")):
        assert dens.owner.at(place).slash("/games doctor").text.splitlines()[1:] == [
            "#arena",
            "- Duel: give me Create Private Threads to open each den.",
        ]
    assert (
        "Duel is off and has left #arena." in dens.owner.slash("/games disable", game="duel").text
    )


def test_a_game_that_fails_as_it_is_enabled_is_reported(open_parlor):
    game = pb.Game("dud", title="Dud", description="It fails.")
    game.on_enable(lambda ctx: 1 / 0)
    parlor = open_parlor(game)
    with parlor.expecting_errors():
        answer = parlor.owner.slash("/games enable", game="dud").text
    assert "It failed while setting up. Give whoever runs this bot the reference" in answer
