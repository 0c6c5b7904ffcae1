"""Enabling, disabling, claims and the stop handler."""

import pytest

from parlorbot import Permission
from parlorbot_sandbox.discord.people import Person
from support.toys import Note, notes, start, toy, with_tools

game = toy(how_to_start="Try /toy hold.", permissions={Permission.PIN_MESSAGES: "to pin the list"})
other = toy("other")


@game.command
def begin(ctx):
    """Hold the channel, pin a message and set a timer."""
    ctx.claim()
    ctx.post("The list", key="list")
    ctx.pin("list")
    ctx.after(60, ring)


@game.command
def leave(ctx):
    """Let go of the channel."""
    ctx.release()


@game.timer
def ring(ctx):
    Note.create(text="rang")


@game.on_message
def hear(ctx, message):
    Note.create(text=message.text)


@game.on_stop
def stop(ctx):
    Note.create(text=f"stopped in {ctx.channel.id}")
    ctx.unpin("list")
    ctx.reply("Stakes refunded.")
    if "sabotage" in notes():
        raise RuntimeError("a bug")


@pytest.fixture
def parlor(open_parlor):
    return start(open_parlor, game, other)


def command_writes(requests):
    return [each.path for each in requests if each.path.endswith("/commands")]


def test_enabling_says_how_to_start_and_names_missing_permissions(open_parlor):
    parlor = open_parlor(game)
    assert parlor.owner.slash("/games enable", game="TOY").text == "Toy is on! Try /toy hold."
    parlor.discord.revoke_from_bot(parlor.server, "PIN_MESSAGES")
    assert "- Pin Messages to pin the list" in parlor.owner.slash("/games enable", game="toy").text


def test_enabling_from_a_channel_that_the_bot_cannot_see_raises_no_false_alarm(open_parlor):
    parlor = open_parlor(game)
    parlor.discord.deny_bot(parlor.general, "VIEW_CHANNEL")
    assert "lack" not in parlor.owner.slash("/games enable", game="toy").text


def test_only_the_server_that_enabled_a_game_has_its_commands(parlor):
    stranger = Person.owning(parlor.discord, parlor.discord.add_server("Other"))
    assert parlor.owner.commands == with_tools("other", "toy")
    assert stranger.commands == with_tools()
    assert stranger.say("!begin").answers == []


def test_commands_are_written_only_when_they_change(parlor):
    parlor.discord.add_server("Other")
    with parlor.requests() as requests:
        parlor.restart(crash=True)
        parlor.enable("toy")
    assert command_writes(requests) == []
    with parlor.requests() as requests, parlor.stopped():
        parlor.games = [game]
    assert len(command_writes(requests)) == 1
    assert parlor.owner.commands == with_tools("toy")


def test_a_disabled_game_has_no_commands_hears_nothing_fires_nothing_and_keeps_records(parlor):
    [listed] = parlor.owner.say("!begin").answers
    parlor.owner.say("kept")
    answer = parlor.owner.slash("/games disable", game="toy")
    assert answer.text.startswith("Toy is off and has left #general.")
    assert not listed.pinned
    assert parlor.general.bot_said[-1] == "Stakes refunded."
    assert "toy" not in parlor.owner.commands
    assert parlor.owner.say("!begin").answers == []
    parlor.owner.say("unheard")
    parlor.enable("toy")
    parlor.restart()
    parlor.advance(600)
    assert notes() == ["kept", f"stopped in {parlor.general.id}"]


def test_a_slash_command_sent_just_before_disabling_took_effect_is_refused(parlor):
    with parlor.at_once():
        parlor.owner.slash("/games disable", game="toy")
        late = parlor.owner.slash("/toy begin")
    assert late.private
    assert "Toy is switched off" in late.text


def test_a_broken_stop_handler_is_undone_and_cannot_jam_the_switch(parlor):
    parlor.owner.say("!begin")
    parlor.owner.say("sabotage")
    with parlor.expecting_errors():
        answer = parlor.owner.slash("/games disable", game="toy")
    assert "Toy is off" in answer.text
    assert "failed while tidying up" in answer.text
    assert notes() == ["sabotage"]
    assert parlor.owner.slash("/other hold").text == "Held."


def test_a_refused_claim_names_the_holder_and_the_way_out(parlor):
    parlor.owner.slash("/toy hold")
    refusal = parlor.owner.slash("/other hold").text
    assert "Toy is using #general" in refusal
    assert "/games release" in refusal


def test_a_thread_is_a_channel_of_its_own(parlor):
    parlor.owner.slash("/toy hold")
    in_thread = parlor.owner.at(parlor.channel("thread", parent=parlor.general))
    in_thread.say("unheard")
    assert (in_thread.slash("/other hold").text, notes()) == ("Held.", [])


def test_a_game_that_lets_go_keeps_its_timers_and_is_not_stopped(parlor):
    parlor.owner.say("!begin")
    parlor.owner.say("!leave")
    parlor.owner.say("unheard")
    parlor.advance(60)
    assert notes() == ["rang"]


