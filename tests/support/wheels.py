"""Building the project, and running what installs it."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_project(folder):
    """Copy what a clone needs to run, as it is now, whether committed or not."""
    for name in ("deploy", "host", "lexicon/parlorbot_lexicon", "plugins", "sandbox"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("bot.py", "pyproject.toml", "constraints.txt", "requirements.txt"):
        shutil.copy(ROOT / name, folder)
    for name in ("LICENSE", "README.md"):
        shutil.copy(ROOT / name, folder)
    (folder / "settings.toml").touch()  # the one here may be someone's own
    return folder


def build_wheel(project, folder):
    """By way of the sdist, so that this checks both."""
    run(sys.executable, "-m", "build", "--outdir", folder, project)
    [wheel] = folder.glob("*.whl")
    return wheel
