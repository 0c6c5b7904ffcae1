"""Bans are kept under a fingerprint, so that asking to be forgotten doesn't lift one."""

from parlorbot import Member, Refused
from parlorbot_wordbattle.models import Ban
from parlorbot_wordbattle.settings import WordContext


def is_banned(ctx: WordContext, member: Member) -> bool:
    return bool(Ban.get_or_none(server=ctx.server.id, fingerprint=ctx.fingerprint(member)))


def refuse_banned(ctx: WordContext) -> None:
    if is_banned(ctx, ctx.member):
        raise Refused("You are banned from Wordbattle in this server. A manager can lift that.")


def add(ctx: WordContext, member: Member) -> None:
    Ban.create(server=ctx.server.id, fingerprint=ctx.fingerprint(member))


def lift(ctx: WordContext, member: Member) -> None:
    Ban.delete_by_id((ctx.server.id, ctx.fingerprint(member)))
