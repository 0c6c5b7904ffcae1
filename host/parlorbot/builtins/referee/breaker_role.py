"""This module passes a role to whoever last broke a chain, if a server has chosen one."""

from parlorbot import Failure, Handlers, md, tr
from parlorbot.builtins.referee import bans
from parlorbot.builtins.referee.models import Breaker
from parlorbot.builtins.referee.settings import RefereeContext, RefereeSettings
from parlorbot.kit import mention

handlers = Handlers()


def pass_on(ctx: RefereeContext) -> None:
    """Move the role to the acting member. If they have it already, that costs no request."""
    chosen, holder = ctx.settings.breaker_role, _holder(ctx)
    role = next((it for it in ctx.server.roles if it.id == chosen and not it.moderates), None)
    if holder and role and (holder.member, holder.role) == (ctx.member.id, role.id):
        return
    if holder:
        _take_back(ctx, holder)
    if role:
        Breaker.create(server=ctx.server.id, member=ctx.member.id, role=role.id)
        ctx.give_role(ctx.member, role)


@handlers.on_settings
def follow_setting(ctx: RefereeContext, before: RefereeSettings) -> None:
    holder = _holder(ctx)
    if holder and holder.role != bans.server_context(ctx).settings.breaker_role:
        _take_back(ctx, holder)


@handlers.on_forget
def take_from_erased(ctx: RefereeContext, member_id: int) -> None:
    if (holder := _holder(ctx)) and holder.member == member_id:
        _take_back(ctx, holder)


@handlers.on_failure
def note_refusal(ctx: RefereeContext, failure: Failure) -> None:
    if failure.action != "role" or failure.reason == "error":  # after which they may have it
        return
    holder = _holder(ctx)
    if holder and (holder.member, holder.role) == (failure.member_id, failure.role_id):
        holder.delete_instance()
    if failure.reason == "no_permission":
        why = tr(
            "I couldn't change whether {member} has {role}. Give me **Manage Roles**, and move my "
            "own role above that one."
        )
        ctx.log(md(why, member=mention(failure.member_id), role=md("<@&{}>", failure.role_id)))


def _holder(ctx: RefereeContext) -> Breaker | None:
    return Breaker.get_or_none(server=ctx.server.id)


def _take_back(ctx: RefereeContext, holder: Breaker) -> None:
    if any(role.id == holder.role for role in ctx.server.roles):
        ctx.take_role(holder.member, holder.role)
    holder.delete_instance()
