from dataclasses import dataclass, replace
from typing import Annotated, Literal

import pytest

from parlorbot import Emoji, Permission, Range, Settings, setting
from parlorbot_sandbox.discord.people import Person
from support.toys import start, toy


@dataclass(frozen=True)
class ToySettings(Settings):
    size: Annotated[int, Range(1, 20)] = setting(3, "How big.")
    speed: float = setting(1.5, "How fast.")
    jokes: bool = setting(True, "Whether to joke.")
    mode: Literal["easy", "hard"] = setting("easy", "How hard.")
    mark: Emoji = setting(Emoji("✅"), "The reaction.")
    motto: str = setting("Play on", "Said now and then.")


game = toy(settings=ToySettings)


@game.command
def show(ctx, name: str):
    """Show a setting as the game sees it."""
    ctx.reply(repr(getattr(ctx.settings, name)))


@game.command(managers=True)
def manage(ctx):
    """For managers."""
    ctx.reply("Managed.")


@game.command
def who(ctx):
    """Show what the member is."""
    ctx.reply(f"{ctx.is_manager} {ctx.is_bot_owner} {ctx.member_can(Permission.MANAGE_MESSAGES)}")


@pytest.fixture
def parlor(open_parlor):
    return start(open_parlor, game)


def set_to(parlor, name, value):
    return parlor.owner.slash("/games set", game="toy", setting=name, value=value).text


def value_of(parlor, name):
    return parlor.owner.slash("/toy show", name=name).text


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("size", " 20 ", "20"),
        ("speed", "2.25", "2.25"),
        ("jokes", "No", "False"),
        ("mode", "HARD", "'hard'"),
        ("mark", "❤", "'❤️'"),
        ("mark", ":thumbsup:", "'👍'"),
        ("mark", "👍🏽", "'👍🏽'"),
        ("motto", "a *b*, c", "'a *b*, c'"),
    ],
)
def test_a_setting_reaches_the_game_typed_and_outlives_a_restart(parlor, name, typed, value):
    assert " is now " in set_to(parlor, name, typed)
    assert value_of(parlor, name) == value
    parlor.restart(crash=True)
    assert value_of(parlor, name) == value


@pytest.mark.parametrize(
    ("name", "typed", "expected"),
    [
        ("size", "21", "a whole number from 1 to 20"),
        ("speed", "inf", "a number"),
        ("jokes", "sometimes", "on or off"),
        ("mode", "medium", "easy or hard"),
        ("mark", "snake", "one emoji"),
        ("mark", "👍👍", "one emoji"),
        ("mark", "<:foreign:123>", "this server's own"),
        ("log_channel", "nowhere", "a text channel or thread of this server, or none"),
        ("manager_role", "@everyone", "a role of this server"),
        ("allowed_channels", "general nowhere", "(or all)"),
    ],
)
def test_a_bad_value_says_what_is_allowed_and_changes_nothing(parlor, name, typed, expected):
    before = value_of(parlor, name)
    assert expected in set_to(parlor, name, typed)
    assert value_of(parlor, name) == before


def test_a_mistyped_setting_gets_the_nearest(parlor):
    assert set_to(parlor, "sise", "4") == "Toy has no setting sise. Did you mean size?"
    assert " is now " in set_to(parlor, "Log-Channel", "general")


def test_settings_are_listed_with_help_and_any_changed_default(parlor):
    set_to(parlor, "size", "5")
    shown = parlor.owner.slash("/games settings", game="toy").text
    assert "size: 5 (default: 3)\nHow big." in shown
    assert "manager_role: none" in shown
    assert "allowed_channels: all" in shown


def test_settings_and_their_values_are_suggested(parlor):
    def offered(**typed):
        return list(parlor.owner.start_typing("/games set", **typed).choices)

    assert offered(game="toy", setting="m")[:3] == ["mode", "mark", "motto"]
    assert offered(game="toy", setting="mode", value="") == ["easy", "hard", "default"]
    assert offered(game="toy", setting="log_channel", value="gen") == ["#general"]
    assert offered(game="nonsense", setting="") == []


