"""`parlorbot selftest`, as the installed program against the simulator."""

import re
import signal
import sqlite3
from contextlib import closing
from importlib.metadata import version

import pytest

from parlorbot_sandbox.discord.model import Message
from parlorbot_sandbox.discord.rest import Fault
from support.program import ON_WINDOWS, Program, snake_server
from support.selftest import TOPIC, Stage


@pytest.fixture
def stage(program):
    return Stage(program)


def body_has(exchange, text):
    return text in str(exchange.body)


def test_alone_it_passes_within_discords_limits_and_lists_what_needs_a_person(stage):
    stage.api.short_limits = True
    stage.world.set_emojis(stage.server, "tapir")
    status, table = stage.run()
    assert (status, table.that("FAILED"), table.that("not run")) == (0, [], []), table
    assert table.that("skipped")[0] == "ask for a person"
    assert table.that("skipped")[-3:] == ["DM", "thread member", "give and take a role"]
    assert f"parlorbot {version('parlorbot')}, disnake" in table.said
    assert re.search(r"translated for [1-9]", table.details["server commands"])
    assert stage.left() == stage.api.mistakes == []
    assert [each for each in stage.api.exchanges if each.status == 429] == []
    assert [each for each in stage.world.messages.values() if each.pinged] == []
    assert not (stage.program.folder / "data").exists()


def test_a_running_bot_plays_on_and_keeps_its_commands_and_database(stage, tmp_path):
    bot = Program(stage.simulator, tmp_path)
    bot._output = tmp_path / "bot.txt"

    def stored():
        with closing(sqlite3.connect(tmp_path / "data" / "parlorbot.db")) as opened:
            return list(opened.iterdump())

    try:
        _, ann, _ = snake_server(bot)
        stage.simulator.wait_for(lambda: "⟦" in ann.channel.topic and "snake" in stage.ann.commands)
        commands, rows = stage.ann.picker, stored()
        stage.launch("--wait", "60")
        answer, command = stage.take_part()
        status, table = stage.finish()
        assert (status, table.that("skipped")) == (0, ["give and take a role"]), table
        assert ("That worked" in answer.text, "That worked" in command.text) == (True, True)
        assert (stage.ann.picker, stored()) == (commands, rows)
        assert bot.play(ann, "apple")[0] == "🐍"
        assert stage.api.mistakes == []

        stage.link = str(ann.channel.id)
        assert "a game keeps this topic" in stage.run()[1].details["topic"]
    finally:
        bot.kill()


def test_missing_permissions_are_skipped_without_asking(stage):
    optional = "PIN_MESSAGES", "MANAGE_CHANNELS", "MANAGE_THREADS", "MANAGE_ROLES", "EMBED_LINKS"
    stage.world.revoke_from_bot(stage.server, *optional, "ATTACH_FILES", "READ_MESSAGE_HISTORY")
    stage.ann.close_dms()
    status, table = stage.run(*stage.everything)
    assert status == 0, table
    assert table.details["pin and unpin"] == "needs Pin Messages"
    assert "needs Manage Threads, to remove" in table.details["public thread"]
    assert "not read back" in table.details["post"]
    assert {"topic", "embed", "react", "DM", "give and take a role"} < set(table.that("skipped"))
    assert stage.left() == stage.api.mistakes == []


def test_it_fails_where_the_bot_may_not_write(stage):
    stage.world.deny_bot(stage.channel, "SEND_MESSAGES")
    status, table = stage.run()
    assert (status, table.fixes) == (
        1,
        {"post": "The bot may not write here. Give it Send Messages."},
    )


