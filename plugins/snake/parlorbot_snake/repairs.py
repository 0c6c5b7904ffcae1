"""Managers empty, restore and set a chain with these commands. None of them loses a chain."""

from typing import Annotated

from parlorbot import Channel, Handlers, Range, Refused, md, plural, tr
from parlorbot.kit import lines
from parlorbot_lexicon.spellings import (
    ENGLISH,
)
from parlorbot_snake import chains, wording
from parlorbot_snake.chains import UMPIRE
from parlorbot_snake.models import Chain, UsedWord
from parlorbot_snake.places import announce, snake_channel
from parlorbot_snake.settings import SnakeContext
from parlorbot_snake.word_lists import playable

MOST_WORDS = 100_000_000
_OTHER_LANGUAGE = tr(
    "That chain of {channel} was played in another language. Set `language` back to restore it."
)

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
        raise Refused(md(tr("The chain in {channel} is empty already."), channel=there.channel))
    chains.end(there, chain, ctx.now)
    facts = {"member": ctx.member, "channel": there.channel}
    news = plural(
        "🔄 {member} reset the chain at **{n} word**.",
        "🔄 {member} reset the chain at **{n} words**.",
        chain.length,
    )
    entry = plural(
        "🔄 In {channel}, {member} reset the chain at **{n} word**.",
        "🔄 In {channel}, {member} reset the chain at **{n} words**.",
        chain.length,
    )
    record = wording.ended_as_record(chain)
    there.log(lines([md(entry, **facts), record]))
    # It names the channel, or the command would change the chain wherever the manager is.
    receipt = tr(
        "{channel} has an empty chain now. `/snake restore channel:`{channel} undoes that."
    )
    announce(ctx, there, lines([md(news, **facts), record, wording.ANY_WORD]), md(receipt, **facts))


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
    shelf = chains.shelf(there.channel.id, there.settings.language)
    current = chains.current(there.channel.id)
    if not shelf.chains and chains.shelf(there.channel.id).chains:
        raise Refused(md(_OTHER_LANGUAGE, channel=there.channel))
    if not shelf.chains:
        nothing = tr("There is no break or reset to undo in {channel}.")
        raise Refused(md(nothing, channel=there.channel))
    if old := shelf.choose(current, length):
        _restore(ctx, there, old)
        return
    question = md(tr("Which chain should come back in {channel}?"), channel=there.channel)
    kept = plural(
        "The present one, of **{n} word**, is kept too.",
        "The present one, of **{n} words**, is kept too.",
        current.length,
    )
    missing = plural(
        "No chain that I have kept had {n} word.",
        "No chain that I have kept had {n} words.",
        length or 0,
    )
    ctx.reply(
        missing if length else "",
        md("{} {}", question, md(kept)) if current.length else question,
        *shelf.controls(there, restore_chain, restore_picked),
    )


@handlers.button(managers=True, former_names=["restore_anyway"])
def restore_chain(ctx: SnakeContext, channel_id: int, chain_id: int) -> None:
    if not ctx.server.channel(channel_id):
        raise Refused(tr("That channel is gone."))
    there = snake_channel(ctx, ctx.server.channel(channel_id))
    old = chains.shelf(channel_id).find(chain_id)
    if old.language != there.settings.language:
        raise Refused(md(_OTHER_LANGUAGE, channel=there.channel))
    ctx.update(tr("Restored."))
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
        raise Refused(md(tr("Give me a `length`, a `last_word` or a `record`.")))
    was = tr("Its length was {length:,}, and the record {record:,}.")
    before = md("-# {}", md(was, length=chain.length, record=chain.record))
    if length and length < chain.length:
        chain.earlier_record = chain.record
    chain.length = length or chain.length
    if last_word is not None:
        _set_last_word(there, chain, last_word)
    if chain.length and not chain.last_word:
        raise Refused(md(tr("The chain is empty, so give me its `last_word` too.")))
    if record is not None and record < chain.length:
        why = tr(
            "The record can't be below the chain's length, which is {length:,}. "
            "Nothing was changed."
        )
        raise Refused(md(why, length=chain.length))
    chain.earlier_record = chain.earlier_record if record is None else record
    chain.record_announced = chain.length > chain.earlier_record > 0
    chain.save()

    facts = {"member": ctx.member, "channel": there.channel}
    best = md(tr("The record is **{record:,}**."), record=chain.record)
    state = lines([wording.standing(there, chain), best, before])
    there.log(md("{} {}", md(tr("✍️ In {channel}, {member} set the chain."), **facts), state))
    news = md("{} {}", md(tr("✍️ {member} set the chain."), **facts), state)
    announce(ctx, there, news, md(tr("The chain in {channel} is set."), **facts))


def _set_last_word(ctx: SnakeContext, chain: Chain, typed: str) -> None:
    word = playable(typed, chain.language)
    if not word and chain.language == ENGLISH:
        raise Refused(
            tr("The last word must be one word, of the letters A to Z. Nothing was changed.")
        )
    if not word:
        why = tr(
            "The last word must be one word in the channel's language, {language}. "
            "Nothing was changed."
        )
        raise Refused(why.format(language=chain.spelling.name))
    if chain.spelling.loses(word):
        why = tr("No word may end in {letter}.").format(letter=chain.spelling.ending(word))
        raise Refused(md("{} {}", why, tr("Nothing was changed.")))
    UMPIRE.replace(ctx, chain, chain, ctx.now)
    chain.last_word, chain.last_player, chain.last_message = word, None, None
    chain.length = chain.length or 1
    UsedWord.get_or_create(chain=chain.id, word=word)
    chain.next_start = chains.next_start(ctx, chain, thorough=True)


def _restore(ctx: SnakeContext, there: SnakeContext, old: Chain) -> None:
    chains.restore(there, old, in_place_of=chains.current(there.channel.id))
    facts = {"member": ctx.member, "channel": there.channel}
    there.log(md(tr("↩️ In {channel}, {member} restored the chain."), **facts))
    news = md(tr("↩️ {member} restored the chain."), **facts)
    receipt = md(tr("{channel} has its chain back."), **facts)
    announce(ctx, there, md("{} {}", news, wording.standing(there, old)), receipt)
