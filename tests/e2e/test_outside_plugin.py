"""A package from outside the project extends the real program."""

import socket

import pytest

from parlorbot_sandbox.discord.people import Person
from support.program import free_port, snake_server
from support.toys import with_tools

PACK = """
import asyncio
from pathlib import Path

from parlorbot import Game, hookimpl
from parlorbot.admin import CannotRun

def make(name, answer):
    game = Game(name, title=name.title(), description="A game of chance.")

    @game.command(default=True)
    def go(ctx):
        "Try your luck."
        ctx.logger.info("tried")
        ctx.reply(answer)

    return game

@hookimpl
def register_game():
    return [make("coin", "Heads."), make("die", "Six.")]

def census(program, word):
    if word == "nonsense":
        raise CannotRun("That makes no sense.")
    print(word, *(game.name for game in program.games if not game.always_on), program.config.prefix)

@hookimpl
def register_cli(cli):
    cli.add_command("census", census, "list 100% of the games").add_argument("word")

async def finish_at_once(bot):
    pass

async def fail(bot):
    1 / 0

async def count_servers(bot):
    await bot.wait_until_ready()
    try:
        Path("servers").write_text(str(bot.vitals.servers))
        await asyncio.Event().wait()
    finally:
        Path("tidied").touch()

@hookimpl
def register_services():
    return [finish_at_once, fail, count_servers]
"""


def test_one_package_adds_two_games_a_command_and_services(program):
    site, world = program.add_game("pack", PACK), program.simulator.world
    status, said = program.command("census", "Games:", **site)
    assert (status, said) == (0, "Games: coin die shibboleth shiritori snake wordbattle !\n")
    assert program.command("census", "nonsense", **site) == (1, "parlorbot: That makes no sense.\n")
    assert "list 100% of the games" in program.command("--help", **site)[1]
    assert "Die, from pack 1.2" in program.command("games", **site)[1]

    owner = Person.owning(world, world.add_server("Home"))
    program.start(PARLORBOT_DEFAULT_GAMES="coin, die", **site)
    program.simulator.wait_for(lambda: "die" in owner.commands)
    assert [program.slash(owner, f"/{it} go").text for it in ("coin", "die")] == ["Heads.", "Six."]
    assert (program.stop(), (program.folder / "servers").read_text()) == (0, "1")
    assert (program.folder / "tidied").exists()
    [error] = [each for each in program.logs if each["level"] == "error"]
    assert (error["event"], error["service"]) == ("service failed", "fail")
    tries = [(each["game"], each["server"]) for each in program.logs if each["event"] == "tried"]
    assert tries == [("coin", owner.server.id), ("die", owner.server.id)]


def test_with_help_and_metrics_switched_off_games_still_play(program):
    port = free_port()
    settings = f'metrics_port = {port}\ndisabled_plugins = ["help", "Metrics"]'
    (program.folder / "settings.toml").write_text(settings)
    owner, ann, _ = snake_server(program)
    assert program.play(ann, "apple")[0] == "🐍"
    assert owner.commands == with_tools("snake", without=["help"])
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
    assert "help, metrics" in program.command("doctor")[1]


def test_switching_a_plugin_off_takes_its_commands_and_games_and_keeps_their_settings(program):
    site = program.add_game("pack", PACK)
    settings = 'disabled_plugins = ["pack", "playground"]\ndefault_games = ["coin"]\n[games.die]'
    (program.folder / "bot.toml").write_text(settings)
    said = program.command("--settings", "bot.toml", "--help", **site)[1]
    assert ("census" in said, "play in a browser" in said, "backup" in said) == (False, False, True)
    status, said = program.command("doctor", "--settings", "bot.toml", **site)
    assert (status, "Coin" in said) == (0, False)
    status, said = program.command("--settings", "bot.toml", DISCORD_TOKEN="", **site)
    assert (status, "There is no Discord token" in said) == (1, True)
