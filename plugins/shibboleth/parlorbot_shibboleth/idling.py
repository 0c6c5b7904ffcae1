"""A room that nobody uses closes, so that its channel is free for other games."""

from parlorbot import md
from parlorbot_shibboleth import lobby, rooms, rounds
from parlorbot_shibboleth.game import ShibbolethContext, game

LOBBY_MINUTES = 30
ROUND_HOURS = 2


def keep_lobby_open(ctx: ShibbolethContext) -> None:
    ctx.after(LOBBY_MINUTES * 60, close_idle_room)


def keep_round_open(ctx: ShibbolethContext) -> None:
    ctx.after(ROUND_HOURS * 3600, close_idle_room)


def stop(ctx: ShibbolethContext) -> None:
    ctx.cancel(close_idle_room)


@game.timer
def close_idle_room(ctx: ShibbolethContext) -> None:
    if round := rooms.current_round(ctx):
        rounds.cut_short(ctx, round, md("Nobody has played for {} hours.", ROUND_HOURS))
        why = md("This Shibboleth room is closed.")
    else:
        ctx.delete(lobby.LOBBY)
        why = md("This Shibboleth room closed after {} quiet minutes.", LOBBY_MINUTES)
    lobby.close(ctx, why, ctx.post)
