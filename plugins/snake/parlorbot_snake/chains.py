"""These functions read and change the stored chains."""

from collections.abc import Collection
from functools import partial

from parlorbot import Handlers
from parlorbot.kit.chains import Position, Shelf, Umpire
from parlorbot_lexicon import has_run_out, read_message
from parlorbot_lexicon.spellings import (
    ENGLISH,
)
from parlorbot_snake.models import Chain, UsedWord
from parlorbot_snake.rules import endings
from parlorbot_snake.settings import SnakeContext
from parlorbot_snake.word_lists import LISTS

PLENTY = 400
"""Whether a letter with more words than this has run out is asked only when someone is wrong."""

handlers = Handlers()

UMPIRE = Umpire(
    handlers,
    lambda ctx: current(ctx.channel.id) if ctx.holds_channel else None,
    read=lambda text, language: read_message(text, language).words_shown,
    may_say=LISTS.may_say,
    mark=lambda ctx: ctx.settings.success_emoji,
    endings=lambda ctx, word: endings(word, ctx.settings),
)


def current(channel_id: int) -> Chain:
    """Get a channel's chain. Every Snake channel has one, from the moment it is added."""
    return Chain.get(channel=channel_id, is_current=True)


def shelf(channel_id: int, language: str | None = None) -> Shelf[Chain]:
    """Get a channel's ended chains, or those of them that were played in one language."""
    ended = Chain.filter(channel=channel_id, is_current=False)
    return Shelf(each for each in ended if language in (None, each.language))


def ensure(ctx: SnakeContext) -> Chain:
    """Get the chain of a channel that is being added, whose language may have changed meanwhile."""
    here = {"server": ctx.server.id, "channel": ctx.channel.id, "is_current": True}
    chain = Chain.get_or_create(**here, defaults={"language": ctx.settings.language})[0]
    if chain.language != ctx.settings.language:
        end(ctx, chain, ctx.now)
    return current(ctx.channel.id)


def position(ctx: SnakeContext, chain: Chain, word: str) -> Position:
    used = UsedWord.get_or_none(chain=chain.id, word=word) is not None
    letter = chain.next_letter
    # Where two letters were waived, whoever knows a word for them may still play it.
    if chain.last_word:
        strictest = endings(chain.last_word, ctx.settings)[0]
        letter = strictest if chain.spelling.link(word).startswith(strictest) else letter
    return Position(letter, chain.last_player, used)


def next_start(ctx: SnakeContext, chain: Chain, *, thorough: bool = False) -> str:
    """Find what should follow the last word: the strictest ending that has words left, or ""."""
    settings, most_taken = ctx.settings, None if thorough else min(chain.length, PLENTY)
    for start in endings(chain.last_word, settings) if chain.last_word else ():
        # In other languages, many words end in a letter that starts next to none.
        if len(start) == 1 and not settings.dictionary and settings.language == ENGLISH:
            return start
        taken = partial(_taken, ctx, chain)
        if not has_run_out(
            start,
            taken,
            shortest=settings.shortest,
            most_taken=most_taken,
            language=settings.language,
        ):
            return start
    return ""


def end(ctx: SnakeContext, chain: Chain, moment: float, broken_by: int | None = None) -> None:
    """Put a chain aside, and start an empty one."""
    fresh = Chain(server=chain.server, channel=chain.channel, earlier_record=chain.record)
    fresh.language = ctx.settings.language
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
    denied = LISTS.denied(chain.server, words, ctx.settings.language)
    used = UsedWord.filter(chain=chain.id).where(UsedWord.word.in_(words))
    return denied.union(row.word for row in (() if ctx.settings.allow_duplicates else used))
