"""An always-on tool with settings of its own is set up as a game is."""

import tomllib
from dataclasses import dataclass

import pytest

from parlorbot import Game, Settings, setting


@dataclass(frozen=True)
class UsherSettings(Settings):
    seats: int = setting(3, "How many seats.")


usher = Game("usher", title="Usher", description="Seats.", settings=UsherSettings, always_on=True)


@usher.on_settings
def log_change(ctx, before):
    ctx.log(f"Seats: {before.seats} to {ctx.settings.seats}")


@pytest.fixture
def parlor(open_parlor):
    return open_parlor(usher)


def test_a_tool_is_offered_changed_and_told(parlor):
    owner, log = parlor.owner, parlor.channel("log")
    offered = owner.start_typing("/games set", game="").choices
    assert offered["Usher"] == "usher"
    assert "Help" not in offered
    owner.say("!games set usher log_channel #log")
    assert "is now 5" in owner.say("!games set usher seats 5").answer
    assert log.bot_said[-1] == "Seats: 3 to 5"
    assert "5 (default: 3)" in owner.slash("/games settings", game="usher").text


def test_a_tool_inherits_only_the_log_channel_and_has_no_switch(parlor):
    owner = parlor.owner
    offered = owner.start_typing("/games set", game="usher", setting="").choices
    assert list(offered) == ["seats", "log_channel"]
    refusal = owner.say("!games set usher allowed_channels #general").answer
    assert "Usher has no setting allowed_channels. Did you mean log_channel?" in refusal
    assert "I don't know a game" in owner.slash("/games disable", game="usher").text


def test_a_tools_settings_travel_in_a_file(parlor):
    parlor.owner.say("!games set usher seats 5")
    [data] = parlor.owner.slash("/games export").message.files.values()
    assert tomllib.loads(data.decode())["games"]["usher"] == {"seats": 5, "log_channel": "none"}
    other = parlor.add_server("Other")
    assert "It changed usher.seats." in other.slash("/games import", file=("s.toml", data)).text
