"""This is what `python bot.py` does. Nothing is installed yet, so it has the standard library."""

import hashlib
import os
import re
import signal
import subprocess
import sys
import tempfile
import tomllib
import venv
from collections.abc import Iterable
from importlib import import_module, metadata
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
STAMP = VENV / "installed.txt"
"""This holds the digest of what was installed in full, and then the extras that came with it."""

PYPROJECT = (ROOT / "pyproject.toml").read_text("utf-8")
PINS = (ROOT / "constraints.txt").read_text("utf-8")
DIGEST = hashlib.sha256(ascii((str(ROOT), PYPROJECT, PINS)).encode()).hexdigest()
PROJECT = tomllib.loads(PYPROJECT)["project"]


def main(arguments: list[str]) -> None:
    match arguments:
        case ["install", *extras]:
            set_up(extras)
            return
        case ["test", *options]:
            set_up(["dev"])
            os.chdir(ROOT)
            os.environ["PYTHONUTF8"] = "1"  # the tests' files hold emoji, also on Windows
            hand_over("pytest", "-n", "auto", "--dist", "loadfile", *options)
    # Wherever it is started from, it must find the same token and database.
    if Path.cwd() != ROOT and (ROOT / "settings.toml").exists() and may_name_files(arguments):
        arguments = ["--settings", str(ROOT / "settings.toml"), *arguments]  # a later one wins
    else:
        os.chdir(ROOT)
    if not is_set_up() and has_requirements():
        sys.exit(run_from_source(arguments))
    set_up()
    hand_over("parlorbot", *arguments)


def may_name_files(arguments: list[str]) -> bool:
    """False if the working folder doesn't matter. Its .env may hold another bot's token."""
    command = arguments[0] if arguments else "run"
    names_settings = any(each.startswith("--s") for each in arguments)
    return names_settings or command not in ("run", "demo", "setup", "doctor", "games", "selftest")


def has_requirements() -> bool:
    """True if this Python has today's requirements.txt installed, as on a hosting panel."""
    pins = {_name(it): it.partition("==")[2].split()[0] for it in re.findall(r"(?m)^\w.*", PINS)}
    installed = {(_name(it.name), it.version) for it in metadata.distributions() if it.name}
    needed = [_name(it) for it in PROJECT["dependencies"] if ";" not in it]  # on every system
    return all((name, pins.get(name)) in installed for name in needed)


def run_from_source(arguments: list[str]) -> int:
    """Run this folder's code, ahead of any copy that is installed."""
    packages = tomllib.loads(PYPROJECT)["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    with tempfile.TemporaryDirectory(prefix="parlorbot-") as folder:
        # Games are found through the record that pip would have written.
        (record := Path(folder, "parlorbot.dist-info")).mkdir()
        about = f"Metadata-Version: 2.1\nName: parlorbot\nVersion: {PROJECT['version']}\n"
        (record / "METADATA").write_text(about, "utf-8")
        with (record / "entry_points.txt").open("w", encoding="utf-8") as file:
            for group, points in PROJECT["entry-points"].items():
                print(f"[{group}]", *map(" = ".join, points.items()), sep="\n", file=file)
        paths = [folder, *(str((ROOT / each).parent) for each in packages)]
        sys.path[:0] = paths
        inherited = filter(None, [os.environ.get("PYTHONPATH")])
        os.environ["PYTHONPATH"] = os.pathsep.join([*paths, *inherited])  # for the playground's bot
        return int(import_module("parlorbot.cli").main(arguments))


def is_set_up(extras: Iterable[str] = ()) -> bool:
    return {DIGEST, *extras} <= set(_stamp()) and _works("-c", "import pip")


def set_up(extras: Iterable[str] = ()) -> None:
    """Bring .venv up to date, and keep the extras and games that it has."""
    known = PROJECT["optional-dependencies"]
    for name in sorted(set(extras) - set(known)):
        sys.exit(f'parlorbot: There is no extra "{name}". Choose from {", ".join(known)}.')
    if is_set_up(extras):
        return
    print(f"Installing into {VENV}. This takes a minute, and the internet.", file=sys.stderr)
    wanted = sorted({*_stamp(), *extras} & set(known))
    try:
        if not _works("-c", "import sys; sys.exit(sys.prefix == sys.base_prefix)"):
            venv.create(VENV, clear=True, symlinks=sys.platform != "win32")
        STAMP.write_text(" ".join(wanted), "utf-8")  # no digest yet, in case this is cut short
    except (OSError, ValueError) as error:
        sys.exit(f"parlorbot: {VENV} can't be made ({error}). Move this folder to one of your own.")
    if not (_works("-m", "pip", "--version") or _works("-m", "ensurepip", "--default-pip")):
        sys.exit(
            "parlorbot: This Python can't put pip into .venv. On Debian or Ubuntu, run `sudo apt "
            f"install python3.{sys.version_info.minor}-venv`. Elsewhere, delete .venv. "
            "Then try again."
        )
    pip: list[str | Path] = [PYTHON, "-m", "pip", "install", "--quiet", "--no-user"]
    project = f".[{','.join(wanted)}]" if wanted else "."
    pip += ["--disable-pip-version-check", "-c", "constraints.txt", "-e", project]
    if subprocess.call(pip, cwd=ROOT, stdin=subprocess.DEVNULL):
        sys.exit(
            "parlorbot: The install failed, as pip says above. Check the network and the disk, "
            "then try again. If it still fails, delete .venv first."
        )
    STAMP.write_text(" ".join([DIGEST, *wanted]), "utf-8")


def hand_over(module: str, *arguments: str) -> NoReturn:
    """Become a module in .venv, so that signals reach it and its exit status is ours."""
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if sys.platform == "win32":  # it has no real exec, but its console signals both processes
        import ctypes

        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: None)
        # A job ends the child if this process is killed.
        kernel, child = ctypes.windll.kernel32, subprocess.Popen(command)
        # A JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with KILL_ON_JOB_CLOSE and SILENT_BREAKAWAY_OK.
        limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))(0, 0, 0, 0, 0x3000)
        job = kernel.CreateJobObjectW(None, None)
        kernel.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, kernel.OpenProcess(0x101, False, child.pid))
        sys.exit(child.wait())
    else:
        os.execv(PYTHON, command)


def _name(requirement: str) -> str:
    return re.sub(r"[_.]", "-", re.split(r"[^\w.-]", requirement)[0].lower())


def _stamp() -> list[str]:
    return STAMP.read_text("utf-8").split() if STAMP.exists() else []


def _works(*arguments: str) -> bool:
    try:
        return not subprocess.run([PYTHON, "-I", *arguments], capture_output=True).returncode
    except OSError:
        return False


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # which ends a running pip too
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
