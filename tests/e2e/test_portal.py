"""Settings in Discord's developer portal that would break the bot."""

import pytest

ENDPOINT = {"interactions_endpoint_url": "https://example.com/hook"}


def problems(said):
    return [line for line in said.splitlines() if line.startswith("PROBLEM")]


@pytest.mark.parametrize(
    ("portal", "fix"),
    [
        (ENDPOINT, "Clear it on the General Information page"),
        ({"bot_require_code_grant": True}, "Code Grant is on, so the invite link adds the bot to"),
    ],
)
def test_doctor_names_a_fatal_setting(program, portal, fix):
    program.simulator.world.portal = portal
    status, said = program.command("doctor")
    [problem] = problems(said)
    assert (status, fix in problem) == (1, True)


def test_a_bot_that_runs_without_the_intent_needs_none(program):
    program.simulator.world.message_content_enabled = False
    (program.folder / "settings.toml").write_text("message_content = false")
    status, said = program.command("doctor")
    assert (status, "Message Content is not needed" in said) == (0, True)
    program.start()
    assert program.stop() == 0


def test_a_bot_with_an_endpoint_runs_and_warns(program):
    program.simulator.world.portal = ENDPOINT
    program.start()
    [warning] = [line for line in program.logs if line["level"] == "warning"]
    assert "Interactions Endpoint URL" in warning["detail"]


def test_the_commands_and_the_invite_link_are_for_servers_alone(program):
    assert "&integration_type=0&" in program.command("doctor")[1]
    program.start()
    assert {tuple(it["integration_types"]) for it in program.simulator.world.global_commands} == {
        (0,)
    }


def test_asking_discord_about_the_bot_logs_no_warning(program):
    status, said = program.command("doctor")
    assert (status, "warning" in said) == (0, False), said
