"""The installed program, run as a subprocess against the simulator."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from parlorbot_sandbox.discord.people import Person
from parlorbot_sandbox.discord.simulator import Simulator
from support.toys import with_tools

INSTALLED = Path(sys.executable).with_name("parlorbot")
ON_WINDOWS = sys.platform == "win32"
# Windows has no SIGTERM, and Ctrl-Break goes to a whole group of processes.
STOP = signal.CTRL_BREAK_EVENT if ON_WINDOWS else signal.SIGTERM
STOPPABLE = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP} if ON_WINDOWS else {}


def as_command(executable):
    return executable if isinstance(executable, list) else [executable]


class Program:
    def __init__(self, simulator, folder, executable=INSTALLED):
        self.simulator = simulator
        self.folder = folder
        self.executable = executable
        self.process = None
        self._output = folder / "output.txt"

    def environment(self, variables):
        ours = ("DISCORD_", "PARLORBOT_", "PYTHONPATH")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        return inherited | self.simulator.environment | variables

    def command(self, *arguments, typed="", **variables):
        """Run it to its end, beside any that is running. Gives its status and all that it said."""
        done = subprocess.run(
            [*as_command(self.executable), *map(str, arguments)],
            cwd=self.folder,
            env=self.environment(variables),
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
            check=False,
        )
        assert "Traceback" not in done.stdout, done.stdout
        return done.returncode, done.stdout

    def add_game(self, name, source):
        """Gives the variable that makes the program find it."""
        site = self.folder / "site"
        (record := site / f"{name}-1.2.dist-info").mkdir(parents=True)
        (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.2\n")
        (record / "entry_points.txt").write_text(f"[parlorbot]\n{name} = {name}_game\n")
        (site / f"{name}_game.py").write_text(source)
        return {"PYTHONPATH": str(site)}

    def launch(self, *arguments, **variables):
        with self._output.open("w") as output:
            self.process = subprocess.Popen(
                [*as_command(self.executable), *(arguments or ["run"])],
                cwd=self.folder,
                env=self.environment(variables),
                stdout=output,
                stderr=subprocess.STDOUT,
                **STOPPABLE,
            )

    def start(self, **variables):
        self.launch(**variables)
        self.simulator.wait_for(lambda: '"ready"' in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        self.simulator.wait_for(lambda: self.simulator.world.global_commands)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def stop(self):
        self.process.send_signal(STOP)
        return self.process.wait(30)

    @property
    def output(self):
        return self._output.read_text("utf-8")

    @property
    def logs(self):
        return [json.loads(line) for line in self.output.splitlines()]

    def slash(self, person, command, **options):
        used = person.slash(command, **options)
        self.simulator.wait_for(lambda: used.text)
        return used

    def play(self, person, word):
        move = person.say(word)
        return self.simulator.wait_for(lambda: move.reactions)[0], move


@contextmanager
def running(folder, executable=INSTALLED):
    """A simulator, and a program that is yet to be started and is sure to be ended."""
    with Simulator() as simulator:
        program = Program(simulator, folder, executable)
        try:
            yield program
        finally:
            program.kill()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def snake_server(program, **variables):
    """Starts the program, and gives an owner and two players in a Snake channel."""
    world = program.simulator.world
    server = world.add_server("Home")
    owner = Person.owning(world, server)
    program.start(PARLORBOT_DEFAULT_GAMES="snake", **variables)
    program.simulator.wait_for(lambda: "snake" in owner.commands)
    program.slash(owner, "/snake add")
    return owner, *(Person.joining(world, server, name) for name in ("Ann", "Bob"))


def play_snake_through_a_crash(program):
    """Enable, add a channel, play, break the chain, SIGKILL, start again, and play on."""
    simulator = program.simulator
    world = simulator.world
    home, other = world.add_server("Home"), world.add_server("Other")
    owner = Person.owning(world, home)
    room = world.add_channel(home, "snake")
    ann, bob = (Person.joining(world, home, name).at(room) for name in ("Ann", "Bob"))
    program.start()

    assert "Snake is on!" in program.slash(owner, "/games enable", game="snake").text
    simulator.wait_for(lambda: "snake" in owner.commands)
    assert Person.owning(world, other).commands == with_tools()
    program.slash(owner, "/games set", game="snake", setting="grace_seconds", value="0")
    program.slash(owner, "/snake add", channel=room)

    assert [program.play(*move)[0] for move in [(ann, "apple"), (bob, "eagle")]] == ["🐍", "🐍"]
    reaction, mistake = program.play(ann, "zebra")
    assert reaction == "❌"
    assert "broke the chain at 2 words" in simulator.wait_for(lambda: mistake.answer)
    assert [program.play(*move)[0] for move in [(ann, "mango"), (bob, "onion")]] == ["🐍", "🐍"]

    program.kill()
    requests_before = len(simulator.api.exchanges)
    program.start()

    reaction, record = program.play(ann, "night")
    assert reaction == "🐍"
    assert "New record!" in simulator.wait_for(lambda: record.answer)
    assert "Length: 3 · Record: 3" in program.slash(bob, "/snake current").text
    assert program.stop() == 0
    since = simulator.api.exchanges[requests_before:]
    assert [each.path for each in since if each.path.endswith("/commands")] == []
    assert simulator.api.mistakes == []
    assert [line for line in program.logs if line["level"] == "error"] == []
