"""The real program, while Discord's gateway and its API have a bad day."""

import pytest

from parlorbot_sandbox.discord.rest import Fault
from support.program import snake_server


def test_op_7_is_resumed_at_once_and_spends_no_identify(program):
    _, ann, _ = snake_server(program)
    program.simulator.gateway.ask_to_reconnect()
    assert program.play(ann, "apple")[0] == "🐍"
    assert program.simulator.world.identifies_left == 999
    assert [each for each in program.logs if each["level"] != "info"] == []


@pytest.mark.parametrize("code", [4007, 4009])
def test_a_session_that_is_over_is_replaced_and_not_resumed_in_a_loop(program, code):
    _, ann, _ = snake_server(program)
    program.simulator.gateway.drop(code=code)
    assert program.play(ann, "apple")[0] == "🐍"
    assert (program.simulator.connections, program.simulator.world.identifies_left) == (2, 998)


def test_after_an_outage_the_session_is_resumed_and_the_tries_were_logged(program):
    _, ann, _ = snake_server(program)
    gateway = program.simulator.gateway
    gateway.is_down = True
    gateway.drop()
    program.simulator.wait_for(lambda: program.simulator.connections == 4)
    gateway.is_down = False
    assert program.play(ann, "apple")[0] == "🐍"
    tries = [each for each in program.logs if each["level"] != "info"]
    assert [each["next_try_in"] for each in tries] == [1, 2, 4]
    assert program.simulator.world.identifies_left == 999


def test_op_9_never_spends_the_last_identifies(program):
    world, gateway = program.simulator.world, program.simulator.gateway
    world.identifies_left = 22
    snake_server(program)
    gateway.refuses_sessions = True
    gateway.drop(resumable=False)
    program.simulator.wait_for(lambda: any(it.get("next_try_in", 0) > 3600 for it in program.logs))
    assert world.identifies_left == 20
    assert program.stop() == 0


def test_a_ban_is_read_from_cloudflares_page_and_an_unanswered_request_is_repeated(program):
    _, ann, _ = snake_server(program)
    api = program.simulator.api
    program.simulator.wait_for(lambda: ann.channel.topic)
    api.ban(2)
    left = [Fault(0)]
    api.faults = lambda _: left.pop() if left else None
    api.exchanges.clear()
    said = ann.say("!snake top")
    program.simulator.wait_for(lambda: said.answers)
    assert [each.status for each in api.exchanges] == [429, 0, 200]
