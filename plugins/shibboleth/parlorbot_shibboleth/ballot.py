"""This module keeps a vote to abandon, with its card and clock. It never reads the secrets."""

from parlorbot import Button, Handlers, Markdown, Part, md, plural, tr
from parlorbot.kit import Card, countdown
from parlorbot_shibboleth import rooms, rules
from parlorbot_shibboleth.models import Hand, Round
from parlorbot_shibboleth.settings import ShibbolethContext
from parlorbot_shibboleth.wording import everyone

MINUTES = 3
FEWEST_VOTERS = 2
"""Silence counts as agreement only when this many have asked."""

handlers = Handlers()


def needed(round: Round) -> int:
    return rules.votes_to_abandon(len(round.hands), len(round.present), round.options)


def undecided(round: Round) -> list[Hand]:
    return [hand for hand in round.present if not hand.votes_to_abandon]


def passes_in_silence(round: Round) -> bool:
    """True if the others seem to be away. A veto ends by itself, so it waits for nobody."""
    is_opposed = any(hand.plays_on for hand in round.hands)
    return len(round.voters) >= FEWEST_VOTERS and not (is_opposed or round.in_veto)


def restart_clock(ctx: ShibbolethContext, round: Round) -> None:
    """In a pause, people may rightly be away, so the clock waits for its end."""
    if round.paused or round.in_veto:
        ctx.cancel("vote_ends")
    else:
        ctx.after(MINUTES * 60, "vote_ends")


def follow_pause(ctx: ShibbolethContext, round: Round) -> None:
    if round.voters:
        restart_clock(ctx, round)
        CARD.refresh(ctx, round)


def note_presence(ctx: ShibbolethContext, round: Round, hand: Hand) -> None:
    """Whoever plays on during a vote is not away, so their silence on it is no agreement."""
    if round.voters and not (hand.votes_to_abandon or hand.plays_on):
        hand.plays_on, hand.gone = True, False
        hand.save()
        CARD.refresh(ctx, round)


def clear(ctx: ShibbolethContext, round: Round) -> None:
    ctx.cancel("vote_ends")
    if any(hand.votes_to_abandon for hand in round.hands):
        CARD.remove(ctx)
    for hand in round.hands:
        if hand.votes_to_abandon or hand.plays_on:
            hand.votes_to_abandon = hand.plays_on = False
            hand.save()


def _outlook(ctx: ShibbolethContext, round: Round) -> Markdown:
    if (left := ctx.time_left("vote_ends")) is None:
        return md("")
    if not passes_in_silence(round):
        return md(
            tr("Without enough votes, this closes {countdown} and you play on."),
            countdown=countdown(ctx, left),
        )
    others = undecided(round)
    # Translators: the first form speaks to one player, and the second to several.
    question = plural(
        "{players}: still here? Unless you chat or tap **Play on**, the round ends {countdown}.",
        "{players}: still here? Unless one of you chats or taps **Play on**, the round ends "
        "{countdown}.",
        len(others),
    )
    return md(question, players=everyone(others), countdown=countdown(ctx, left))


def _draw(ctx: ShibbolethContext, round: Round) -> list[Part]:
    news = plural(
        "🗳️ {players} voted to abandon the round, with no result.",
        "🗳️ {players} voted to abandon the round, with no result.",
        len(round.voters),
    )
    return [
        md(news, players=everyone(round.voters)),
        md(
            tr("**Votes: {votes} of {needed}.** Tap **Abandon** if you agree."),
            votes=len(round.voters),
            needed=needed(round),
        ),
        _outlook(ctx, round),
        Button(tr("Abandon"), "abandon", round.number, style="danger"),
        Button(tr("Play on"), "play_on", round.number),
    ]


def _round_with_vote(ctx: ShibbolethContext) -> Round | None:
    round = rooms.current_round(ctx)
    return round if round and round.voters else None


CARD = Card(handlers, "vote", _round_with_vote, _draw)
