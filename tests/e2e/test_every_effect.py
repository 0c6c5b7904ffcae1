"""A stranger's game, found by its entry point, that uses every kind of request."""

import pytest

from parlorbot_sandbox.discord.people import Person
from support import openapi
from support.program import running

GAME = '''
import time
from typing import Annotated, Literal
from parlorbot import *

game = Game("kit", title="Kit", description="A bit of everything.")

@game.command
def go(ctx, file: Attachment, role: Role, who: Member, size: Annotated[float, Range(0, 1)] = 0,
       mode: Literal["a", "b"] = "a"):
    """Do everything."""
    chart = Embed("Title", "Text", fields=[("A", "1")], footer="Foot", colour=1,
                  image=File("chart.png", file.data))
    ctx.reply("Board", chart, Button("Slow", slow), Menu("Pick", pick, options=["a"]), key="board")
    ctx.pin("board")
    ctx.unpin("board")
    ctx.post("Draft", File("a.txt", b"a"), key="draft", ping=[who])
    ctx.edit("draft", "Edited", File("b.txt", b"b"))
    ctx.delete("draft")
    ctx.give_role(who, role)
    ctx.take_role(who, role)
    ctx.dm(who, "Secret")
    ctx.after(0.2, ring)

@game.command
def nap(ctx):
    """Be too slow for Discord."""
    time.sleep(3.2)
    ctx.reply_privately("Rested")

@game.timer
def ring(ctx):
    ctx.post("Ring")

@game.button
def slow(ctx):
    ctx.update("Updated")

@game.button
def pick(ctx, picks):
    ctx.reply(picks[0])

@hookimpl
def register_game():
    return game
'''


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    with running(tmp_path_factory.mktemp("bot")) as program:
        play(program, program.simulator)
    return program


def play(program, simulator):
    metadata = program.folder / "kit-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: kit\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[parlorbot]\nkit = kit\nbroken = not_there\n")
    (program.folder / "kit.py").write_text(GAME)
    world = simulator.world
    server = world.add_server("Home")
    owner, role = Person.owning(world, server), world.add_role(server, "Playing")
    program.start(PYTHONPATH=str(program.folder), PARLORBOT_DEFAULT_GAMES="kit")
    simulator.wait_for(lambda: "kit" in owner.commands)

    board = program.slash(owner, "/kit go", file=("in.png", b"png"), role=role, who=owner).message
    assert board.files == {"chart.png": b"png"}
    simulator.wait_for(lambda: "Ring" in server.general.bot_said and owner.dms)
    picked = owner.click(board, "Pick", "a")
    typing = owner.start_typing("/games disable", game="k")
    owner.click(board, "Slow")
    simulator.wait_for(lambda: picked.text == "a" and typing.choices and board.text == "Updated")
    nap = owner.slash("/kit nap")
    simulator.wait_for(lambda: nap.text == "Rested")
    assert (nap.acknowledged_as, nap.private) == (5, True)
    assert program.stop() == 0


def test_all_of_it_works_while_a_broken_plugin_is_named(played):
    assert [each for each in played.simulator.api.exchanges if each.status >= 300] == []
    [error] = [line for line in played.logs if line["level"] != "info"]
    assert (error["event"], error["game"]) == ("game not loaded", "broken")


def test_all_of_it_is_valid_under_discords_description(played):
    assert openapi.violations(played.simulator.api.exchanges) == []
