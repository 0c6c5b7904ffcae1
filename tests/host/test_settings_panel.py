"""The panel changes every kind of setting without its name being typed."""

from dataclasses import dataclass, make_dataclass
from typing import Annotated, Literal

import pytest

import parlorbot as pb
from support.toys import start, toy


@dataclass(frozen=True)
class ToySettings(pb.Settings):
    size: Annotated[int, pb.Range(1, 20)] = pb.setting(3, "How big.")
    jokes: bool = pb.setting(True, "Whether to joke.")
    mode: Literal["easy", "default", "hard"] = pb.setting("easy", "How hard.")
    limit: int | None = pb.setting(9, "The most.")
    motto: str = pb.setting("Play on", "Said now and then.")
    key: str = pb.setting("", "The operator's.", secret=True)


def showing(game):
    @game.command
    def show(ctx, name: str):
        """Show a setting as the game sees it."""
        ctx.reply(repr(getattr(ctx.settings, name)))

    return game


class Panel:
    def __init__(self, parlor, game="Toy"):
        self.parlor, self.owner = parlor, parlor.owner
        self.message = self.owner.click(self.owner.slash("/games list").message, "Settings").message
        self.tap("Pick a game", game)

    def tap(self, label, *picks):
        return self.owner.click(self.message, label, *picks)

    def options(self, prompt):
        menu = self.message.controls[self.message.labels.index(prompt)]
        return [each["label"] for each in menu["options"]]

    def open(self, name):
        if "Back" in self.message.labels:
            self.tap("Back")
        [label] = [it for it in self.options("Change a setting") if it.startswith(f"{name} ·")]
        self.tap("Change a setting", label)
        return self

    def value(self, name, channel=None):
        return self.owner.at(channel or self.parlor.general).slash("/toy show", name=name).text


@pytest.fixture
def panel(open_parlor):
    return Panel(start(open_parlor, showing(toy(settings=ToySettings))))


def test_a_switch_has_buttons_and_a_choice_has_a_menu(panel):
    assert panel.message.private
    assert not any("operator" in each for each in panel.options("Change a setting"))
    panel.open("jokes").tap("Off")
    assert panel.message.text.endswith("Toy's jokes is now off (default: on).")
    panel.open("mode").tap("Choose", "default")
    assert (panel.value("jokes"), panel.value("mode")) == ("False", "'default'")
    panel.open("mode").tap("Reset to default")
    assert panel.value("mode") == "'easy'"


def test_a_number_has_a_form_that_keeps_a_bad_value_to_be_edited(panel):
    asked = panel.open("size").tap("Change")
    assert "It can be a whole number from 1 to 20." in panel.message.text
    assert asked.form.values == {"size": "3"}
    refused = panel.owner.submit(asked, "70")
    assert "a whole number from 1 to 20" in refused.text
    again = panel.owner.click(refused.message, "Edit and send again")
    assert again.form.values == {"size": "70"}
    panel.owner.submit(again, "7")
    assert "size is now 7" in refused.message.text
    assert "Back" in refused.message.labels
    assert panel.value("size") == "7"


def test_text_stays_text_and_what_may_be_empty_has_a_button(panel):
    panel.owner.submit(panel.open("motto").tap("Change"), "**Meet** in #general")
    assert panel.value("motto") == "'**Meet** in #general'"
    assert "is now **Meet** in #general" in panel.message.text
    panel.open("limit").tap("None")
    assert panel.value("limit") == "None"


def test_channels_and_roles_are_picked_from_menus(panel):
    parlor = panel.parlor
    role, log, hall = parlor.role("Masters"), parlor.channel("log"), parlor.channel("hall")
    panel.open("manager_role").tap("Choose a role", role)
    panel.open("log_channel").tap("Choose a channel", log)
    assert (panel.value("manager_role"), panel.value("log_channel")) == (str(role.id), str(log.id))
    panel.open("allowed_channels").tap("Choose channels", parlor.general, log)
    panel.open("allowed_channels").tap("Add channels", hall)
    panel.open("allowed_channels").tap("Remove channels", "#log")
    assert panel.value("allowed_channels") == str((parlor.general.id, hall.id))
    emptied = panel.open("allowed_channels").tap("Remove channels", "#general", "#hall")
    assert "An empty list means every channel" in emptied.text
    panel.tap("All")
    assert panel.value("allowed_channels") == "()"


