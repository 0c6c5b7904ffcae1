"""Modes and extras take part in a battle through these hooks. `flow` knows none by name."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from parlorbot import Button, Markdown, md
from parlorbot_wordbattle.battle.fight import Fight, Side
from parlorbot_wordbattle.models import Battle, Fighter, Round
from parlorbot_wordbattle.rules import combat
from parlorbot_wordbattle.rules.puzzles import Guess, Wanted
from parlorbot_wordbattle.settings import WordbattleSettings


@dataclass
class Solve:
    """A solve is a right answer, whose points and bonuses the hooks may change."""

    fighter: Fighter
    round: Round
    guess: Guess
    points: int
    bonuses: dict[str, int] = field(default_factory=dict)
    """Extra damage, by what the strike's message calls it."""
    additions: list[str] = field(default_factory=list)

    def add_points(self, points: int, why: str) -> None:
        self.points += points
        self.additions.append(f"+{points} {why}")


@dataclass
class Blow:
    """A blow is a strike on its way. Its bonuses and defences go by the names that are shown."""

    striker: Fighter
    victim: Fighter
    base: int
    """The damage from speed, flank and gear."""
    bonuses: dict[str, int]
    halved_by: str = ""
    blocked_by: str = ""

    @property
    def damage(self) -> int:
        whole = self.base + sum(self.bonuses.values())
        return 0 if self.blocked_by else combat.halve(whole) if self.halved_by else whole


@dataclass(frozen=True)
class Outcome:
    """An outcome says how a battle ended."""

    reason: str = ""
    """Why it ended, where the winners don't say it all."""
    winners: tuple[Side, ...] = ()
    aborted: bool = False


class Hooks:
    """These are the moments of a battle, in order. Speak with `fight.say`."""

    hears_every_miss = False
    """Whether `missed` needs all wrong guesses, at the cost of loading the battle for each."""

    def terms(self, fight: Fight) -> str:
        """A line for the lobby's message."""
        return ""

    def buttons(self, fight: Fight) -> Sequence[Button]:
        """For the lobby's message, and for the puzzle's once the battle has begun."""
        return ()

    def more_buttons(self, fight: Fight) -> Sequence[Button]:
        """For what the lobby's **More** button shows to the member who pressed it."""
        return ()

    def terms_changed(self, fight: Fight) -> None:
        """The lobby's mode, length, extras or teams are not what they were."""

    def lineup_changed(self, fight: Fight) -> None:
        """Someone has joined, left or changed sides in the lobby, or was erased from the battle."""

    def withdrawn(self, fight: Fight, member_id: int, *, erased: bool) -> None:
        """A fighter or spectator is about to be taken out: banned, or `erased`. Don't name them."""

    def begun(self, fight: Fight) -> None:
        """The lobby has become a battle."""

    def fighting_level(self, fight: Fight, level: int) -> int:
        """The level that gives a fighter of this level their HP and PP."""
        return level

    def choose_words(self, fight: Fight, wanted: Wanted) -> Wanted:
        """The kind of word to draw next."""
        return wanted

    def new_round(self, fight: Fight) -> None:
        """A round is about to be shown. A replay is not a new round."""

    def word_set(self, fight: Fight, round: Round) -> None:
        """The puzzle has been shown, for a new round or a replay."""

    def note(self, fight: Fight) -> str:
        """Lines for the board under the puzzle."""
        return ""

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

    def shape_blow(self, fight: Fight, blow: Blow) -> None:
        """Add a bonus or a defence, before the blow lands."""

    def unsolved(self, fight: Fight) -> None:
        """Time ran out."""

    def caught(self, fight: Fight, member_id: int) -> None:
        """Someone who can't score has posted an answer, after being asked not to. Say nothing."""

    def ended(self, fight: Fight, outcome: Outcome) -> None:
        """Called once however it ends, even for a lobby that never began."""


