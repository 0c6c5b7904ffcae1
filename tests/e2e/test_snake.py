"""The installed program, through real disnake, against the simulator."""

from itertools import product

import pytest

from parlorbot_sandbox.discord.people import Person
from support import openapi
from support.program import play_snake_through_a_crash, running


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    with running(tmp_path_factory.mktemp("bot")) as program:
        play_snake_through_a_crash(program)
    return program


def test_the_chain_goes_on_after_a_sigkill_in_a_database_made_on_first_start(played):
    assert (played.folder / "data" / "parlorbot.db").is_file()
    assert [line["event"] for line in played.logs if line["level"] == "info"] == [
        "ready",
        "stopping",
    ]


def test_its_requests_are_valid_under_discords_description(played):
    assert openapi.violations(played.simulator.api.exchanges) == []


def test_a_burst_in_many_channels_gets_one_winner_each_and_no_429(program):
    simulator = program.simulator
    world = simulator.world
    server = world.add_server("Busy")
    owner = Person.owning(world, server)
    rooms = [world.add_channel(server, f"room-{number}") for number in range(25)]
    players = [Person.joining(world, server, f"Player {number}") for number in range(4)]
    (program.folder / "settings.toml").write_text(
        'default_games = ["snake"]\n[games.snake]\nupdate_topic = false\ngrace_seconds = 60'
    )
    program.start(PARLORBOT_LOG_LEVEL="debug")
    simulator.wait_for(lambda: "snake" in owner.commands)
    for room in rooms:
        owner.at(room).slash("/snake add")

    moves = [player.at(room).say("xylophone") for player, room in product(players, rooms)]
    simulator.wait_for(lambda: all(move.reactions for move in moves))
    assert [move.reactions for move in moves] == [["🐍"]] * 25 + [["⏱️"]] * 75
    assert {each.status for each in simulator.api.exchanges} <= {200, 204}
    for private in ("xylophone", world.token, "interaction-token"):
        assert private not in program.output