def test_each_fault_gets_its_code_and_its_fix_and_the_rest_goes_on(stage):
    def faults(it):
        if "/pins/" in it.path:
            return Fault(403, 50013)
        if "/reactions/" in it.path:
            return Fault(429, retry_after=600)
        if body_has(it, "A reply"):
            return Fault(502, done_anyway=True)
        if body_has(it, "A file"):
            return Fault(0, done_anyway=True)
        if body_has(it, "has been edited"):  # what is stored is not what was sent
            it.body["content"] = it.body["content"].replace("has been", "Zebedee")
        if it.path.endswith("/threads") and body_has(it, "public"):
            return Fault(503, done_anyway=True)
        return None

    stage.api.faults, stage.server.requires_two_factor = faults, True
    stage.server.command_creations_left = 0
    status, table = stage.run(*stage.everything)
    expected = {
        "reply": ("502", "discordstatus.com"),
        "edit": ("200", "the message came back wrong"),
        "react": ("429", "again in 600 seconds"),
        "pin and unpin": ("403/50013", "a permission is missing"),
        "upload and download": ("no answer", "POST /channels/{channel_id}/messages: No answer"),
        "topic": ("403/60003", "two-factor"),
        "server commands": ("400/30034", "200 new commands a day"),
        "give and take a role": ("403/60003", "two-factor"),
    }
    assert (status, table.that("FAILED")) == (1, list(expected)), table
    for name, (answer, fix) in expected.items():
        assert (answer in table.details[name], fix in table.fixes[name]) == (True, True), table
    assert stage.left() == []


def test_passing_trouble_is_shown_and_ridden_out(stage):
    troubles = {"/reactions/": Fault(429), "/pins/": Fault(500)}
    stage.api.faults = lambda it: next((troubles.pop(k) for k in troubles if k in it.path), None)
    status, table = stage.run()
    assert status == 0, table
    assert (table.details["react"], table.details["pin and unpin"]) == (
        "429, 204, 200",
        "500, 204, 200",
    )


def test_lost_translations_are_noticed(stage):
    def faults(it):
        if it.method == "GET" and stage.server.commands:
            stage.server.commands[0]["description_localizations"] = {}

    stage.api.faults = faults
    status, table = stage.run()
    assert (status, table.that("FAILED"), stage.left()) == (1, ["server commands"], []), table


def test_it_removes_discords_notices_and_nobody_elses_messages(stage):
    def publish(text, **extra):
        return stage.world.publish(
            Message(stage.world.new_id(), stage.channel, stage.world.bot, text, extra=extra)
        )

    def faults(it):
        if "/pins/" in it.path and it.method == "PUT":
            publish("", type=6, message_reference={"message_id": it.path.rpartition("/")[2]})
            publish("The running bot says this.")
        if it.path.endswith("/threads"):
            publish(it.body["name"], type=18)

    stage.api.faults = faults
    assert stage.run()[0] == 0
    assert stage.left() == ["The running bot says this."]


def test_it_says_what_it_could_not_remove_and_a_later_run_removes_some(stage):
    def faults(it):
        is_restoring = it.body in ({"topic": TOPIC}, []) and it.path != global_commands
        return Fault(403, 50013) if it.method == "DELETE" or is_restoring else None

    global_commands = f"/applications/{stage.world.bot.id}/commands"
    stage.api.faults = faults
    status, table = stage.run(*stage.everything)
    left = table.said.partition("could not be removed")[2]
    assert (status, table.results["clean up"]) == (1, "FAILED")
    for each in (
        "topic",
        "public thread",
        "private thread",
        "slash",
        "role",
        "channel that",
        "DMs",
    ):
        assert each in left, table

    stage.api.faults = lambda _: None
    assert stage.run()[0] == 0
    assert (stage.channel.topic, stage.ann.commands) == (TOPIC, [])


def test_a_second_run_skips_the_topic_that_discord_would_not_let_it_edit(stage):
    stage.run()
    status, table = stage.run()
    assert (status, table.results["topic"], stage.left()) == (0, "skipped", []), table


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_in_the_middle_of_a_change_cleans_up(stage, number):
    def faults(it):
        if body_has(it, "⟦parlorbot selftest⟧" if number == signal.SIGINT else "selftest--0"):
            stage.program.process.send_signal(number)

    stage.api.faults, stage.api.latency = faults, 0.05
    stage.launch()
    status, table = stage.finish()
    assert (status, table.results["clean up"], stage.left()) == (130, "ok", []), table
    assert "DM" in table.that("not run")


@pytest.mark.skipif(ON_WINDOWS, reason="needs POSIX signals")
def test_a_closed_terminal_cleans_up(stage):
    def faults(it):
        if body_has(it, "selftest--0") or (it.method == "DELETE" and stage.ann.commands):
            stage.program.process.send_signal(signal.SIGHUP)

    stage.api.faults, stage.api.latency = faults, 0.05
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup
    stage.launch()
    signal.signal(signal.SIGHUP, before)
    status, table = stage.finish()
    assert (status, table.results["clean up"], stage.left()) == (130, "ok", []), table


