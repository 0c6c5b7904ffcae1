"""These commands say what is going on and how to play. They tell only what is public."""

from parlorbot import Embed, Handlers, Markdown, md, plural, tr
from parlorbot.kit import lines, typed
from parlorbot_shibboleth import boards, buttons, lobby, pauses, rooms, veto, wording
from parlorbot_shibboleth.models import Round
from parlorbot_shibboleth.rules import fewest_players
from parlorbot_shibboleth.settings import ShibbolethContext
from parlorbot_shibboleth.wording import PURPLE, RULES, everyone

handlers = Handlers()


@handlers.command(aliases=["w"], replies="quiet", bare="held")
def words(ctx: ShibbolethContext) -> None:
    """See this round's list of words, with the buttons."""
    round = rooms.require_round(ctx)
    ctx.reply(boards.word_list(round), *buttons.for_round(round), buttons.for_seats(round))


@handlers.command(aliases=["p"], replies="quiet", bare="held")
def players(ctx: ShibbolethContext) -> None:
    """See who is playing, and how many people a team guess names."""
    if round := rooms.current_round(ctx):
        ctx.reply(*_line_up(ctx, round))
    elif seats := rooms.seats(ctx):
        options = rooms.options(ctx)
        missing = fewest_players(options) - len(seats)
        ctx.reply(
            md(tr("**Players ({count}):** {players}"), count=len(seats), players=everyone(seats)),
            plural("It takes {n} more to start.", "It takes {n} more to start.", missing)
            if missing > 0
            else wording.team_guess_rule(len(seats), options),
            rooms.point_to_round(ctx),
        )
    else:
        lobby.invite(ctx)


@handlers.command(aliases=["st"], bare="held", default=True)
def status(ctx: ShibbolethContext) -> None:
    """See all that is public about this room, with the buttons."""
    if round := rooms.current_round(ctx):
        ctx.reply(
            md(tr("🕵️ **Shibboleth** · round {number}"), number=round.number),
            *_line_up(ctx, round),
            md("⏳ {} {}", boards.team_guess(round), veto.clock(ctx, round))
            if round.in_veto
            else "",
            md("⏸️ {} {}", tr("Paused."), pauses.outlook(ctx)) if round.paused else "",
            md("-# {}", wording.option_summary(len(round.hands), round.options)),
            boards.word_list(round),
            *buttons.for_round(round),
            *[buttons.unpause_button(round)] * round.paused,
            buttons.for_seats(round),
        )
    elif ctx.holds_channel:
        lobby.refresh(ctx, ctx.reply)
    else:
        lobby.invite(ctx)


@handlers.command(aliases=["rn"], replies="quiet", bare="held")
def roundnum(ctx: ShibbolethContext) -> None:
    """See the round's number."""
    if round := rooms.current_round(ctx):
        ctx.reply(md(tr("This is round **{number}**."), number=round.number))
    else:
        upcoming = md(
            tr("The next round here is round **{number}**."), number=rooms.here(ctx).next_round
        )
        ctx.reply(upcoming, rooms.point_to_round(ctx))


@handlers.command(replies="quiet")
def rules(ctx: ShibbolethContext) -> None:
    """Read how to play."""
    promises = [
        tr("Don't look things up."),
        tr("Don't message other players privately."),
        tr("Don't edit a message to hide what it said."),
        tr("Don't give cipher-like clues, such as a letter of your word or its place in the list."),
    ]
    honour = lines(md("- {}", each) for each in promises)
    customs = md(
        tr(
            "Clues come freely, without turns, in chat or by voice if you all agree. Wordplay is "
            "welcome. Say **nac** when something is *not a clue*. React with ⭐ for *I trust "
            "you*, and 🎣 for *that's bait*."
        )
    )
    fields = [
        (tr("Guessing"), _guessing(ctx)),
        (tr("On your honour"), honour),
        # Translators: the habits of those who play this game.
        (tr("Customs"), customs),
    ]
    ctx.reply(Embed(tr("How to play Shibboleth"), RULES, fields=fields, colour=PURPLE))


@handlers.command(replies="quiet")
def howguess(ctx: ShibbolethContext) -> None:
    """Read how to make a guess."""
    ctx.reply(Embed(tr("How to guess"), _guessing(ctx), colour=PURPLE))


def _line_up(ctx: ShibbolethContext, round: Round) -> list[str]:
    size, queue = len(round.hands), rooms.queue(ctx, round)
    leaving = [seat for seat in rooms.seats(ctx) if seat.leaving]
    return [
        md(tr("**Players ({count}):** {players}"), count=size, players=everyone(round.hands)),
        md(tr("**Joining next round:** {players}"), players=everyone(queue)) if queue else "",
        md(tr("**Leaving after this round:** {players}"), players=everyone(leaving))
        if leaving
        else "",
        wording.team_guess_rule(size, round.options),
        wording.skew_warning(size, round.options),
    ]


def _guessing(ctx: ShibbolethContext) -> Markdown:
    round = rooms.current_round(ctx)
    options = round.options if round else rooms.options(ctx)
    if round:
        size = wording.team_guess_rule(len(round.hands), options)
    else:
        size = md(
            tr(
                "You are counted, named or not. Name your whole team, or with over {players} "
                "players, exactly {size} of it."
            ),
            players=2 * options.maxguess,
            size=options.maxguess,
        )
    if options.vetodur:
        then = md(
            plural(
                "That opens a {n}-second **veto**: a word guess by any player in that time "
                "decides the round instead.",
                "That opens a {n}-second **veto**: a word guess by any player in that time "
                "decides the round instead.",
                options.vetodur,
            )
        )
    else:
        then = md(tr("This room has no veto, so that ends the round at once too."))
    word = md(
        tr(
            "**The other team's word:** tap **Guess word**, or type {command}. That ends the "
            "round at once."
        ),
        command=typed(ctx, "gw apple"),
    )
    team = md(
        tr("**Your own team:** tap **Guess team**, or type {command}."),
        command=typed(ctx, "gt Ann Bob"),
    )
    return md("{}\n{} {} {}", word, team, size, then)
