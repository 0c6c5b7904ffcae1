"""This module hands out the optional roles. Where it can't, the game runs without them."""

from parlorbot import Permission, Role
from parlorbot_shibboleth import rooms
from parlorbot_shibboleth.models import Seat
from parlorbot_shibboleth.settings import NOTIFY_ROLE, PLAYING_ROLE, ShibbolethContext


def playing_role(ctx: ShibbolethContext) -> Role | None:
    return _find(ctx, PLAYING_ROLE, ctx.settings.playing_role, ctx.server_settings.playing_role)


def notify_role(ctx: ShibbolethContext) -> Role | None:
    return _find(ctx, NOTIFY_ROLE, ctx.settings.notify_role)


def bot_manages_roles(ctx: ShibbolethContext) -> bool:
    return Permission.MANAGE_ROLES in ctx.server.bot_permissions()


def give_playing_role(ctx: ShibbolethContext, *seats: Seat) -> None:
    """Give the playing role, also to those who have it: that is how Discord says who is gone."""
    if not bot_manages_roles(ctx):
        return
    role = playing_role(ctx)
    wanted = role.id if role and not role.moderates else None
    for seat in seats:
        if seat.role != wanted:
            take_playing_role(ctx, seat)
            seat.role = wanted
            seat.save()
        if wanted:
            ctx.give_role(seat.member, wanted)


def take_playing_role(ctx: ShibbolethContext, seat: Seat) -> None:
    if seat.role and any(role.id == seat.role for role in ctx.server.roles):
        ctx.take_role(seat.member, seat.role)


def reset_role_warning(ctx: ShibbolethContext) -> None:
    """A role that can't be handed out is reported once, and again only after this."""
    room = rooms.here(ctx)
    room.told_of_role_trouble = False
    room.save()


def _find(ctx: ShibbolethContext, usual_name: str, *chosen: int | None) -> Role | None:
    """The first of the chosen roles that still exists, or else one with the usual name."""
    roles = ctx.server.roles
    found = [role for role_id in chosen for role in roles if role.id == role_id]
    named = [role for role in roles if role.name.strip().casefold() == usual_name.casefold()]
    return next(iter(found + sorted(named, key=lambda role: role.moderates)), None)