class Mode(Hooks, ABC):
    """A mode is a way to win. In every mode, the last side left wins."""

    name: str
    """What players type, and what is stored."""
    title: str
    is_extra = False
    """Whether it is offered among the extras, and not beside the other modes."""
    has_combat = False
    has_power = False
    has_length = False
    """Whether it lasts for the lobby's number of rounds."""

    @abstractmethod
    def goal(self, battle: Battle) -> str:
        """One sentence on how to win."""

    @abstractmethod
    def board(self, fight: Fight) -> Markdown:
        """How the sides stand."""

    def max_hp(self, level: int) -> int:
        return combat.max_hp(level)

    def hardest_blow(self, base: int, level: int) -> int:
        """The most that a fighter of that level can make of a blow, without extras."""
        return base + level * self.has_power

    def side_to_play(self, fight: Fight) -> Side | None:
        """Whose round this is. None means everyone's."""
        return None

    def may_answer(self, fight: Fight, fighter: Fighter) -> bool:
        """If not, the guesses of this standing fighter are ignored for now."""
        return True

    def seconds_to_wait(self, fight: Fight, fighter: Fighter) -> float:
        """How long it is until the fighter may answer this word."""
        return 0

    def out_of_turn(self, fight: Fight, fighter: Fighter) -> None:
        """The fighter guessed when they may not. Nothing here can tell if they were right."""

    def prompt(self, fight: Fight) -> bool:
        """Post what must be settled before the next round, if anything, and say whether it did.

        The battle then waits for `flow.carry_on`. It is asked again after a restart.
        """
        return False

    def fighter_left(self, fight: Fight) -> None:
        """Someone was taken out, and the battle goes on. Stop waiting for them."""

    def margin(self, fight: Fight, winner: Side) -> str:
        """How the win came about, where that needs saying, such as "on points"."""
        return ""

    def winners(self, fight: Fight) -> list[Side] | None:
        """Asked after each round, and when a fighter leaves. None means that the battle goes on."""
        return None


class Extra(Hooks, ABC):
    """An extra is a rule that is laid over a mode."""

    @abstractmethod
    def applies(self, fight: Fight) -> bool: ...


class Option(Extra):
    """An option is an extra that is off until a lobby or the server switches it on."""

    name: str
    """What players type, and what is stored."""
    title: str
    rule: Markdown
    is_in_all = True
    """Whether `extras all` switches it on."""

    @abstractmethod
    def is_default(self, settings: WordbattleSettings) -> bool:
        """Whether this server's lobbies open with it."""

    def applies(self, fight: Fight) -> bool:
        return self.name in fight.switched_on

    def switch(self, fight: Fight, on: bool) -> None:
        fight.switch(self.name, on)

    def terms(self, fight: Fight) -> str:
        return md("✨ **{}:** {}", self.title, self.rule)


DEFAULT_MODE = "rounds"
MODES: dict[str, Mode] = {}
EXTRAS: list[Extra] = []
"""`game.py` lists the modes, and the extras in the order that they are called."""


def options() -> dict[str, Option]:
    return {each.name: each for each in EXTRAS if isinstance(each, Option)}


def options_on(fight: Fight) -> list[str]:
    return [name for name, each in options().items() if each.applies(fight)]


def mode_of(fight: Fight) -> Mode:
    return MODES[fight.battle.mode]


def hooks_of(fight: Fight) -> list[Hooks]:
    return [mode_of(fight), *(each for each in EXTRAS if each.applies(fight))]


def level_of(fight: Fight, fighter: Fighter) -> int:
    """Get the level that gives the fighter their HP and PP."""
    level: int = fighter.level
    for each in hooks_of(fight):
        level = each.fighting_level(fight, level)
    return level


def max_hp(fight: Fight, fighter: Fighter) -> int:
    return mode_of(fight).max_hp(level_of(fight, fighter))


def anyone_minds(guess: Guess) -> bool:
    return any(each.minds_miss(guess) for each in (*MODES.values(), *EXTRAS))
