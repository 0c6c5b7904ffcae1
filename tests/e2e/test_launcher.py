"""`python bot.py`. It installs a tiny stand-in here, so that pip needs no package index."""

import ast
import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib

import psutil
import pytest

from support.playground import demo
from support.program import ON_WINDOWS, running, snake_server
from support.wheels import ROOT, copy_project

PYPROJECT = """
build-system = {requires = [], build-backend = "backend", backend-path = ["."]}
[project]
name = "parlorbot"
version = "1"
dependencies = ["not-in-this-python"]
optional-dependencies = {dev = [], postgres = []}
"""
BACKEND = """
import os, time, zipfile

def build_editable(folder, *_, **__):
    if os.environ.get("TROUBLE") == "fail":
        raise SystemExit("The disk is full.")
    if os.environ.get("TROUBLE") == "hang":
        open("hanging", "w").close()
        time.sleep(300)
    with zipfile.ZipFile(f"{folder}/parlorbot-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("parlorbot.pth", os.path.abspath("code"))
        about = "Metadata-Version: 2.1\\nName: parlorbot\\nVersion: 1\\n"
        wheel.writestr("parlorbot-1.dist-info/METADATA", about)
        wheel.writestr("parlorbot-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr("parlorbot-1.dist-info/RECORD", "")
    return "parlorbot-1-py3-none-any.whl"
"""
PROGRAM = """
import os, signal, sys
signal.signal(signal.SIGINT, lambda *_: sys.exit(5))
signal.signal(signal.SIGTERM, lambda *_: sys.exit(6))
print(__file__, os.getcwd(), *sys.argv[1:], sep="\\n", flush=True)
sys.stdin.read()
sys.exit(7)
"""
posix_only = pytest.mark.skipif(ON_WINDOWS, reason="needs POSIX signals or terminals")


def stand_in(folder):
    for name in ("deploy", "code"):
        (folder / name).mkdir(parents=True)
    for name in ("bot.py", "deploy/launcher.py"):
        shutil.copy(ROOT / name, folder / name)
    files = {"pyproject.toml": PYPROJECT, "backend.py": BACKEND, "constraints.txt": "# None.\n"}
    for name, text in (files | {"code/parlorbot.py": PROGRAM, "code/pytest.py": PROGRAM}).items():
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    clone = stand_in(tmp_path_factory.mktemp("launcher") / "my bots")
    status, _, said = finish(start(clone))
    assert (status, "Installing into" in said) == (7, True), said
    return clone


def start(clone, *arguments, cwd=None, **variables):
    return subprocess.Popen(
        [sys.executable, clone / "bot.py", *arguments],
        cwd=cwd or clone,
        env=os.environ | {"PIP_NO_INDEX": "1"} | variables,
        text=True,
        **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
    )


def finish(process):
    printed, said = process.communicate(timeout=300)
    assert "launcher.py" not in said, said  # as a traceback would say
    return process.returncode, printed.splitlines(), said


def pull(clone):
    with (clone / "constraints.txt").open("a", encoding="utf-8") as file:
        file.write("# Changed.\n")


def test_later_starts_install_nothing_and_pass_on_arguments_and_status(installed):
    status, printed, said = finish(start(installed, "restore", "my backup.db", TROUBLE="fail"))
    assert (status, printed[2:], said) == (7, ["restore", "my backup.db"], "")


def test_from_another_folder_it_uses_its_own_settings(installed, tmp_path):
    (installed / "settings.toml").unlink(missing_ok=True)
    assert finish(start(installed, "backup", cwd=tmp_path))[1][1:] == [str(installed), "backup"]
    (settings := installed / "settings.toml").touch()
    for arguments in (["restore", "my.db"], ["run", "--settings", "mine.toml"]):
        printed = finish(start(installed, *arguments, cwd=tmp_path))[1]
        assert printed[1:] == [str(tmp_path), "--settings", str(settings), *arguments]


@pytest.mark.parametrize("arguments", [[], ["run"], ["setup"], ["selftest", "1"]])
def test_it_leaves_a_folder_whose_dot_env_may_be_another_bots(installed, tmp_path, arguments):
    (installed / "settings.toml").touch()
    printed = finish(start(installed, *arguments, cwd=tmp_path))[1]
    assert printed[1:] == [str(installed), *arguments]


@posix_only
@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 5), (signal.SIGTERM, 6)])
def test_signals_reach_the_bot(installed, number, status):
    with start(installed) as process:
        process.stdout.readline()
        process.send_signal(number)
        assert process.wait(30) == status


def test_killing_it_kills_the_bot(installed):
    with start(installed) as process:
        process.stdout.readline()
        process.kill()
        while process.stdout.readline():  # until nobody is left to write
            pass
        assert process.wait(30) not in (0, 7)


def test_a_pull_installs_again_until_that_works_and_keeps_the_extras(installed, tmp_path):
    status, printed, _ = finish(start(installed, "test", "-k", "snake", cwd=tmp_path))
    assert (status, printed[1], printed[-2:]) == (7, str(installed), ["-k", "snake"])
    pull(installed)
    status, printed, said = finish(start(installed, TROUBLE="fail"))
    assert (status, printed) == (1, [])
    assert "The disk is full." in said
    assert "The install failed" in said
    assert "Installing into" in finish(start(installed))[2]
    assert finish(start(installed, "install", "dev")) == (0, [], "")


