"""These are Shiritori's boards. Words played with an AI are kept apart."""

from parlorbot import Handlers
from parlorbot.kit import Board
from parlorbot_shiritori.models import Player

handlers = Handlers()

WORDS = Board(handlers, "words", Player.words, unit="word")
WITH_AI = Board(handlers, "with_ai", Player.words_with_ai, unit="word", title="words with an AI")
