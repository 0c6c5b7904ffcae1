"""This module gives Snake a server's own allowed and denied words."""

from parlorbot import Handlers, tr
from parlorbot.kit.chains import WordLists
from parlorbot_lexicon import read_move
from parlorbot_lexicon.spellings import (
    ENGLISH,
    is_known,
    is_rude,
    readings,
    spelling_of,
)
from parlorbot_snake.models import Appeal, HouseWord, Player
from parlorbot_snake.settings import SnakeContext

handlers = Handlers()


def playable(text: str, language: str) -> str | None:
    typed, spelling = read_move(text, language), spelling_of(language)
    return readings(typed, spelling)[0] if typed and spelling.is_letters(typed) else None


def _shape(ctx: SnakeContext) -> str:
    if ctx.settings.language == ENGLISH:
        return tr("Use only A to Z.")
    only = tr("Use only the letters of this channel's language, {language}.")
    return only.format(language=ctx.settings.spelling.name)


def _erase(ctx: SnakeContext, words: list[str]) -> None:
    here = (Player.server == ctx.server.id) & (Player.longest_language == ctx.settings.language)
    Player.update(longest_word="").where(here & Player.longest_word.in_(words)).execute()


LISTS = WordLists(
    handlers,
    "Snake",
    HouseWord,
    Appeal,
    read=playable,
    shape=_shape,
    is_word=is_known,
    is_offensive=is_rude,
    erase=_erase,
    spelling=lambda ctx: ctx.settings.spelling,
)
