"""A server for `parlorbot selftest`, and a reader of its table."""

import re

from parlorbot_sandbox.discord.people import Person

TOPIC = "Be kind to Zebedee."


class Stage:
    def __init__(self, program):
        self.program, self.simulator = program, program.simulator
        self.world, self.api = self.simulator.world, self.simulator.api
        self.api.short_limits = False
        self.server = self.world.add_server("Quagga Club")
        self.channel = self.world.add_channel(self.server, "okapi-room")
        self.world.set_topic(self.channel, TOPIC)
        self.role = self.world.add_role(self.server, "Narwhals")
        self.ann = Person.joining(self.world, self.server, "Annika").at(self.channel)
        self.link = f"https://discord.com/channels/{self.server.id}/{self.channel.id}"
        self.everything = ["--member", str(self.ann.id), "--role", str(self.role.id)]

    def run(self, *arguments, **variables):
        arguments = self.link, "--wait", "0", *arguments
        status, said = self.program.command("selftest", *arguments, **variables)
        return status, self.table(said)

    def launch(self, *arguments, **variables):
        self.program.launch("selftest", self.link, *arguments, **variables)

    def finish(self):
        return self.program.process.wait(90), self.table(self.program.output)

    def table(self, said):
        """Read it, and check that it could be pasted anywhere."""
        private = ["Quagga", "okapi", "Narwhals", "Annika", "Zebedee", "127.0.0.1", "Traceback"]
        for each in (*private, self.world.token, "interaction-token", "[id]", "A test of the bot"):
            assert each not in said, said
        assert not re.search(r"[0-9]{12}", said), said
        return Table(said)

    def invitation(self):
        def find():
            return next((it for it in self.channel.messages if "1. Answer me" in it.labels), None)

        return self.simulator.wait_for(find, 60)

    def take_part(self):
        """Do all that the invitation asks."""
        ann, message, wait_for = self.ann, self.invitation(), self.simulator.wait_for

        def answered(used):
            wait_for(lambda: used.acknowledged_as)
            return used

        answer = answered(ann.click(message, "1. Answer me"))
        answered(ann.click(message, "2. Change this"))
        answered(ann.submit(answered(ann.click(message, "3. Open a form"))))
        answered(ann.start_typing("/selftest--try", word="h"))
        return answer, answered(ann.slash("/selftest--try", word="hello"))

    def left(self):
        """List whatever is not as it was before."""
        shown = [it for it in self.world.messages.values() if not (it.deleted or it.private)]
        found = [
            it.text for it in shown if it.author.is_bot and it.channel.id in self.world.channels
        ]
        found += [self.channel.topic] * (self.channel.topic != TOPIC)
        found += [each.name for each in (*self.channel.threads, *self.ann.member.roles)]
        return found + self.ann.commands


class Table:
    def __init__(self, said):
        self.said = said
        rows = re.findall(r"(?m)^(ok|skipped|FAILED|not run) +(.+?)(?:  +(.*))?$", said)
        self.results = {name: result for result, name, _ in rows}
        self.details = {name: rest for _, name, rest in rows}
        self.fixes = dict(re.findall(rf"(?m)^- ({'|'.join(self.results)}): (.*)", said))

    def __repr__(self):
        return self.said

    def that(self, result):
        return [name for name, each in self.results.items() if each == result]
