"""How modes and extras take part in a battle. `flow` calls them, and knows none by name."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from parlorbot import Markdown
from parlorbot_wordbattle.battle.fight import Fight, Side
from parlorbot_wordbattle.models import Battle, Fighter, Round
from parlorbot_wordbattle.rules.puzzles import Guess, Wanted


@dataclass
class Solve:
    fighter: Fighter
    round: Round
    guess: Guess
    points: int
    bonuses: dict[str, int] = field(default_factory=dict)
    """Extra damage, by what the strike's message calls it."""


@dataclass(frozen=True)
class Outcome:
    reason: str = ""
    """Why it ended, where the winners don't say it all."""
    winners: tuple[Side, ...] = ()
    aborted: bool = False


class Hooks:
    """The moments of a battle, in order. Speak with `fight.say`."""

    def terms(self, fight: Fight) -> str:
        """A line for the lobby's message."""
        return ""

    def begun(self, fight: Fight) -> None:
        """The lobby has become a battle."""

    def choose_words(self, fight: Fight, wanted: Wanted) -> Wanted:
        """The kind of word to draw next."""
        return wanted

    def new_round(self, fight: Fight) -> None:
        """A round is about to be shown. A replay is not a new round."""

    def minds_miss(self, guess: Guess) -> bool:
        """Whether `missed` could care. The battle is loaded only for guesses that someone minds."""
        return False

    def missed(self, fight: Fight, fighter: Fighter, guess: Guess) -> bool:
        """A fighter guessed wrong. Returns whether the board under the puzzle has changed."""
        return False

    def adjust(self, fight: Fight, solve: Solve) -> None:
        """Change a solve's points or bonuses, before they count."""

    def solved(self, fight: Fight, solve: Solve) -> None:
        """The solve's points and gold have been given."""

    def unsolved(self, fight: Fight) -> None:
        """Time ran out."""

    def ended(self, fight: Fight, outcome: Outcome) -> None:
        """Called once however it ends, even for a lobby that never began."""


class Mode(Hooks, ABC):
    """A way to win. In every mode, the last side left wins."""

    name: str
    """What players type, and what is stored."""
    title: str
    has_combat = False
    has_length = False
    """Whether it lasts for the lobby's number of rounds."""

    @abstractmethod
    def goal(self, battle: Battle) -> str:
        """One sentence on how to win."""

    @abstractmethod
    def board(self, fight: Fight) -> Markdown:
        """How the sides stand."""

    def may_answer(self, fight: Fight, fighter: Fighter) -> bool:
        """If not, the guesses of this standing fighter are ignored for now."""
        return True

    def winners(self, fight: Fight) -> list[Side] | None:
        """Asked after each round, and when a fighter leaves. None means that the battle goes on."""
        return None


class Extra(Hooks, ABC):
    """A rule that is laid over a mode."""

    @abstractmethod
    def applies(self, fight: Fight) -> bool: ...


MODES: dict[str, Mode] = {}
"""The first is what a lobby starts with."""
EXTRAS: list[Extra] = []


def add_mode(mode: Mode) -> None:
    MODES[mode.name] = mode


def add_extra(extra: Extra) -> None:
    EXTRAS.append(extra)


def mode_of(fight: Fight) -> Mode:
    return MODES[fight.battle.mode]


def hooks_of(fight: Fight) -> list[Hooks]:
    return [mode_of(fight), *(each for each in EXTRAS if each.applies(fight))]


def anyone_minds(guess: Guess) -> bool:
    return any(each.minds_miss(guess) for each in (*MODES.values(), *EXTRAS))