def test_release_stops_the_game_in_that_channel_alone(parlor):
    room = parlor.channel("room")
    parlor.owner.say("!begin")
    parlor.owner.at(room).say("!begin")
    answer = parlor.owner.slash("/games release", channel=room)
    assert answer.text == "Toy has left #room, which is free now."
    assert "free already" in parlor.owner.slash("/games release", channel=room).text
    parlor.advance(60)
    assert notes() == [f"stopped in {room.id}", "rang"]


@pytest.mark.parametrize("while_down", [False, True])
def test_deleting_a_channel_stops_the_games_in_it_and_in_its_threads(parlor, while_down):
    room = parlor.channel("room")
    thread = parlor.channel("thread", parent=room)
    for channel in (room, thread):
        parlor.owner.at(channel).say("!begin")
    with parlor.stopped() if while_down else parlor.at_once():
        parlor.discord.delete_channel(room)
    parlor.advance(600)
    assert notes() == [f"stopped in {room.id}", f"stopped in {thread.id}"]


def test_a_thread_that_is_merely_unlisted_at_the_start_stays_held(parlor):
    thread = parlor.channel("thread", parent=parlor.general)
    parlor.owner.at(thread).slash("/toy hold")
    with parlor.stopped():
        del parlor.server.channels[thread.id]  # as Discord does with an archived one
    parlor.owner.at(thread).say("heard")
    assert notes() == ["heard"]


def test_an_uninstalled_games_channels_and_timers_wait_for_its_return(parlor):
    parlor.owner.say("!begin")
    with parlor.stopped():
        parlor.games = [other]
    parlor.owner.say("unheard")
    parlor.advance(600)
    with parlor.stopped():
        parlor.games = [game, other]
    parlor.owner.say("heard")
    assert notes() == ["rang", "heard"]


def test_an_uninstalled_games_channel_can_be_released(parlor):
    parlor.owner.say("!begin")
    with parlor.stopped():
        parlor.games = [other]
    assert "toy has left #general" in parlor.owner.slash("/games release").text
    assert parlor.owner.slash("/other hold").text == "Held."


def test_the_panel_has_a_toggle_for_each_game(parlor):
    panel = parlor.owner.slash("/games list").message
    outdated = parlor.owner.say("!games").answers[0]
    assert panel.labels == ["Disable Toy", "Disable Other", "Settings"]
    parlor.owner.click(panel, "Disable Other")
    assert panel.labels == ["Disable Toy", "Enable Other", "Settings"]
    assert "Other is off" in panel.text
    assert parlor.owner.click(outdated, "Disable Other").text == "Other is already off."
    assert "Manage Server" in parlor.member("Ann").click(outdated, "Enable Other").text


def test_games_are_suggested_by_what_can_be_done_to_them(parlor):
    parlor.owner.slash("/games disable", game="other")
    assert parlor.owner.start_typing("/games enable", game="").choices == {"Other": "other"}
    assert parlor.owner.start_typing("/games disable", game="").choices == {"Toy": "toy"}


def test_an_unknown_game_gets_the_nearest_or_the_list(parlor):
    assert "Did you mean other?" in parlor.owner.slash("/games enable", game="ohter").text
    assert "I have toy and other." in parlor.owner.slash("/games enable", game="chess").text


@pytest.mark.parametrize(
    "line",
    ["list", "enable toy", "disable toy", "settings toy", "set toy a b", "prefix ?", "release"],
)
def test_every_games_command_needs_manage_server(parlor, line):
    role = parlor.role("Referees")
    parlor.enable("toy", manager_role="Referees")
    assert "Manage Server" in parlor.member("Ann", role).say(f"!games {line}").answer


def test_the_operators_default_games_are_on_in_new_servers_only(open_parlor):
    parlor = open_parlor(game, other, default_games=("toy",))
    assert "toy" in parlor.owner.commands
    parlor.owner.slash("/games disable", game="toy")
    parlor.restart()
    assert "toy" not in parlor.owner.commands


def test_a_server_that_removed_and_added_the_bot_while_it_was_down_gets_its_commands(parlor):
    with parlor.stopped():
        parlor.discord.kick_bot(parlor.server)
        parlor.discord.invite_bot(parlor.server)
    assert "toy" in parlor.owner.commands


def test_using_a_command_left_by_an_earlier_install_clears_it_away(parlor):
    parlor.server.commands.append({"id": "1", "name": "old", "description": "Left over."})
    assert "no longer here" in parlor.owner.slash("/old").text
    assert "old" not in parlor.owner.commands


@pytest.mark.parametrize("ending", ["disable", "delete"])
def test_a_game_that_only_has_a_timer_in_a_channel_is_stopped_there_too(parlor, ending):
    room = parlor.channel("room")
    parlor.owner.at(room).say("!begin")
    parlor.owner.at(room).say("!leave")
    with parlor.requests() as requests:
        if ending == "disable":
            parlor.owner.slash("/games disable", game="toy")
        else:
            parlor.discord.delete_channel(room)
    assert notes() == [f"stopped in {room.id}"]
    assert 404 not in [each.status for each in requests]


def test_a_thread_that_the_bot_is_not_in_cannot_be_claimed(parlor):
    with parlor.stopped():
        thread = parlor.channel("private", parent=parlor.general)
        del parlor.server.channels[thread.id]
    assert "add me to it" in parlor.owner.at(thread).slash("/toy hold").text