@posix_only
def test_an_install_that_is_stopped_ends_pip_and_is_done_next_time(installed):
    pull(installed)
    with start(installed, TROUBLE="hang") as process:
        while not (installed / "hanging").exists():
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.1)
        pip, backend = psutil.Process(process.pid).children(recursive=True)
        process.terminate()
        assert process.wait(30) == 143
        backend.kill()
    assert not psutil.wait_procs([pip], 30)[1]
    status, _, said = finish(start(installed))
    assert (status, "Installing into" in said) == (7, True)


def test_a_copy_of_the_folder_runs_its_own_code(installed, tmp_path):
    copy = shutil.copytree(installed, tmp_path / "copy", symlinks=True)
    assert finish(start(copy))[1][0] == str(copy / "code" / "parlorbot.py")


def test_a_venv_from_another_system_is_made_afresh(tmp_path):
    clone = stand_in(tmp_path)
    (foreign := clone / ".venv" / "elsewhere").mkdir(parents=True)
    assert finish(start(clone))[0] == 7
    assert not foreign.exists()


def test_an_unknown_extra(installed):
    status, _, said = finish(start(installed, "install", "postgre"))
    assert (status, 'no extra "postgre". Choose from dev, postgres.' in said) == (1, True)


@posix_only
def test_a_python_without_ensurepip(tmp_path):
    clone = stand_in(tmp_path)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", clone / ".venv"], check=True)
    [packages] = clone.glob(".venv/lib/*/site-packages")
    (packages / "debian.pth").write_text("import sys; sys.modules['ensurepip'] = None")
    status, _, said = finish(start(clone))
    assert (status, bool(re.search(r"apt install python3\.\d+-venv", said))) == (1, True)


def test_an_old_python_is_told_so():
    source = (ROOT / "bot.py").read_text("utf-8")
    tree = ast.parse(source.encode("ascii"), feature_version=(3, 4))
    assert not [each for each in ast.walk(tree) if isinstance(each, ast.JoinedStr)]
    script = f"import sys; sys.version_info = (3, 10, 4); exec({source!r})"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, "needs Python 3.11 or later" in done.stderr) == (1, True)


def test_requirements_txt_has_the_dependencies_and_each_is_pinned():
    def names(lines):
        return {re.match(r"[\w-]+", it)[0].lower().replace("_", "-") for it in lines}

    def listed(name):
        return names(re.findall(r"(?m)^\w.*", (ROOT / name).read_text("utf-8")))

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert listed("requirements.txt") == names(project["dependencies"])
    assert listed("requirements.txt") <= listed("constraints.txt")


def test_on_a_panel_it_installs_nothing_and_runs_the_files_that_were_uploaded(tmp_path):
    """This Python has the requirements, and an installed parlorbot that must not be what runs."""
    clone = copy_project(tmp_path / "home")
    project = (clone / "pyproject.toml").read_text("utf-8")
    project = re.sub(r'(?m)^version = ".*"', 'version = "9.9"', project)
    (clone / "pyproject.toml").write_text(re.sub(r"(?m)^shiritori = .*", "", project), "utf-8")
    with (clone / "plugins/snake/parlorbot_snake/__init__.py").open("a", encoding="utf-8") as file:
        file.write("\nimport os\nopen(f'{os.getpid()}.uploaded', 'w').close()\n")
    command = [sys.executable, clone / "bot.py"]
    with running(clone, command) as program:
        status, said = program.command("games", PIP_NO_INDEX="1")
        assert (status, "parlorbot 9.9" in said, "Shiritori" in said) == (0, True, False)
        _, ann, _ = snake_server(program)
        assert program.play(ann, "apple")[0] == "🐍"
        assert program.stop() == 0
    with demo(clone, executable=command):
        assert len(list(clone.glob("*.uploaded"))) == 4  # the playground has two processes
    assert not (clone / ".venv").exists()


def test_with_no_terminal_and_no_token_it_explains_and_exits(program):
    status, said = program.command(DISCORD_TOKEN="")
    assert status == 1
    for advice in ("no Discord token", "DISCORD_TOKEN=...", "`parlorbot demo`", "`python bot.py`"):
        assert advice in said


@posix_only
@pytest.mark.parametrize(
    ("variables", "expected"), [({}, b"Play at"), ({"P_SERVER_UUID": "1"}, b"no Discord token")]
)
def test_a_terminal_gets_the_playground_unless_it_is_a_panels(program, variables, expected):
    ours, theirs = os.openpty()
    environment = program.environment({"DISCORD_TOKEN": "", "BROWSER": "true"} | variables)
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with subprocess.Popen(program.executable, cwd=program.folder, env=environment, **streams) as it:
        os.close(theirs)
        shown = b""
        while not re.search(b"Play at|no Discord token", shown):
            shown += os.read(ours, 1000) or pytest.fail(shown.decode())
        it.terminate()
    os.close(ours)
    assert expected in shown
