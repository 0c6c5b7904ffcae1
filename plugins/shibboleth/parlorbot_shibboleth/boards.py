"""This module draws what the channel sees of a room and a round. It never reads the secrets."""

from parlorbot import Button, Embed, Markdown, Part, Permission, md, plural, tr
from parlorbot.kit import dotted, mention, typed
from parlorbot_shibboleth import buttons, rooms, rules, wording
from parlorbot_shibboleth.models import Room, Round
from parlorbot_shibboleth.settings import ShibbolethContext
from parlorbot_shibboleth.wording import Say, everyone

LIST = "list"
"""The key of the round's message, which has its list of words."""


def lobby(ctx: ShibbolethContext, room: Room) -> list[Part]:
    number, seats, options = room.next_round, rooms.seats(ctx), rooms.options(ctx)
    if (missing := rules.fewest_players(options) - len(seats)) > 0:
        next_step = md(
            plural(
                "Tap **Join** to play. It takes {n} more to start.",
                "Tap **Join** to play. It takes {n} more to start.",
                missing,
            )
        )
    elif len(seats) < rules.MOST_PLAYERS:
        next_step = md(tr("Tap **Join** to play, and **Start** once everyone is in."))
    else:
        next_step = md(tr("The room is full. Tap **Start**!"))
    return [
        md(tr("🕵️ **Shibboleth** · lobby for round {number}"), number=number),
        tr(
            "Half of you get one secret word, and the rest get another. Drop hints in chat to "
            "find who shares yours, without giving it away."
        ),
        md(tr("**Players ({count}):** {players}"), count=len(seats), players=everyone(seats)),
        next_step,
        md("-# {} · `/shibboleth rules`", wording.option_summary(len(seats), options)),
        Button(tr("Join"), "join", number, style="success"),
        Button(tr("Leave"), "leave", number),
        Button(tr("Start"), "start", number, style="primary"),
    ]


def opening(ctx: ShibbolethContext, round: Round) -> list[Part]:
    return [
        md(
            tr("🕵️ **Round {number}** · {players}"),
            number=round.number,
            players=everyone(round.hands),
        ),
        md(tr("**1.** Tap **Show my word**. Your team is whoever has the same one.")),
        md(tr("**2.** Chat! Give clues that your team will get and the others won't.")),
        md(
            tr(
                "**3.** When you're sure, guess **the other team's word** or **your own team**. "
                "Right, and your team wins. Wrong, and it loses."
            )
        ),
        wording.team_guess_rule(len(round.hands), round.options),
        wording.skew_warning(len(round.hands), round.options),
        md(
            "-# {}",
            md(
                tr("{command} brings the list and these buttons back."), command=typed(ctx, "words")
            ),
        ),
        word_list(round),
        *buttons.for_round(round),
        buttons.for_seats(round),
    ]


def word_list(round: Round) -> Embed:
    return Embed(
        tr("Two of these are the secret words"), dotted(*round.words), colour=wording.PURPLE
    )


def team_guess(round: Round, cases: wording.TeamGuessCases = wording.TEAM_GUESSED) -> Markdown:
    guesser = round.team_guesser
    others = [hand for hand in round.guessed_team if hand is not guesser]
    if not others:
        return md(cases.alone, player=mention(guesser.member))
    sentence = cases.part if rules.is_partial(len(round.hands), round.options) else cases.whole
    return md(sentence, player=mention(guesser.member), team=everyone([guesser, *others]))


def pin_list(ctx: ShibbolethContext) -> None:
    if ctx.bot_can(Permission.PIN_MESSAGES):
        ctx.pin(LIST)
        room = rooms.here(ctx)
        room.list_pinned = True
        room.save()


def unpin_list(ctx: ShibbolethContext) -> None:
    room = rooms.here(ctx)
    if room.list_pinned:
        ctx.unpin(LIST)
        room.list_pinned = False
        room.save()


def post_notice(
    ctx: ShibbolethContext, round: Round, key: str, say: Say, *parts: str | Button, **how: object
) -> None:
    """A passing message. It replaces the last with its key, and goes when the round ends."""
    clear_notice(ctx, round, key)
    say(*parts, key=key, **how)
    round.notice_keys += f" {key}"
    round.save()


def clear_notice(ctx: ShibbolethContext, round: Round, key: str) -> None:
    keys = round.notice_keys.split()
    if key in keys:
        ctx.delete(key)
        round.notice_keys = " ".join(each for each in keys if each != key)
        round.save()
