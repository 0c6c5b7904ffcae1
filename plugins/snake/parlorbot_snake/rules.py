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


@dataclass(frozen=True)
class Move:
    """A move is a word that a player sent."""

    word: str
    player: int
    sent_at: float


def find_mistake(move: Move, position: Position, settings: SnakeSettings) -> Mistake | None:
    if not (move.word.isascii() and move.word.isalpha()):
        return Mistake.SYMBOLS
    if position.letter and move.word[0] != position.letter:
        return Mistake.WRONG_LETTER
    if len(move.word) < settings.min_length:
        return Mistake.TOO_SHORT
    if position.has_word and not settings.allow_duplicates:
        return Mistake.REPEAT
    if move.player == position.last_player and not settings.allow_consecutive:
        return Mistake.TWICE_IN_A_ROW
    if settings.dictionary and not is_word(move.word):
        return Mistake.NOT_A_WORD
    return None


def passes_record(length: int, earlier_record: int) -> bool:
    """A channel's first chain has no record to pass."""
    return 0 < earlier_record < length
