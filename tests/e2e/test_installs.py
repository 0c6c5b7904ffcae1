"""Installed outside the checkout, it runs the same. These need a package index."""

import subprocess
import sys
from pathlib import Path

import pytest

from support.program import play_snake_through_a_crash, running

pytestmark = pytest.mark.install

ROOT = Path(__file__).parents[2]


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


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


def test_from_a_git_url(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("This copy of the project is not a git clone.")
    assert "snake" in install_and_play(tmp_path, f"git+{ROOT.as_uri()}")
