import pytest

from parlorbot_wordbattle.quests.models import Journey
from parlorbot_wordbattle.quests.reading import read

CAVE = """
title = "The Cave"

[[scene]]
name = "mouth"
text = "Two tunnels face {party}."
choice = [
    { label = "Left", next = "pool", remember = "wet" },
    { label = "Right", next = "pick" },
]

[[scene]]
name = "pick"
text = "Who goes first?"
pick_hero = true
next = "pool"

[[scene]]
name = "pool"
text = '''
A pool, says {hero}.
[if wet] You are in it.
'''

[scene.trial]
words = ["planet", "rocket", "window", "guitar", "monkey", "pencil"]
win = "out"
lose = "lost"
TERMS

[[scene]]
name = "out"
text = "Out, with a {word}."
gold = 10
ending = "Daylight"

[[scene]]
name = "lost"
text = "Lost."
ending = "Darkness"
defeat = true
"""


class Trail:
    """Quests in the arena's channel, with the operator's folder to hand."""

    def __init__(self, arena, folder):
        self.arena, self.parlor, self.folder = arena, arena.parlor, folder
        folder.mkdir()

    def write(self, name, text):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    def cave(self, terms=""):
        text = CAVE.replace("TERMS", terms)
        self.write("cave.toml", text)
        return text

    @property
    def journey(self):
        return Journey.get_or_none(channel=self.arena.channel.id)

    @property
    def scene(self):
        return read(self.journey.source).scenes[self.journey.scene]

    @property
    def card(self):
        return next(each for each in reversed(self.arena.shown) if each.labels)

    @property
    def said(self):
        return "\n".join(each.text for each in self.arena.shown)

    def set_out(self, name, leader, *others):
        leader.say(f"!wordquest {name}")
        for each in others:
            each.click(self.card, "Join")
        leader.click(self.card, "Set out")

    def press(self, label, *people):
        """The label's start will do, since buttons count their votes."""
        for each in people:
            pressed = each.click(
                self.card, next(x for x in self.card.labels if x.startswith(label))
            )
        return pressed

    def to_the_pool(self, *people, terms=""):
        """As far as the cave's first word."""
        self.cave(terms)
        self.set_out("cave", *people)
        self.press("Left", *people)
        self.press("Ready", *people)
        self.parlor.advance(1)

    def try_trial(self, people, win):
        self.press("", *people)
        self.parlor.advance(1)
        while self.journey and self.journey.in_trial:
            if win:
                turn = (each for each in people if f"Only {each.mention}" in self.card.content)
                self.arena.solve(next(turn, people[0]), after=3)
            else:
                self.parlor.advance(self.arena.round.seconds + self.arena.pause)


@pytest.fixture
def trail(arena, tmp_path):
    return Trail(arena, tmp_path / "quests")
