"""These are Shiritori's boards and records. Words played with an AI are kept apart."""

from functools import partial

from parlorbot import Context, Handlers, plural, tr
from parlorbot.kit import Board, Record
from parlorbot_shiritori import models
from parlorbot_shiritori.models import Player

handlers = Handlers()


def _words(number: int) -> str:
    return plural("{n} word", "{n} words", number)


# Translators: a board's title, as in "Shiritori: words".
WORDS = Board(handlers, "words", Player.words, unit=_words, title=tr("words"))
WITH_AI = Board(
    handlers, "with_ai", Player.words_with_ai, unit=_words, title=tr("words with an AI")
)


def _longest_game(ctx: Context, with_ai: bool) -> int:
    found = models.Record.get_or_none(server=ctx.server.id, with_ai=with_ai)
    return found.turns if found else 0


Record(handlers, "Longest game", partial(_longest_game, with_ai=False), unit="turn")
Record(handlers, "Longest game with an AI", partial(_longest_game, with_ai=True), unit="turn")
