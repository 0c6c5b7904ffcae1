from itertools import cycle, islice

import pytest

from parlorbot_shibboleth import pacing, rules

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon", "Kim", "Lee", "Max"]
FRUIT = ["apple", "cherry", "lemon", "mango", "pear", "plum"]


class Table:
    """Shibboleth in #general, with rounds whose list and deal a test may fix."""

    def __init__(self, parlor, monkeypatch):
        self.parlor = parlor
        self.channel = parlor.general
        self.people = [parlor.member(name) for name in NAMES]
        self._monkeypatch = monkeypatch

    def seat(self, count):
        for person in self.people[:count]:
            person.say("!join")
        return self.people[:count]

    def rig(self, hands):
        """`rig("apple pear apple")` deals those words from FRUIT, in the order of joining."""
        dealt = rules.Deal(("apple", "pear"), tuple(hands.split()))
        self._monkeypatch.setattr(rules, "draw_words", lambda *_: FRUIT)
        self._monkeypatch.setattr(rules, "deal", lambda *_: dealt)

    def play(self, count=5, *options, hands=None):
        """Start a round in which Ann, Cat, Eve... have apple, and Bob, Dan... have pear."""
        self.rig(hands or " ".join(islice(cycle(["apple", "pear"]), count)))
        ann, *_ = self.seat(count)
        for option in options:
            ann.say(option)
        assert "Round" in ann.say("!start").answer
        return self.find("Guess team")

    def abandon(self):
        """End the round as a manager, and wait until the next may start."""
        self.parlor.owner.say("!abandon")
        self.take_break()

    def take_break(self):
        self.parlor.advance(pacing.BREAK_SECONDS)

    def shown(self, channel=None):
        """The bot's messages that everyone can still see."""
        messages = (channel or self.channel).messages
        return [m for m in messages if m.author.is_bot and not m.deleted and not m.private]

    def find(self, label, channel=None):
        return [each for each in self.shown(channel) if label in each.labels][-1]

    @property
    def lobby(self):
        [only] = [each for each in self.shown() if "Start" in each.labels]
        return only

    @property
    def last(self):
        return self.shown()[-1].text

    @property
    def results(self):
        return [each for each in self.shown() if each.text.startswith(("🏁", "🏳️ Round"))]

    @property
    def result(self):
        return self.results[-1].text

    @property
    def pinned(self):
        return [each for each in self.shown() if each.pinned]

    @property
    def is_free(self):
        return "Nobody is playing" in self.parlor.owner.slash("/shibboleth status").text

    def wearing(self, role):
        return [each.name for each in self.parlor.server.members.values() if role in each.roles]


@pytest.fixture
def table(parlor, monkeypatch):
    parlor.enable("shibboleth")
    return Table(parlor, monkeypatch)


def _person(place):
    return pytest.fixture(lambda table: table.people[place])


ann, bob, cat, dan, eve, fay, gus = map(_person, range(7))
