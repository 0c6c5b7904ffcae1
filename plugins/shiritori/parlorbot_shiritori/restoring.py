"""This module brings an ended game back."""

from typing import Annotated

from parlorbot import Channel, Handlers, Range, Refused, md
from parlorbot.kit import count
from parlorbot.kit.chains import next_letter, quote
from parlorbot_shiritori import matches, opponents
from parlorbot_shiritori.models import Match
from parlorbot_shiritori.running import moderated, restart
from parlorbot_shiritori.settings import ShiritoriContext
from parlorbot_shiritori.word_lists import LISTS

handlers = Handlers()


@handlers.command(bare="never")
def restore(
    ctx: ShiritoriContext,
    channel: Channel | None = None,
    length: Annotated[int, Range(1, 100_000_000)] | None = None,
) -> None:
    """Bring back the last game, or choose among recent and longest ones. Needs Manage Messages.

    Args:
        channel: Whose game to bring back. This channel's, if left out.
        length: How many words the game had, if you know which you want.
    """
    there = moderated(ctx, channel)
    shelf, present = matches.shelf(there.channel.id), matches.running(there.channel.id)
    if not shelf.chains:
        raise Refused(md("There is no ended game to bring back in {}.", there.channel))
    if old := shelf.choose(present, length):
        _restore(ctx, there, old)
        return
    question = "Which game should come back in {}? The present one, of **{}**, is kept too."
    ctx.reply(
        md("No game that I have kept had {}.", count(length, "word")) if length else "",
        md(question, there.channel, count(present.turns, "word"))
        if present and present.turns
        else md("Which game should come back in {}?", there.channel),
        *shelf.controls(there, restore_game, restore_picked),
    )


@handlers.button
def restore_game(ctx: ShiritoriContext, channel_id: int, match_id: int) -> None:
    if not (channel := ctx.server.channel(channel_id)):
        raise Refused("That channel is gone.")
    there = moderated(ctx, channel)
    old = matches.shelf(channel_id).find(match_id)
    ctx.update("Restored.")
    _restore(ctx, there, old)


@handlers.button
def restore_picked(ctx: ShiritoriContext, channel_id: int, picks: list[str]) -> None:
    restore_game(ctx, channel_id, int(picks[0]))


def _restore(ctx: ShiritoriContext, there: ShiritoriContext, old: Match) -> None:
    there.claim()
    there.cancel(restart)
    farewell = md("")
    if present := matches.running(there.channel.id):
        farewell = opponents.send_off(there, present)
        matches.claim_record(present)
    matches.restore(there, old)
    there.log(md("↩️ In {}, {} restored a game of Shiritori.", there.channel, ctx.member))
    length, word = count(old.turns, "word"), old.last_word
    standing = md("It stands at **{}**.", length)
    if LISTS.may_say(ctx, word):
        standing = md("It stands at **{}**, ending in {}.", length, quote(word))
    news = md("↩️ {} restored the game. {} {}", ctx.member, standing, next_letter(old))
    if there.channel == ctx.channel:
        ctx.reply(farewell, news)
    else:
        there.post(farewell, news)
        ctx.reply(md("{} has its game back.", there.channel))