def test_the_operator_sets_defaults_and_a_server_overrides_them_for_itself(open_parlor):
    parlor = start(open_parlor, game, games={"toy": {"size": "7"}})
    stranger = Person.owning(parlor.discord, parlor.discord.add_server("Other"))
    stranger.slash("/games enable", game="toy")
    set_to(parlor, "size", "9")
    assert (value_of(parlor, "size"), stranger.say("!show size").answer) == ("9", "7")
    assert set_to(parlor, "size", "Default") == "Toy's size is now 7."


def test_a_stored_value_that_the_game_no_longer_takes_falls_back_with_a_warning(parlor):
    @dataclass(frozen=True)
    class Stricter(Settings):
        size: Annotated[int, Range(1, 5)] = setting(3, "How big.")

    set_to(parlor, "size", "20")
    with parlor.stopped():
        parlor.games = [toy(settings=Stricter)]
    assert "size: 3\n" in parlor.owner.slash("/games settings", game="toy").text
    assert any(each.get("setting") == "size" for each in parlor.logs)


def test_a_manager_has_administrator_manage_server_or_the_role(parlor):
    referee = parlor.role("Referees")
    set_to(parlor, "manager_role", "referees")
    for role in (referee, parlor.role("A", "ADMINISTRATOR"), parlor.role("B", "MANAGE_GUILD")):
        assert parlor.member("Ann", role).slash("/toy manage").text == "Managed."
    moderator = parlor.member("Mo", parlor.role("Mods", "MANAGE_MESSAGES"))
    assert moderator.say("!manage").answer == (
        "To do that, you need the Manage Server permission or the @Referees role."
    )
    assert moderator.say("!who").answer == "False False True"


def test_the_bots_owner_is_known_but_manages_nothing(parlor):
    ann = parlor.member("Ann")
    with parlor.stopped():
        parlor.config = replace(parlor.config, owners=(ann.id,))
    assert ann.say("!who").answer == "False True False"


def test_allowed_channels_confine_a_game_but_not_its_managers(parlor):
    room, hall = parlor.channel("room"), parlor.channel("hall")
    assert "#room, #hall" in set_to(parlor, "allowed_channels", f"room, {hall.mention}")
    assert (
        parlor.owner.slash("/toy hold").text == "In this server, Toy is played in #room or #hall."
    )
    assert parlor.owner.slash("/toy manage").text == "Managed."
    assert parlor.owner.at(parlor.channel("thread", parent=room)).slash("/toy hold").text == "Held."
    set_to(parlor, "allowed_channels", "all")
    assert parlor.owner.slash("/toy hold").text == "Held."


def test_allowed_channels_cannot_shut_out_a_game_in_progress(parlor):
    parlor.channel("room")
    parlor.owner.slash("/toy hold")
    assert "Toy is being played in #general" in set_to(parlor, "allowed_channels", "room")
    assert value_of(parlor, "allowed_channels") == "()"


def test_the_prefix_can_change_and_change_back(parlor):
    assert "Try P?help" in parlor.owner.slash("/games prefix", prefix="P?").text
    parlor.restart()
    assert (parlor.owner.say("!manage").answer, parlor.owner.say("p?manage").answer) == (
        "",
        "Managed.",
    )
    assert "start with P?" in parlor.owner.slash("/games prefix").text
    parlor.owner.say("p?games prefix default")
    assert parlor.owner.say("!manage").answer == "Managed."


@pytest.mark.parametrize("prefix", ["a", "bot", "! !", "/", "<@", "`", "!!!!!!", "\u200b"])
def test_a_prefix_that_would_swallow_words_or_not_work_is_refused(parlor, prefix):
    assert (
        "A prefix is 1 to 5 characters" in parlor.owner.slash("/games prefix", prefix=prefix).text
    )
    assert parlor.owner.say("!manage").answer == "Managed."


def test_a_log_channel_that_the_bot_cannot_write_in_is_pointed_out(parlor):
    parlor.discord.deny_bot(parlor.channel("log"), "SEND_MESSAGES")
    assert "I can't write there until I'm given Send Messages" in set_to(
        parlor, "log_channel", "log"
    )
