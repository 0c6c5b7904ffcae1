"""Managers empty, restore and set a chain with these commands. None of them loses a chain."""

from typing import Annotated

from parlorbot import Channel, Handlers, Range, Refused, md
from parlorbot.kit import count
from parlorbot_snake import chains, wording
from parlorbot_snake.chains import UMPIRE
from parlorbot_snake.models import Chain, UsedWord
from parlorbot_snake.places import announce, snake_channel
from parlorbot_snake.settings import SnakeContext
from parlorbot_snake.word_lists import playable

MOST_WORDS = 100_000_000

handlers = Handlers()

manager_command = handlers.command(managers=True, bare="never")


@manager_command
def reset(ctx: SnakeContext, channel: Channel | None = None) -> None:
    """Empty a channel's chain. The record stays.

    Args:
        channel: Whose chain to empty. This channel's, if left out.
    """
    there = snake_channel(ctx, channel)
    chain = chains.current(there.channel.id)
    if not chain.length:
        raise Refused(md("The chain in {} is empty already.", there.channel))
    chains.end(there, chain, ctx.now)
    news = md("{} reset the chain at **{}**.", ctx.member, count(chain.length, "word"))
    if chain.length > chain.earlier_record:
        news += md("\n🏆 That chain is the channel's new record!")
    there.log(md("🔄 In {}, {}", there.channel, news))
    # It names the channel, or the command would change the chain wherever the manager is.
    receipt = md(
        "{0} has an empty chain now. `/snake restore channel:`{0} undoes that.", there.channel
    )
    announce(ctx, there, md("🔄 {}\nAny word starts a new chain.", news), receipt)


@manager_command
def restore(
    ctx: SnakeContext,
    channel: Channel | None = None,
    length: Annotated[int, Range(1, MOST_WORDS)] | None = None,
) -> None:
    """Undo the last break or reset, or choose among recent and longest chains.

    Args:
        channel: Whose chain to bring back. This channel's, if left out.
        length: How many words the chain had, if you know which you want.
    """
    there = snake_channel(ctx, channel)
    shelf, current = chains.shelf(there.channel.id), chains.current(there.channel.id)
    if not shelf.chains:
        raise Refused(md("There is no break or reset to undo in {}.", there.channel))
    if old := shelf.choose(current, length):
        _restore(ctx, there, old)
        return
    question = "Which chain should come back in {}? The present one, of **{}**, is kept too."
    ctx.reply(
        md("No chain that I have kept had {}.", count(length, "word")) if length else "",
        md(question, there.channel, count(current.length, "word"))
        if current.length
        else md("Which chain should come back in {}?", there.channel),
        *shelf.controls(there, restore_chain, restore_picked),
    )


@handlers.button(managers=True, former_names=["restore_anyway"])
def restore_chain(ctx: SnakeContext, channel_id: int, chain_id: int) -> None:
    if not ctx.server.channel(channel_id):
        raise Refused("That channel is gone.")
    there = snake_channel(ctx, ctx.server.channel(channel_id))
    old = chains.shelf(channel_id).find(chain_id)
    ctx.update("Restored.")
    _restore(ctx, there, old)


@handlers.button(managers=True)
def restore_picked(ctx: SnakeContext, channel_id: int, picks: list[str]) -> None:
    restore_chain(ctx, channel_id, int(picks[0]))


@handlers.command(name="set", managers=True, bare="never")
def set_chain(
    ctx: SnakeContext,
    length: Annotated[int, Range(1, MOST_WORDS)] | None = None,
    last_word: str | None = None,
    record: Annotated[int, Range(0, MOST_WORDS)] | None = None,
    channel: Channel | None = None,
) -> None:
    """Set a chain's length, last word or record, to carry on from another bot.

    Args:
        length: How many words the chain has.
        last_word: The word that the next player follows.
        record: The most words that a chain there has had.
        channel: Whose chain to set. This channel's, if left out.
    """
    there = snake_channel(ctx, channel)
    chain = chains.current(there.channel.id)
    if length is None and last_word is None and record is None:
        raise Refused(md("Give me a `length`, a `last_word` or a `record`."))
    before = md("-# Its length was {:,}, and the record {:,}.", chain.length, chain.record)
    if length and length < chain.length:
        chain.earlier_record = chain.record
    chain.length = length or chain.length
    if last_word is not None:
        _set_last_word(there, chain, last_word)
    if chain.length and not chain.last_word:
        raise Refused(md("The chain is empty, so give me its `last_word` too."))
    if record is not None and record < chain.length:
        why = "The record can't be below the chain's length, which is {:,}. Nothing was changed."
        raise Refused(md(why, chain.length))
    chain.earlier_record = chain.earlier_record if record is None else record
    chain.record_announced = chain.length > chain.earlier_record > 0
    chain.save()

    news = md("{} set the chain. {}", ctx.member, wording.standing(there, chain))
    news += md("\nThe record is **{:,}**.\n{}", chain.record, before)
    there.log(md("✍️ In {}, {}", there.channel, news))
    announce(ctx, there, md("✍️ {}", news), md("The chain in {} is set.", there.channel))


def _set_last_word(ctx: SnakeContext, chain: Chain, typed: str) -> None:
    if not (word := playable(typed)):
        raise Refused("The last word must be one word, of the letters A to Z. Nothing was changed.")
    UMPIRE.replace(ctx, chain, chain, ctx.now)
    chain.last_word, chain.last_player, chain.last_message = word, None, None
    chain.length = chain.length or 1
    UsedWord.get_or_create(chain=chain.id, word=word)
    chain.next_start = chains.next_start(ctx, chain, thorough=True)


def _restore(ctx: SnakeContext, there: SnakeContext, old: Chain) -> None:
    chains.restore(there, old, in_place_of=chains.current(there.channel.id))
    news = md("{} restored the chain.", ctx.member)
    there.log(md("↩️ In {}, {}", there.channel, news))
    news = md("↩️ {} {}", news, wording.standing(there, old))
    announce(ctx, there, news, md("{} has its chain back.", there.channel))
