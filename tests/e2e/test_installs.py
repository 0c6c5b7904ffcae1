"""Installed outside the checkout, it runs the same. These need a package index."""

import json
import re
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from support.playground import demo
from support.program import play_snake_through_a_crash, running

pytestmark = pytest.mark.install

ROOT = Path(__file__).parents[2]


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_wheel(project, folder):
    """By way of the sdist, so that this checks both."""
    run(sys.executable, "-m", "build", "--outdir", folder, project)
    [wheel] = folder.glob("*.whl")
    return wheel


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


def test_the_tutorial_works_as_written_and_the_example_installs(tmp_path):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", venv)
    wheel = build_wheel(ROOT, tmp_path / "bundle")
    run(venv / "bin/pip", "install", "-c", ROOT / "constraints.txt", wheel)
    page = (ROOT / "docs" / "tutorial.md").read_text()
    blocks = re.findall(r"(?:file examples/([^\s:]+)\S* -->\n)?```\w+\n(.*?)```", page, re.DOTALL)
    written, passes = {}, []
    for path, text in blocks:
        if path:
            written[path] = written.get(path, "") + text + "\n\n"
            (tmp_path / path).write_text(written[path])
        else:
            said = run("bash", "-ec", f"cd '{tmp_path}'; . venv/bin/activate\n{text}")
            passes += re.findall(r"\d+ passed", said)
    assert passes == ["3 passed", "2 passed"]

    example = shutil.copytree(ROOT / "examples" / "lowball", tmp_path / "example")
    run(venv / "bin/pip", "install", "--force-reinstall", "--no-deps", example)
    assert "2 passed" in run(venv / "bin/pytest", example)
    assert "Lowball, from parlorbot-lowball 0.1.0" in run(venv / "bin/parlorbot", "games")
    with demo(tmp_path, executable=venv / "bin/parlorbot") as playground:
        local = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with local.open(playground.address + "main.js") as script:
            assert script.status == 200
        with local.open(playground.address + "api/view?person=Ann&channel=lowball") as view:
            assert json.load(view)["problems"] == []


def test_from_a_git_url(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("This copy of the project is not a git clone.")
    assert "snake" in install_and_play(tmp_path, f"git+{ROOT.as_uri()}")
