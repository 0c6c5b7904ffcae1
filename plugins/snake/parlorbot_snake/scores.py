"""This module counts each member's moves, and declares Snake's board and record."""

from peewee import fn

from parlorbot import Handlers, plural, tr
from parlorbot.kit import Board, Record
from parlorbot_lexicon.spellings import (
    is_known,
    is_rude,
)
from parlorbot_snake.models import Chain, Player
from parlorbot_snake.rules import Move
from parlorbot_snake.settings import MOST_SAVES, WORDS_FOR_A_SAVE, SnakeContext
from parlorbot_snake.word_lists import LISTS

handlers = Handlers()

WORDS = Board(
    handlers,
    "words",
    Player.words,
    unit=lambda n: plural("{n} word", "{n} words", n),
    # Translators: a board's title, as in "Snake: words".
    title=tr("words"),
)


def count_word(ctx: SnakeContext, move: Move) -> int | None:
    """Count a good word. If that earns a save, returns how many the player has."""
    player, _ = Player.get_or_create(server=ctx.server.id, member=move.player)
    held, its_language = player.longest_word, player.longest_language
    # One that is never shown would never be struck, and would keep out shorter ones for good.
    if held and (
        is_rude(held, its_language)
        or not (is_known(held, its_language) or LISTS.rule_for(ctx, held, its_language))
    ):
        player.longest_word = ""
    word, language = move.word, ctx.settings.language
    is_longest = len(word) > len(player.longest_word)
    if is_longest and (move.house_rule or is_known(word, language)) and not is_rude(word, language):
        player.longest_word, player.longest_language = word, language
    if ctx.settings.has_saves and player.saves < MOST_SAVES:
        player.streak += 1
    if earns_save := player.streak >= WORDS_FOR_A_SAVE:
        player.saves, player.streak = player.saves + 1, 0
    WORDS.add(ctx, player)
    return player.saves if earns_save else None


def count_mistake(ctx: SnakeContext, use_save: bool) -> int | None:
    """Count a mistake. If a save absorbs it, returns how many the player has left."""
    player, _ = Player.get_or_create(server=ctx.server.id, member=ctx.member.id)
    is_saved = use_save and ctx.settings.has_saves and player.saves > 0
    player.mistakes, player.streak = player.mistakes + 1, 0
    player.saves -= is_saved
    player.save()
    return player.saves if is_saved else None


def _longest_chain(ctx: SnakeContext) -> int:
    longest = Chain.select(fn.MAX(Chain.length), fn.MAX(Chain.earlier_record))
    lengths = longest.where(Chain.server == ctx.server.id, Chain.is_current).scalar(as_tuple=True)
    return max(each or 0 for each in lengths)


Record(handlers, "Longest chain", _longest_chain, unit="word")
