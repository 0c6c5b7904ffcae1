"""Each of these commands shows one of a room's own options, or with a value sets it."""

from collections.abc import Callable
from typing import NamedTuple

from parlorbot import Handlers, Refused, md, plural, tr
from parlorbot_shibboleth import lobby, rooms
from parlorbot_shibboleth.rules import Options
from parlorbot_shibboleth.settings import MaxGuess, NumWords, ShibbolethContext, Skew, VetoSeconds
from parlorbot_shibboleth.wording import in_seconds, percent

handlers = Handlers()


class _Tenses(NamedTuple):
    """These state an option's value, in a whole sentence for each time at which it may hold."""

    in_this_room: str
    from_now_on: str
    from_next_round: str
    in_this_round: str

    def filled(self, **values: object) -> "_Tenses":
        return _Tenses(*(md(each, **values) for each in self))


@handlers.command(aliases=["nw"])
def numwords(ctx: ShibbolethContext, words: NumWords | None = None) -> None:
    """See or set how many words this room's lists have.

    Args:
        words: From 4 to 100.
    """
    available = rooms.own_list_size(ctx)
    if words and available and words > available:
        raise Refused(
            plural(
                "This server's word list has only {n} word. Choose up to that.",
                "This server's word list has only {n} words. Choose up to that.",
                available,
            )
        )
    if words and not available and (nouns := rooms.pack_size(ctx)) and words > nouns:
        raise Refused(
            plural(
                "I have only {n} noun in this language. Choose up to that.",
                "I have only {n} nouns in this language. Choose up to that.",
                nouns,
            )
        )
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
    ctx: ShibbolethContext, name: str, value: float | None, describe: Callable[[Options], _Tenses]
) -> None:
    round = rooms.current_round(ctx)
    if value is not None:
        if not (rooms.seat_of(ctx, ctx.member.id) or ctx.is_manager):
            raise Refused(
                md(tr("Only players and managers can change that. Use `/shibboleth join` first."))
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
            describe(options).from_next_round, md("-# {}", describe(round.options).in_this_round)
        )
    else:
        said = describe(options)
        ctx.reply(said.in_this_room if value is None else said.from_now_on)


def _describe_numwords(options: Options) -> _Tenses:
    words = plural("**{n}** word", "**{n}** words", options.numwords)
    return _Tenses(
        tr("In this room, the list has {words}."),
        tr("From now on, the list has {words}."),
        tr("From the next round, the list has {words}."),
        tr("In this round, the list has {words}."),
    ).filled(words=md(words))


def _describe_maxguess(options: Options) -> _Tenses:
    return _Tenses(
        tr(
            "In this room, a team guess names only **{size}** people when over {players} are "
            "playing."
        ),
        tr(
            "From now on, a team guess names only **{size}** people when over {players} are "
            "playing."
        ),
        tr(
            "From the next round, a team guess names only **{size}** people when over {players} "
            "are playing."
        ),
        tr(
            "In this round, a team guess names only **{size}** people when over {players} are "
            "playing."
        ),
    ).filled(size=options.maxguess, players=2 * options.maxguess)


def _describe_vetodur(options: Options) -> _Tenses:
    if not options.vetodur:
        return _Tenses(
            tr("In this room, there is **no veto**: a team guess decides at once."),
            tr("From now on, there is **no veto**: a team guess decides at once."),
            tr("From the next round, there is **no veto**: a team guess decides at once."),
            tr("In this round, there is **no veto**: a team guess decides at once."),
        ).filled()
    return _Tenses(
        tr("In this room, the veto lasts **{time}**."),
        tr("From now on, the veto lasts **{time}**."),
        tr("From the next round, the veto lasts **{time}**."),
        tr("In this round, the veto lasts **{time}**."),
    ).filled(time=in_seconds(options.vetodur))


def _describe_skew(options: Options) -> _Tenses:
    if not options.skew:
        return _Tenses(
            tr("In this room, skew is **off**: the teams are as even as they can be."),
            tr("From now on, skew is **off**: the teams are as even as they can be."),
            tr("From the next round, skew is **off**: the teams are as even as they can be."),
            tr("In this round, skew is **off**: the teams are as even as they can be."),
        ).filled()
    return _Tenses(
        tr(
            "In this room, skew is **{chance}**: that is the chance that 2, 3 or 4 players are "
            "secretly dealt 0v2, 0v3 or 1v3."
        ),
        tr(
            "From now on, skew is **{chance}**: that is the chance that 2, 3 or 4 players are "
            "secretly dealt 0v2, 0v3 or 1v3."
        ),
        tr(
            "From the next round, skew is **{chance}**: that is the chance that 2, 3 or 4 "
            "players are secretly dealt 0v2, 0v3 or 1v3."
        ),
        tr(
            "In this round, skew is **{chance}**: that is the chance that 2, 3 or 4 players are "
            "secretly dealt 0v2, 0v3 or 1v3."
        ),
    ).filled(chance=percent(options.skew))
