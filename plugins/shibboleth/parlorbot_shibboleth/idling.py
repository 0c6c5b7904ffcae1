"""A room that nobody uses closes, so that its channel is free for other games."""

from parlorbot_shibboleth.settings import ShibbolethContext

LOBBY_MINUTES = 30
ROUND_HOURS = 2


def keep_lobby_open(ctx: ShibbolethContext) -> None:
    ctx.after(LOBBY_MINUTES * 60, "close_idle_room")


def keep_round_open(ctx: ShibbolethContext) -> None:
    ctx.after(ROUND_HOURS * 3600, "close_idle_room")


def stop(ctx: ShibbolethContext) -> None:
    ctx.cancel("close_idle_room")