def test_the_panel_cannot_shut_out_a_running_game(panel):
    panel.owner.slash("/toy hold")
    refused = panel.open("allowed_channels").tap("Choose channels", panel.parlor.channel("hall"))
    assert refused.text.endswith("/games release channel:#general")
    assert panel.value("allowed_channels") == "()"


def test_one_channel_is_set_up_and_reset_even_across_a_restart(panel):
    room = panel.parlor.channel("room")
    panel.tap("Set up one channel", room)
    assert not any("manager_role" in each for each in panel.options("Change a setting"))
    panel.open("jokes").tap("Off")
    asked = panel.open("size").tap("Change")
    panel.parlor.restart()
    panel.owner.submit(asked, "5")
    assert (panel.value("size"), panel.value("size", room)) == ("3", "5")
    panel.open("size").tap("Reset")
    assert (panel.value("size", room), panel.value("jokes", room)) == ("3", "False")
    panel.tap("Back")
    panel.tap("Reset this channel")
    assert panel.message.text.startswith("#room has no settings of its own now.\nIt had jokes off.")
    assert panel.value("jokes", room) == "True"
    panel.tap("Whole server")
    assert "For the whole server" in panel.message.text


def test_a_servers_change_offers_to_reset_the_channels_that_keep_their_own(panel):
    room = panel.parlor.channel("room")
    panel.open("mode").tap("Set it for one channel", room)
    panel.tap("Choose", "hard")
    panel.open("mode").tap("Whole server")
    panel.tap("Choose", "default")
    assert "#room (hard) keeps its own value." in panel.message.text
    panel.tap("Reset that channel")
    assert panel.value("mode", room) == "'default'"
    assert "Reset that channel" not in panel.message.labels


def test_a_panel_for_a_deleted_channel_changes_nothing(panel):
    room = panel.parlor.channel("room")
    panel.open("jokes").tap("Set it for one channel", room)
    panel.parlor.discord.delete_channel(room)
    assert "Pick another channel" in panel.tap("Off").text
    assert panel.value("jokes") == "True"


def test_a_panel_in_public_obeys_only_owners(panel):
    [panel.message] = panel.owner.say("!games settings toy").answers
    panel.open("jokes")
    assert "Manage Server" in panel.parlor.member("Ann").click(panel.message, "Off").text
    assert panel.value("jokes") == "True"


def test_over_25_games_settings_and_choices_come_in_pages_whatever_their_names(open_parlor):
    words = tuple(f"word{n}" for n in range(30))
    names = [f"a_setting_with_a_name_that_is_far_too_long_for_a_button_{n}" for n in range(30)]
    fields = [(name, Literal[words], pb.setting("word0", "Which.")) for name in names]
    many = make_dataclass("Many", fields, bases=(pb.Settings,), frozen=True)
    big = showing(toy("z" * 20, settings=many))
    parlor = open_parlor(*(toy(f"game{n}") for n in range(26)), big)
    parlor.enable("game0")
    panel = Panel(parlor, "Game0")
    panel.tap("All games")
    panel.tap("Next")
    panel.tap("Pick a game", f"{big.title} (off)")
    panel.tap("Set up one channel", parlor.general)
    panel.tap("Next")
    panel.open(names[-1]).tap("Next")
    panel.tap("Choose", "word29")
    panel.tap("Back")
    assert f"{names[-1]}: word29 (server: word0)" in panel.message.text
    parlor.enable(big)
    assert parlor.owner.slash(f"/{big.name} show", name=names[-1]).text == "'word29'"


@pytest.mark.parametrize("name", ["snake", "shiritori", "shibboleth", "wordbattle"])
def test_each_games_first_screen_fits_a_phone_and_explains_itself_on_request(parlor, name):
    shown = parlor.owner.slash("/games settings", game=name).message
    assert len(shown.text) < 650
    if "Explain" in shown.labels:
        parlor.owner.click(shown, "Explain")
    assert "Where the game logs notable events." in shown.text
