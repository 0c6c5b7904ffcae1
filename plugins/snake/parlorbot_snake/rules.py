"""These are Snake's rules, with no database and no Discord."""

import enum
from dataclasses import dataclass

from parlorbot.kit.chains import Position
from parlorbot_lexicon import is_word
from parlorbot_snake.settings import SnakeSettings


class Mistake(enum.Enum):
    """A mistake is the reason that a word doesn't count."""

    SYMBOLS = enum.auto()
    WRONG_LETTER = enum.auto()
    TOO_SHORT = enum.auto()
    REPEAT = enum.auto()
    TWICE_IN_A_ROW = enum.auto()
    NOT_A_WORD = enum.auto()
    DENIED = enum.auto()
    LOSING_ENDING = enum.auto()


@dataclass(frozen=True)
class Move:
    """A move is a word that a player sent."""

    word: str
    player: int
    house_rule: bool | None = None
    """This says whether the server allows the word, if it has said."""


def find_mistake(move: Move, position: Position, settings: SnakeSettings) -> Mistake | None:
    spelling = settings.spelling
    if not spelling.is_letters(move.word):
        return Mistake.SYMBOLS
    if position.letter and not spelling.link(move.word).startswith(position.letter):
        return Mistake.WRONG_LETTER
    if len(move.word) < settings.shortest:
        return Mistake.TOO_SHORT
    if position.has_word and not settings.allow_duplicates:
        return Mistake.REPEAT
    if move.player == position.last_player and not settings.allow_consecutive:
        return Mistake.TWICE_IN_A_ROW
    if move.house_rule is False:
        return Mistake.DENIED
    if settings.dictionary and not (move.house_rule or is_word(move.word, settings.language)):
        return Mistake.NOT_A_WORD
    return Mistake.LOSING_ENDING if spelling.loses(move.word) else None


def endings(word: str, settings: SnakeSettings) -> list[str]:
    """List what the next word may have to start with, the strictest first."""
    return [
        settings.spelling.ending(word, size) for size in ((2, 1) if settings.hard_mode else (1,))
    ]


def breaks_chain(mistake: Mistake, settings: SnakeSettings) -> bool:
    """A denied word breaks nothing, since players can't see the server's list."""
    return settings.failure_action == "reset" and mistake is not Mistake.DENIED


def is_milestone(length: int) -> bool:
    return length == 50 or length % 100 == 0


def passes_record(length: int, earlier_record: int) -> bool:
    """A channel's first chain has no record to pass."""
    return 0 < earlier_record < length
