"""These functions read and change the stored chains."""

from collections.abc import Collection
from functools import partial

from parlorbot import Handlers
from parlorbot.kit.chains import Position, Shelf, Umpire
from parlorbot_lexicon import has_run_out, read_message
from parlorbot_snake.models import Chain, HouseWord, UsedWord
from parlorbot_snake.rules import endings
from parlorbot_snake.settings import SnakeContext
from parlorbot_snake.word_lists import LISTS

PLENTY = 400
"""Whether a letter with more words than this has run out is asked only when someone is wrong."""

handlers = Handlers()

UMPIRE = Umpire(
    handlers,
    lambda ctx: current(ctx.channel.id) if ctx.holds_channel else None,
    read=lambda text: read_message(text).words_shown,
    may_say=LISTS.may_say,
    mark=lambda ctx: ctx.settings.success_emoji,
    endings=lambda ctx, word: endings(word, ctx.settings),
)


def current(channel_id: int) -> Chain:
    """Get a channel's chain. Every Snake channel has one, from the moment it is added."""
    return Chain.get(channel=channel_id, is_current=True)


def shelf(channel_id: int) -> Shelf[Chain]:
    return Shelf(Chain.filter(channel=channel_id, is_current=False))


def ensure(server_id: int, channel_id: int) -> Chain:
    chain: Chain = Chain.get_or_create(server=server_id, channel=channel_id, is_current=True)[0]
    return chain


def position(ctx: SnakeContext, chain: Chain, word: str) -> Position:
    used = UsedWord.get_or_none(chain=chain.id, word=word) is not None
    letter = chain.next_letter
    # Where two letters were waived, whoever knows a word for them may still play it.
    if chain.last_word and word.startswith(strictest := endings(chain.last_word, ctx.settings)[0]):
        letter = strictest
    return Position(letter, chain.last_player, used)


def next_start(ctx: SnakeContext, chain: Chain, *, thorough: bool = False) -> str:
    """Find what should follow the last word: the strictest ending that has words left, or ""."""
    settings, most_taken = ctx.settings, None if thorough else min(chain.length, PLENTY)
    for start in endings(chain.last_word, settings) if chain.last_word else ():
        if len(start) == 1 and not settings.dictionary:
            return start
        taken = partial(_taken, ctx, chain)
        if not has_run_out(start, taken, shortest=settings.min_length, most_taken=most_taken):
            return start
    return ""


def end(ctx: SnakeContext, chain: Chain, moment: float, broken_by: int | None = None) -> None:
    """Put a chain aside, and start an empty one."""
    fresh = Chain(server=chain.server, channel=chain.channel, earlier_record=chain.record)
    if broken_by:
        chain.broken_at, chain.broken_by = moment, broken_by
    _swap(ctx, chain, fresh, moment)


def restore(ctx: SnakeContext, old: Chain, in_place_of: Chain) -> None:
    record = in_place_of.record
    old.earlier_record = record if record > old.length else min(old.earlier_record, record)
    old.is_current, old.was_restored = True, True
    old.ended_at, old.broken_at, old.broken_by = None, None, None
    old.next_start = next_start(ctx, old, thorough=True)
    _swap(ctx, in_place_of, old, ctx.now)


def _swap(ctx: SnakeContext, leaving: Chain, coming: Chain, moment: float) -> None:
    UMPIRE.replace(ctx, leaving, coming, moment)
    coming.save()
    if not leaving.length:
        leaving.delete_instance()
        return
    leaving.is_current, leaving.ended_at = False, moment
    leaving.save()
    for forgotten in shelf(leaving.channel).outdone():
        forgotten.delete_instance()


def _taken(ctx: SnakeContext, chain: Chain, words: list[str]) -> Collection[str]:
    denied = HouseWord.filter(server=chain.server, allowed=False).where(HouseWord.word.in_(words))
    used = UsedWord.filter(chain=chain.id).where(UsedWord.word.in_(words))
    return {row.word for row in (*denied, *(() if ctx.settings.allow_duplicates else used))}
