"""This module gives Snake a server's own allowed and denied words."""

from parlorbot import Handlers, tr
from parlorbot.kit.chains import WordLists
from parlorbot_lexicon import is_offensive, is_word, read_move
from parlorbot_snake.models import Appeal, HouseWord, Player
from parlorbot_snake.rules import is_well_formed
from parlorbot_snake.settings import SnakeContext

handlers = Handlers()


def playable(text: str) -> str | None:
    word = read_move(text)
    return word if word and is_well_formed(word) else None


def _erase(ctx: SnakeContext, words: list[str]) -> None:
    holders = (Player.server == ctx.server.id) & Player.longest_word.in_(words)
    Player.update(longest_word="").where(holders).execute()


LISTS = WordLists(
    handlers,
    "Snake",
    HouseWord,
    Appeal,
    read=playable,
    shape=tr("Use only A to Z."),
    is_word=is_word,
    is_offensive=is_offensive,
    erase=_erase,
)
