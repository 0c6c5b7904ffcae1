"""This module brings an ended game back."""

from typing import Annotated

from parlorbot import Channel, Handlers, Range, Refused, md, plural, tr
from parlorbot.kit.chains import next_letter, quote
from parlorbot_shiritori import matches, opponents
from parlorbot_shiritori.models import Match
from parlorbot_shiritori.running import moderated, restart
from parlorbot_shiritori.settings import ShiritoriContext
from parlorbot_shiritori.word_lists import LISTS

_OTHER_LANGUAGE = tr(
    "That game of {channel} was played in another language. Set `language` back to restore it."
)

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
    shelf = matches.shelf(there.channel.id, there.settings.language)
    present = matches.running(there.channel.id)
    if not shelf.chains and matches.shelf(there.channel.id).chains:
        raise Refused(md(_OTHER_LANGUAGE, channel=there.channel))
    if not shelf.chains:
        nothing = tr("There is no ended game to bring back in {channel}.")
        raise Refused(md(nothing, channel=there.channel))
    if old := shelf.choose(present, length):
        _restore(ctx, there, old)
        return
    question = md(tr("Which game should come back in {channel}?"), channel=there.channel)
    if present and present.turns:
        kept = plural(
            "The present one, of **{n} word**, is kept too.",
            "The present one, of **{n} words**, is kept too.",
            present.turns,
        )
        question = md("{} {}", question, md(kept))
    missing = plural(
        "No game that I have kept had {n} word.",
        "No game that I have kept had {n} words.",
        length or 0,
    )
    ctx.reply(
        missing if length else "",
        question,
        *shelf.controls(there, restore_game, restore_picked),
    )


@handlers.button
def restore_game(ctx: ShiritoriContext, channel_id: int, match_id: int) -> None:
    if not (channel := ctx.server.channel(channel_id)):
        raise Refused(tr("That channel is gone."))
    there = moderated(ctx, channel)
    old = matches.shelf(channel_id).find(match_id)
    if old.language != there.settings.language:
        raise Refused(md(_OTHER_LANGUAGE, channel=there.channel))
    ctx.update(tr("Restored."))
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
    facts = {"member": ctx.member, "channel": there.channel, "word": quote(old.last_word)}
    there.log(md(tr("↩️ In {channel}, {member} restored a game of Shiritori."), **facts))
    stands = plural("It stands at **{n} word**.", "It stands at **{n} words**.", old.turns)
    if LISTS.may_say(there, old.last_word):
        stands = plural(
            "It stands at **{n} word**, ending in {word}.",
            "It stands at **{n} words**, ending in {word}.",
            old.turns,
        )
    restored = md(tr("↩️ {member} restored the game."), **facts)
    news = md("{} {} {}", restored, md(stands, **facts), next_letter(old))
    if there.channel == ctx.channel:
        ctx.reply(farewell, news)
    else:
        there.post(farewell, news)
        ctx.reply(md(tr("{channel} has its game back."), **facts))
