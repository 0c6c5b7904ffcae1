"""Building the project, and running what installs it."""

import subprocess
import sys
from pathlib import Path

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
