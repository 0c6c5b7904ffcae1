"""This module counts each member's moves, and declares Snake's board and record."""

from peewee import fn

from parlorbot import Handlers
from parlorbot.kit import Board, Record
from parlorbot_snake.models import Chain, Player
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


def _longest_chain(ctx: SnakeContext) -> int:
    longest = Chain.select(fn.MAX(Chain.length), fn.MAX(Chain.earlier_record))
    lengths = longest.where(Chain.server == ctx.server.id, Chain.is_current).scalar(as_tuple=True)
    return max(each or 0 for each in lengths)


Record(handlers, "Longest chain", _longest_chain, unit="word")
