"""These are Shiritori's rules, with no database and no Discord."""

import enum
import re
from collections.abc import Sequence

from parlorbot import tr
from parlorbot.kit.chains import Position
from parlorbot_lexicon import Language
from parlorbot_lexicon.spellings import is_known

RESTART_SECONDS = 2 * 60

GUARD_WINDOW_SECONDS = 15 * 60
GUARD_BLOCK_SECONDS = 2 * 3600
GUARD_STARTS, GUARD_ENDS = 5, 4

_JOINER = re.compile("['-]")
_FITTING_420 = {"weed", "four-twenty", "baked", "blazed", "lit", "high", "stoned"}


class Verdict(enum.Enum):
    """A verdict says whether a word counts, or why not."""

    TWICE_IN_A_ROW = enum.auto()
    WRONG_LETTER = enum.auto()
    SYMBOLS = enum.auto()
    DENIED = enum.auto()
    UNKNOWN = enum.auto()
    LOSING_ENDING = enum.auto()
    REPEAT = enum.auto()
    GOOD = enum.auto()


def judge_word(word: str, spelling: Language, house_rule: bool | None) -> Verdict:
    """The word by itself. `house_rule` is whether the server allows it, if it has said."""
    if not is_well_formed(word, spelling):
        return Verdict.SYMBOLS
    if house_rule is False:
        return Verdict.DENIED
    if not (house_rule or is_known(word, spelling.code)):
        return Verdict.UNKNOWN
    return Verdict.LOSING_ENDING if spelling.loses(word) else Verdict.GOOD


def judge_move(linked: str, standing: Verdict, player: int, position: Position) -> Verdict:
    """What ends a game comes last, so that a stray remark or a move out of turn never does.

    `linked` is the word as its language links it.
    """
    if player == position.last_player:
        return Verdict.TWICE_IN_A_ROW
    if standing is not Verdict.SYMBOLS and not linked.startswith(position.letter or ""):
        return Verdict.WRONG_LETTER
    if standing is not Verdict.GOOD:
        return standing
    return Verdict.REPEAT if position.has_word else Verdict.GOOD


def is_well_formed(word: str, spelling: Language) -> bool:
    return all(map(spelling.is_letters, _JOINER.split(word)))


def letters_in(word: str) -> int:
    return sum(map(str.isalpha, word))


def milestone(turn: int, word: str, jokes: bool) -> str | None:
    if turn % 100 == 0:
        return tr("Congrats we at turn {turn} 🎉").format(turn=turn)
    if jokes and turn == 69:
        return tr("I was thinking that too 😏") if word == "sixty-nine" else tr("Nice 😏")
    if jokes and turn == 420:
        return tr("You got some 🌿?") if word in _FITTING_420 else tr("Live in the moment. 🌿")
    return None


def trips_guard(recent: Sequence[str]) -> bool:
    """`recent` has a "start" or an "end" for each command carried out within the window."""
    return recent.count("start") >= GUARD_STARTS and recent.count("end") >= GUARD_ENDS
