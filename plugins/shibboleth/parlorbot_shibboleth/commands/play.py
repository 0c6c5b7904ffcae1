"""These commands join, start, guess and stop."""

import re
from collections.abc import Mapping
from typing import Annotated

from parlorbot import Handlers, Member, Refused, Rest, Signpost, Suggest, md, tr
from parlorbot_shibboleth import (
    abandoning,
    guesses,
    lobby,
    menus,
    pauses,
    rooms,
    rounds,
    vocabulary,
)
from parlorbot_shibboleth.models import Round
from parlorbot_shibboleth.settings import ShibbolethContext
from parlorbot_shibboleth.wording import everyone

_FILLER = re.compile(r"(?<![^\s,])(?:me|myself|and|&|\+)(?![^\s,])", re.IGNORECASE)

handlers = Handlers()
handlers.offer(Signpost(rooms.refuse_if_playing_elsewhere))


@handlers.command(aliases=["j"])
def join(ctx: ShibbolethContext, members: list[Member] | None = None) -> None:
    """Join this channel's room, or open one. During a round, you queue for the next.

    Args:
        members: Others to add, if you are a manager.
    """
    refusal = tr("Only a manager can add other people. They can do it themselves.")
    lobby.join(ctx, _self_or(ctx, members, refusal), ctx.reply)


@handlers.command(aliases=["uj", "leave"], bare="held")
def unjoin(ctx: ShibbolethContext, members: Rest | None = None) -> None:
    """Leave this room. During a round, you leave at its end.

    Args:
        members: Others to remove, if you are a manager.
    """
    seated = _members(ctx, [seat.member for seat in rooms.seats(ctx)])
    named = ctx.read_members(members, among=seated) if members else None
    refusal = tr("Only a manager can remove other people. They can do it themselves.")
    lobby.leave(ctx, _self_or(ctx, named, refusal), ctx.reply)


# Discord allows /shibboleth 25 subcommands, and all 25 are released. `!leave` is unjoin's.
@handlers.command(name="quit", slash="shibboleth-leave", bare="never")
def leave(ctx: ShibbolethContext) -> None:
    """Leave this Shibboleth room. During a round, you leave at its end."""
    lobby.leave(ctx, [ctx.member], ctx.reply)


@handlers.command(aliases=["s"])
def start(ctx: ShibbolethContext) -> None:
    """Begin a round with everyone who has joined."""
    if ctx.holds_channel:
        rounds.start(ctx, ctx.reply)
    else:
        lobby.invite(ctx, md("-# {}", md(tr("For any other game here, see `/help`."))))


@handlers.command(replies="quiet", bare="held")
def word(ctx: ShibbolethContext) -> None:
    """See your secret word, privately."""
    round = rooms.require_round(ctx)
    secret = rounds.your_word(ctx, round, rooms.require_hand(ctx, round))
    if ctx.message:
        ctx.dm(ctx.member, *secret)  # if that fails, they are pointed to the button
    else:
        ctx.reply_privately(*secret)


def _listed_words(ctx: ShibbolethContext, typed: Mapping[str, str]) -> list[str]:
    round = rooms.current_round(ctx)
    return round.words if round else []


# Guesses are quiet, since Discord lets everyone read the options of a public slash command, and a
# refused one may hold the player's own word.
@handlers.command(aliases=["gw"], replies="quiet", catch_up=True)
def guessword(ctx: ShibbolethContext, word: Annotated[Rest, Suggest(_listed_words)]) -> None:
    """Guess the other team's word. That ends the round.

    Args:
        word: The word on the list that you think the other team has.
    """
    round = rooms.require_round(ctx)
    guesser = guesses.require_guesser(ctx, round)
    guesses.guess_word(
        ctx, round, guesser, vocabulary.find(word, round.words, round.options.language)
    )
    _acknowledge(ctx)


@handlers.command(aliases=["gt"], replies="quiet", catch_up=True)
def guessteam(ctx: ShibbolethContext, members: Rest | None = None) -> None:
    """Guess who is on your own team. That opens the veto.

    Args:
        members: Your teammates, by mention or name. You are counted, named or not.
    """
    round = rooms.require_round(ctx)
    guesser, text = guesses.require_team_guesser(ctx, round), members or ""
    named = _positions(ctx, round, text)
    if named or text.casefold() in ("me", "myself"):
        guesses.guess_team(ctx, round, guesser, named)
        _acknowledge(ctx)
    else:  # on a phone, easily sent too soon
        ctx.reply(*(menus.ask_if_alone if ctx.message else menus.team_menu)(ctx, round))


@handlers.command(bare="held")
def pause(ctx: ShibbolethContext) -> None:
    """Hold all guesses, and the veto's clock, for up to 10 minutes. You get one pause a round."""
    pauses.pause(ctx, rooms.require_round(ctx), ctx.reply)


@handlers.command(bare="held")
def unpause(ctx: ShibbolethContext) -> None:
    """Resume a paused round."""
    pauses.unpause(ctx, rooms.require_round(ctx), ctx.reply)


@handlers.command(aliases=["a"], bare="held")
def abandon(ctx: ShibbolethContext) -> None:
    """Vote to end the round with no result. A manager ends it at once."""
    abandoning.abandon(ctx, rooms.require_round(ctx), ctx.reply)


def _self_or(ctx: ShibbolethContext, named: list[Member] | None, refusal: str) -> list[Member]:
    members = named or [ctx.member]
    if members != [ctx.member] and not ctx.is_manager:
        raise Refused(refusal)
    return members


def _members(ctx: ShibbolethContext, member_ids: list[int]) -> list[Member]:
    return [member for each in member_ids if (member := ctx.find_member(each))]


def _positions(ctx: ShibbolethContext, round: Round, text: str) -> list[int]:
    players = _members(ctx, [hand.member for hand in round.hands])
    # "Me and Bob" names Bob, unless one of those little words is part of a player's name.
    taken = {part.casefold() for each in players for part in f"{each} {each.username}".split()}
    names = _FILLER.sub(lambda found: found[0] if found[0].casefold() in taken else ",", text)
    positions = []
    for member in ctx.read_members(names, among=players) if names.strip(", ") else ():
        if not (hand := round.hand_of(member.id)):
            raise Refused(
                md(
                    tr("{player} isn't in this round. Its players are {players}."),
                    player=member,
                    players=everyone(round.hands),
                )
            )
        positions.append(hand.position)
    return positions


def _acknowledge(ctx: ShibbolethContext) -> None:
    """A slash command needs an answer of its own, beside the news in the channel."""
    if ctx.message is None:
        ctx.reply(tr("Your guess is in."))
