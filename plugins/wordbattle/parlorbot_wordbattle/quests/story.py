"""These classes are a quest once it has been read, with no Discord and no database."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from parlorbot_lexicon import Tier
from parlorbot_wordbattle.rules.puzzles import LONGEST

Memories = Mapping[str, int]
"""How many times each thing has been remembered."""
Who = Literal["anyone", "each", "hero", "together"]

BLANK = re.compile(r"\{ *([\w-]+) *\}")
BUILT_IN_BLANKS = ("party", "hero", "word")


@dataclass(frozen=True)
class Test:
    """A test asks whether something has been remembered often enough, or hasn't."""

    memory: str
    at_least: int = 1
    wanted: bool = True

    def passes(self, memories: Memories) -> bool:
        return (memories.get(self.memory, 0) >= self.at_least) == self.wanted


@dataclass(frozen=True)
class Condition:
    """A condition holds if every test of any one alternative passes. With none, it always holds."""

    alternatives: tuple[tuple[Test, ...], ...] = ()

    def holds(self, memories: Memories) -> bool:
        passed = (all(test.passes(memories) for test in tests) for tests in self.alternatives)
        return not self.alternatives or any(passed)

    @property
    def memories(self) -> list[str]:
        return [test.memory for tests in self.alternatives for test in tests]


@dataclass(frozen=True)
class Line:
    """A line of a scene's text is shown if its condition holds."""

    text: str
    condition: Condition


@dataclass(frozen=True)
class Way:
    """A way is a choice, which has a label, or a detour, which has none."""

    next: tuple[str, ...]
    condition: Condition
    label: str = ""
    remember: tuple[str, ...] = ()
    forget: tuple[str, ...] = ()


@dataclass(frozen=True)
class Trial:
    """A trial is the words that a party must solve, and where each result leads."""

    count: int
    misses: int
    seconds: int
    who: Who
    words: tuple[str, ...]
    lengths: tuple[int, int]
    tier: Tier
    """The rarest allowed."""
    category: str | None
    harder_every: int
    win: tuple[str, ...]
    lose: tuple[str, ...]

    def harder(self, steps: int) -> "Trial":
        """Each step adds a letter, and every third lets in rarer words."""
        shortest, longest = (min(LONGEST, each + steps) for each in self.lengths)
        tier = Tier(min(Tier.RARE, self.tier + steps // 3))
        return replace(self, lengths=(shortest, longest), tier=tier)


@dataclass(frozen=True)
class Scene:
    """A scene is one step of a story."""

    name: str
    lines: tuple[Line, ...]
    remember: tuple[str, ...]
    forget: tuple[str, ...]
    gold: int
    button: str
    detours: tuple[Way, ...]
    # How it is left: by just one of next, choices, trial and ending.
    next: tuple[str, ...]
    pick_hero: bool
    choices: tuple[Way, ...]
    trial: Trial | None
    ending: str
    defeat: bool

    @property
    def exits(self) -> Iterator[str]:
        yield from self.next
        yield from (name for way in (*self.detours, *self.choices) for name in way.next)
        yield from (*self.trial.win, *self.trial.lose) if self.trial else ()

    def text(self, memories: Memories) -> str:
        shown = "\n".join(line.text for line in self.lines if line.condition.holds(memories))
        return re.sub(r"\n{3,}", "\n\n", shown).strip()

    def detour(self, memories: Memories) -> tuple[str, ...]:
        """Where a party that arrives is sent instead, if anywhere."""
        return next((way.next for way in self.detours if way.condition.holds(memories)), ())

    def open_choices(self, memories: Memories) -> dict[int, Way]:
        return {n: way for n, way in enumerate(self.choices) if way.condition.holds(memories)}


@dataclass(frozen=True)
class Quest:
    """A quest is a story's scenes, with the text that they were read from."""

    title: str
    blurb: str
    players: tuple[int, int]
    record: str
    """The memory whose highest count is a player's best, if any."""
    scenes: Mapping[str, Scene]
    source: str

    @property
    def opening(self) -> str:
        return next(iter(self.scenes))

    @property
    def endings(self) -> list[Scene]:
        return [scene for scene in self.scenes.values() if scene.ending]
