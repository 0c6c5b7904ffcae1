"""This module counts each member's moves, and declares Snake's board."""

from parlorbot import Handlers
from parlorbot.kit import Board
from parlorbot_snake.models import Player
from parlorbot_snake.rules import Move
from parlorbot_snake.settings import SnakeContext

handlers = Handlers()

WORDS = Board(handlers, "words", Player.words, unit="word")


def count_move(ctx: SnakeContext, move: Move, good: bool) -> None:
    player, _ = Player.get_or_create(server=ctx.server.id, member=move.player)
    if good:
        player.longest_word = max(player.longest_word, move.word, key=len)
        WORDS.add(ctx, player)
    else:
        player.mistakes += 1
        player.save()
