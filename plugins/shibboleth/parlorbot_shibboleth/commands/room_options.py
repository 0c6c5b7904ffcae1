"""Each of these commands shows one of a room's own options, or with a value sets it."""

from collections.abc import Callable

from parlorbot import Handlers, Markdown, Refused, md
from parlorbot.kit import count
from parlorbot_shibboleth import lobby, rooms
from parlorbot_shibboleth.rules import Options
from parlorbot_shibboleth.settings import MaxGuess, NumWords, ShibbolethContext, Skew, VetoSeconds
from parlorbot_shibboleth.wording import percent

handlers = Handlers()


@handlers.command(aliases=["nw"])
def numwords(ctx: ShibbolethContext, words: NumWords | None = None) -> None:
    """See or set how many words this room's lists have.

    Args:
        words: From 4 to 100.
    """
    available = rooms.own_list_size(ctx)
    if words and available and words > available:
        raise Refused(f"This server's word list has only {available} words. Choose up to that.")
    _show_or_set(ctx, "numwords", words, _describe_numwords)


@handlers.command(aliases=["mg"])
def maxguess(ctx: ShibbolethContext, people: MaxGuess | None = None) -> None:
    """See or set how many people a team guess names in this room's big rounds.

    Args:
        people: From 2 to 6, counting the guesser.
    """
    _show_or_set(ctx, "maxguess", people, _describe_maxguess)


@handlers.command(aliases=["vd"])
def vetodur(ctx: ShibbolethContext, seconds: VetoSeconds | None = None) -> None:
    """See or set how long this room's veto lasts.

    Args:
        seconds: From 0, for no veto, to 999.
    """
    _show_or_set(ctx, "vetodur", seconds, _describe_vetodur)


@handlers.command(aliases=["sk"])
def skew(ctx: ShibbolethContext, chance: Skew | None = None) -> None:
    """See or set how often this room's rounds of 2, 3 or 4 are secretly dealt unevenly.

    Args:
        chance: From 0, for never, to 1, for always.
    """
    _show_or_set(ctx, "skew", chance, _describe_skew)


def _show_or_set(
    ctx: ShibbolethContext, name: str, value: float | None, describe: Callable[[Options], Markdown]
) -> None:
    round = rooms.current_round(ctx)
    if value is not None:
        if not (rooms.seat_of(ctx, ctx.member.id) or ctx.is_manager):
            raise Refused(
                md("Only players and managers can change that. Use `/shibboleth join` first.")
            )
        ctx.set_channel_setting(name, value)
        if ctx.holds_channel and round is None:
            lobby.refresh(ctx)
        for room in ctx.matches:
            if room.channel.parent_id == ctx.channel.id:  # a thread follows its channel
                lobby.redraw(room)
    options = rooms.options(ctx)
    if round and getattr(round.options, name) != getattr(options, name):
        ctx.reply(
            md("From the next round, {}.", describe(options)),
            md("-# In this round, {}.", describe(round.options)),
        )
    else:
        ctx.reply(
            md("{}, {}.", "In this room" if value is None else "From now on", describe(options))
        )


def _describe_numwords(options: Options) -> Markdown:
    return md("the list has **{}** words", options.numwords)


def _describe_maxguess(options: Options) -> Markdown:
    return md(
        "a team guess names only **{}** people when over {} are playing",
        options.maxguess,
        2 * options.maxguess,
    )


def _describe_vetodur(options: Options) -> Markdown:
    if not options.vetodur:
        return md("there is **no veto**: a team guess decides at once")
    return md("the veto lasts **{}**", count(options.vetodur, "second"))


def _describe_skew(options: Options) -> Markdown:
    if not options.skew:
        return md("skew is **off**: the teams are as even as they can be")
    return md(
        "skew is **{}**: that is the chance that 2, 3 or 4 players are secretly dealt "
        "0v2, 0v3 or 1v3",
        percent(options.skew),
    )
