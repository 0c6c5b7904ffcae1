"""These are Shibboleth's boards."""

from parlorbot import Handlers
from parlorbot.kit import Board
from parlorbot_shibboleth.models import Player

handlers = Handlers()

WINS = Board(handlers, "wins", Player.wins, unit="win")
GUESSES = Board(
    handlers, "guesses", Player.right_guesses, unit="right guess", plural="right guesses"
)
