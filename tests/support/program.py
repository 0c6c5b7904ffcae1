"""The installed program, run as a subprocess against the simulator."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from parlorbot_sandbox.discord.people import Person
from parlorbot_sandbox.discord.simulator import Simulator

INSTALLED = Path(sys.executable).with_name("parlorbot")


class Program:
    def __init__(self, simulator, folder, executable):
        self.simulator = simulator
        self.folder = folder
        self.executable = executable
        self.process = None
        self._output = folder / "output.txt"

    def launch(self, *arguments, **variables):
        ours = ("DISCORD_", "PARLORBOT_", "PYTHONPATH")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        with self._output.open("w") as output:
            self.process = subprocess.Popen(
                [self.executable, *(arguments or ["run"])],
                cwd=self.folder,
                env=inherited | self.simulator.environment | variables,
                stdout=output,
                stderr=subprocess.STDOUT,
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
        self.process.terminate()
        return self.process.wait(30)

    @property
    def output(self):
        return self._output.read_text()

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
    assert Person.owning(world, other).commands == ["games", "help", "privacy"]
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