def test_a_topic_that_staff_write_meanwhile_is_kept(stage):
    def faults(it):
        if it.method == "GET" and stage.channel.topic.startswith(f"{TOPIC}\n⟦"):
            stage.world.set_topic(stage.channel, stage.channel.topic.replace(TOPIC, "New rules."))

    stage.api.faults = faults
    stage.run()
    assert stage.left() == ["New rules."]


def test_it_goes_on_when_nobody_presses_a_button(stage):
    stage.launch("--wait", "1")
    status, table = stage.finish()
    assert (status, table.details["answer a click"]) == (0, "nobody did this in time"), table
    assert stage.left() == []


def test_a_refused_or_lost_answer_to_a_person_fails(stage):
    def faults(it):
        if "/callback" in it.path and it.body["type"] in (7, 8):
            return Fault(404, 10062, True) if it.body["type"] == 7 else Fault(400, 40060, True)
        return None

    stage.api.faults = faults
    stage.launch("--wait", "60")
    stage.take_part()
    status, table = stage.finish()
    assert (status, list(table.fixes)) == (1, ["update on a click", "autocomplete"]), table
    assert "within 3 seconds" in table.fixes["update on a click"]


def test_a_form_that_is_refused_is_not_blamed_on_the_person(stage):
    def faults(it):
        return Fault(404, 10062, True) if "/callback" in it.path and it.body["type"] == 9 else None

    stage.api.faults = faults
    stage.launch("--wait", "60")
    message = stage.invitation()
    for label in ("1. Answer me", "2. Change this", "3. Open a form"):
        stage.ann.click(message, label)
    stage.ann.start_typing("/selftest--try", word="h")
    stage.ann.slash("/selftest--try", word="hello")
    status, table = stage.finish()
    assert (status, list(table.fixes)) == (1, ["open a form"]), table
    assert table.details["defer and update"] == "the form didn't open"


def test_the_portals_settings_fail_and_the_rest_is_still_tried(stage):
    stage.world.message_content_enabled = False
    stage.world.portal = {
        "bot_require_code_grant": True,
        "interactions_endpoint_url": "https://a.b",
    }
    status, table = stage.run("--wait", "60")
    portal = ["portal: intent", "portal: endpoint", "portal: code grant"]
    assert (status, table.that("FAILED"), table.results["post"]) == (1, portal, "ok"), table


def test_without_the_intent_by_choice(stage):
    stage.world.message_content_enabled = False
    status, table = stage.run(PARLORBOT_MESSAGE_CONTENT="false")
    assert (status, table.results["portal: intent"]) == (0, "skipped"), table


def test_a_wrong_token(stage):
    status, table = stage.run(DISCORD_TOKEN="wrong-s3cret")
    assert (status, "Reset Token" in table.fixes["log in"]) == (1, True)
    assert "s3cret" not in table.said


def test_a_gateway_that_is_down(stage):
    stage.simulator.gateway.is_down = True
    status, table = stage.run()
    assert (status, list(table.fixes)) == (1, ["gateway: connect"]), table
    assert "post" in table.that("not run")


def test_naming_what_is_not_there_changes_nothing(stage):
    world, server, nothing = stage.world, stage.server, 10**17
    world.hide(hidden := world.add_channel(server, "staff"))
    for arguments, advice in [
        ([nothing], "no channel with that id"),
        ([hidden.id], "Give it View Channel"),
        ([world.add_server("Other").id, stage.channel.mention], "not in that server"),
        ([stage.link, "--member", nothing], "no such member"),
        ([stage.link, "--member", stage.ann.mention, "--role", nothing], "no role with that id"),
    ]:
        status, said = stage.program.command("selftest", *arguments)
        assert (status, advice in said) == (1, True), said
    assert {each.method for each in stage.api.exchanges} == {"GET"}


def test_a_plugin_that_has_the_name_keeps_it(program):
    source = """
from parlorbot import hookimpl

@hookimpl
def register_cli(cli):
    cli.add_command("selftest", lambda program: print("Mine."), "test")
"""
    variables = program.add_game("selftest", source)
    assert program.command("selftest", **variables) == (0, "Mine.\n")
    assert program.command("games", **variables)[0] == 0
