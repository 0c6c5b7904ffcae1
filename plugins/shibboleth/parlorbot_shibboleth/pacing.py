"""These waits keep one player from rushing a table through round after round."""

import math

from parlorbot import Refused, md, tr
from parlorbot.kit import duration
from parlorbot_shibboleth import rooms
from parlorbot_shibboleth.models import Hand, Player, Round
from parlorbot_shibboleth.settings import ShibbolethContext

BREAK_SECONDS = 15
OPENING_SECONDS = 30
"""A guess this soon after the deal is rushed: there has been no time for clues."""
SLOWED_SECONDS = 600


def begin_break(ctx: ShibbolethContext) -> None:
    room = rooms.here(ctx)
    room.break_until = ctx.now + BREAK_SECONDS
    room.save()


def check_start(ctx: ShibbolethContext) -> None:
    if ctx.is_manager:
        return
    if left := _slowed_for(ctx):
        why = tr(
            "You lost a round to your own rushed guess. Ask another player to start, or wait "
            "{time}."
        )
        raise Refused(md(why, time=duration(left)))
    if left := _until(ctx, rooms.here(ctx).break_until):
        why = tr("Give everyone a moment to join or leave. Tap **Start** again in {time}.")
        raise Refused(md(why, time=duration(left)))


def check_guess(ctx: ShibbolethContext, round: Round) -> None:
    if (left := _opening_left(ctx, round)) and _slowed_for(ctx):
        why = tr("You rushed a guess lately, so hear some clues first. Guess again in {time}.")
        raise Refused(md(why, time=duration(left)))


def note_guess(ctx: ShibbolethContext, round: Round, guesser: Hand) -> None:
    if _opening_left(ctx, round):
        guesser.rushed = True
        guesser.save()


def note_loss(ctx: ShibbolethContext, hand: Hand, player: Player) -> None:
    if hand.rushed:
        player.slowed_until = ctx.now + SLOWED_SECONDS


def _opening_left(ctx: ShibbolethContext, round: Round) -> int:
    """A veto ends the opening, since everyone must be free to answer it."""
    if round.in_veto or round.dealt_at is None:
        return 0
    return _until(ctx, round.dealt_at + OPENING_SECONDS)


def _slowed_for(ctx: ShibbolethContext) -> int:
    player = Player.get_or_none(server=ctx.server.id, member=ctx.member.id)
    return _until(ctx, player.slowed_until) if player else 0


def _until(ctx: ShibbolethContext, moment: float | None) -> int:
    return max(0, math.ceil(round((moment or 0) - ctx.now, 3)))
