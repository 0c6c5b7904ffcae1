"""`parlorbot setup`, `doctor` and `games`."""

import os
import re
import subprocess
import tomllib

import pytest

from parlorbot import Permission
from parlorbot.plugins import discover

GAME = """
from parlorbot import Game, hookimpl
game = Game("{name}", title="Odd", description="A game."{options})
{body}
@hookimpl
def register_game():
    return game
"""
FAULTS = {
    "waits": ("", '@game.command\nasync def go(ctx): "Go."', "make it a plain `def`"),
    "dicts": (
        "",
        '@game.command\ndef go(ctx, x: dict): "Go."',
        "needs one of these type hints: str",
    ),
    "help": ("", "", "belongs to parlorbot itself. Choose another"),
    "twice": (
        "",
        '@game.command\ndef a(ctx): "A."\n@game.command(name="a")\ndef b(ctx): "B."',
        "Rename one",
    ),
    "future": (", api_version=2", "", "Upgrade parlorbot"),
}


def setup(program, *answers, **variables):
    typed = "".join(f"{each}\n" for each in answers)
    return program.command("setup", typed=typed, **{"DISCORD_TOKEN": ""} | variables)


def test_setup_saves_the_token_writes_settings_and_gives_the_invite_link(program):
    world, folder = program.simulator.world, program.folder
    status, said = setup(
        program, "wrong", f" Bot {world.token} ", "abc", "?", "chess", "Snake, shiritori"
    )
    assert status == 0
    for advice in ("Discord refused the token", "A prefix is", 'no installed game "chess"'):
        assert advice in said
    assert world.token not in said
    assert (folder / ".env").read_text() == f"DISCORD_TOKEN={world.token}\n"
    assert (folder / ".env").stat().st_mode & 0o777 == 0o600 or os.name == "nt"
    assert tomllib.loads((folder / "settings.toml").read_text()) == {
        "prefix": "?",
        "default_games": ["snake", "shiritori"],
    }
    asked = Permission(int(re.search(rf"client_id={world.bot.id}&.*permissions=(\d+)", said)[1]))
    to_speak = (
        Permission.VIEW_CHANNEL | Permission.SEND_MESSAGES | Permission.SEND_MESSAGES_IN_THREADS
    )
    assert set(asked) == {
        *to_speak,
        *(each for game in discover().games for each in game.permissions),
    }
    assert program.command("doctor", DISCORD_TOKEN="")[0] == 0


def test_setup_knows_a_ctrl_v_that_pasted_nothing(program):
    status, said = setup(program, "\x16", program.simulator.world.token, "", "")
    assert (status, "Right-click instead" in said, "refused" in said) == (0, True, False)


def test_the_token_is_not_shown_as_it_is_typed(program):
    ours, theirs = pytest.importorskip("pty").openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    environment = program.environment({"DISCORD_TOKEN": ""})
    with subprocess.Popen(
        [program.executable, "setup"],
        cwd=program.folder,
        env=environment,
        start_new_session=True,
        **streams,
    ):
        shown = b""
        for question, answer in [
            (b"hidden): ", "simulated-token"),
            (b"[!]: ", ""),
            (b"[none]: ", ""),
        ]:
            while question not in shown:
                shown += os.read(ours, 1000)
            os.write(ours, f"{answer}\n".encode())
    os.close(ours)
    os.close(theirs)
    assert b"Saved it" in shown
    assert b"simulated-token" not in shown


def test_setup_overwrites_nothing_unasked_and_keeps_the_rest_when_asked(program):
    token, settings, env = (
        program.simulator.world.token,
        program.folder / "settings.toml",
        program.folder / ".env",
    )
    settings.write_text(mine := "# Mine.\nowners = [1]\n[games.snake]\nmin_length = 4\n")
    env.write_bytes("discord_token=old\r\nOTHER=kept\r\n".encode("utf-16"))
    assert "Left settings.toml as it is" in setup(program, token, "")[1]
    assert (settings.read_text(), env.read_text()) == (mine, f"OTHER=kept\nDISCORD_TOKEN={token}\n")
    assert setup(program, "", "y", "", "all")[0] == 0
    written = tomllib.loads(settings.read_text())
    assert (written["owners"], written["games"]) == ([1], {"snake": {"min_length": 4}})
    assert "wordbattle" in written["default_games"]
    assert (program.folder / "settings.toml.old").read_text() == mine


@pytest.mark.parametrize("answers", [(), ("a", "b", "c")])
def test_setup_without_a_good_token_saves_nothing(program, answers):
    assert setup(program, *answers)[0] == 1
    assert list(program.folder.iterdir()) == []


def test_setup_says_when_the_intent_is_off(program):
    program.simulator.world.message_content_enabled = False
    status, said = setup(program, program.simulator.world.token, "", "")
    assert (status, "Privileged Gateway Intents" in said, "oauth2" in said) == (1, True, True)


def test_doctor_lists_every_problem_and_creates_nothing(program):
    program.simulator.world.message_content_enabled = False
    extra = program.add_game("broken", "1 / 0")
    (program.folder / "data").touch()
    status, said = program.command("doctor", **extra)
    problems = [line.split()[1] for line in said.splitlines() if line.startswith("PROBLEM")]
    assert (status, problems) == (1, ["broken", "database", "intent"])

    (program.folder / "data").unlink()
    (program.folder / "settings.toml").write_text("prefx = '?'")
    said = program.command("doctor", DISCORD_TOKEN="wrong")[1]
    assert 'Did you mean "prefix"?' in said
    assert "Discord refused the token" in said
    assert not (program.folder / "data").exists()


def test_doctor_works_while_the_bot_runs(program):
    program.start()
    status, said = program.command("doctor")
    assert (status, "data/parlorbot.db is sound" in said, program.simulator.connections) == (
        0,
        True,
        1,
    )


def test_games_lists_versions_and_tells_an_author_what_to_change(program):
    for name, (options, body, _) in FAULTS.items():
        extra = program.add_game(name, GAME.format(name=name, options=options, body=body))
    status, said = program.command("games", **extra)
    lines = {line.split()[0]: line for line in said.splitlines()}
    assert status == 1
    assert re.search(r"Snake, from parlorbot \d", lines["snake"])
    for name, (_, _, advice) in FAULTS.items():
        assert f"not loaded, from {name} 1.2" in lines[name]
        assert advice in lines[name]


def test_with_a_token_the_bare_program_connects(program):
    program.launch("--settings", os.devnull)
    program.simulator.wait_for(lambda: '"ready"' in program.output)
    assert program.stop() == 0
