"""Installed outside the checkout, it runs the same. These need a package index."""

import json
import re
import shutil
import sys
import urllib.request

import pytest
from docs.generate import numbered_lines

from support.playground import demo
from support.program import play_snake_through_a_crash, running
from support.wheels import ROOT, build_wheel, copy_project, run

pytestmark = pytest.mark.install


def install_and_play(folder, *requirements):
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "-c", ROOT / "constraints.txt", *requirements)
    with running(folder, folder / "venv/bin/parlorbot") as program:
        play_snake_through_a_crash(program)
    return next(line["games"] for line in program.logs if line["event"] == "ready")


def test_from_the_wheel_with_snakes_own_wheel_on_top(tmp_path):
    bundle = build_wheel(ROOT, tmp_path / "bundle")
    snake = build_wheel(ROOT / "plugins" / "snake", tmp_path / "snake")
    assert install_and_play(tmp_path, bundle).count("snake") == 1
    again = tmp_path / "again"
    again.mkdir()
    assert install_and_play(again, bundle, snake).count("snake") == 1


BY_HAND = """
def test_it(parlor):
    parlor.enable("lowball")
    ann = parlor.member("Ann")
    question = ann.slash("/lowball start").message
    if question.labels == ["Me!"]:
        ann.click(question, "Me!")
        read = []
    else:
        read = [ann.click(question, "Pick a number", "3").text for _ in range(2)]
    parlor.advance(60)
    print("Ann reads:", " / ".join([*read, parlor.general.bot_said[-1].splitlines()[0]]))
"""


def check_that_lowball_loads(folder):
    """`parlorbot games` exits with 1 if any game has a problem."""
    listed = run("bash", "-ec", f"cd '{folder}'; venv/bin/parlorbot games")
    assert "Lowball, from parlorbot-lowball 0.1.0" in listed
    with demo(folder, executable=folder / "venv/bin/parlorbot") as playground:
        local = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with local.open(playground.address + "main.js") as script:
            assert script.status == 200
        with local.open(playground.address + "api/view?person=Ann&channel=lowball") as view:
            assert json.load(view)["notes"] == []


def test_the_tutorial_works_as_written_and_the_example_installs(tmp_path):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", venv)
    wheel = build_wheel(ROOT, tmp_path / "bundle")
    run(venv / "bin/pip", "install", "-c", ROOT / "constraints.txt", wheel)
    page = (ROOT / "docs" / "tutorial.md").read_text()
    (tmp_path / "test_by_hand.py").write_text(BY_HAND)
    written, passes, answers = {}, [], []
    for step in re.split(r"(?m)^## ", page)[1:]:
        for place, text in re.findall(r"(?s)(?:file (\S+) -->\n)?```\w+\n(.*?)```", step):
            if place:  # its lines go where they are in the finished file
                path = tmp_path / place.removeprefix("examples/").partition(":")[0]
                lines = written[path] = written.get(path, {}) | numbered_lines(place)
                path.write_text("".join(f"{lines[number]}\n" for number in sorted(lines)))
            else:
                said = run("bash", "-ec", f"cd '{tmp_path}'; . venv/bin/activate\n{text}")
                passes += re.findall(r"\d+ passed", said)
        check_that_lowball_loads(tmp_path)
        said = run(venv / "bin/pytest", "-qs", tmp_path / "test_by_hand.py")
        answers += re.findall(r"Ann reads: (.*)", said)
    assert passes == ["3 passed", "2 passed"]
    picked, final = "You picked 3. Tell nobody!", "You have picked 3, and that is final."
    assert answers == [
        "@Ann was quickest! Points: 1",
        f"{picked} / {picked} / The lowest number that only one of you picks wins. Quick!",
        f"{picked} / {final} / The lowest number that only one of you picks wins. Quick!",
        *[f"{picked} / {final} / 🏆 @Ann wins!"] * 3,
    ]

    example = shutil.copytree(ROOT / "examples" / "lowball", tmp_path / "example")
    run(venv / "bin/pip", "install", "--force-reinstall", "--no-deps", example)
    assert "2 passed" in run(venv / "bin/pytest", example)
    check_that_lowball_loads(tmp_path)


def test_bot_py_sets_up_a_fresh_clone_and_plays(tmp_path):
    clone = copy_project(tmp_path / "my bots" / "parlorbot")
    with running(tmp_path, [sys.executable, "-S", clone / "bot.py"]) as program:  # -S: no packages
        status, said = program.command(DISCORD_TOKEN="")
        assert (status, "Installing into" in said, "no Discord token" in said) == (1, True, True)
        play_snake_through_a_crash(program)
    assert (clone / "data" / "parlorbot.db").exists()
    as_a_panel = ["install", "--dry-run", "--no-index", "-r", clone / "requirements.txt"]
    assert "Would install" not in run(clone / ".venv/bin/pip", *as_a_panel)


def test_from_a_git_url(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("This copy of the project is not a git clone.")
    assert "snake" in install_and_play(tmp_path, f"git+{ROOT.as_uri()}")
