"""Bans are kept under a fingerprint, so that asking to be forgotten doesn't lift one."""

from parlorbot import Handlers, Member, Refused, kit
from parlorbot_wordbattle.models import Ban
from parlorbot_wordbattle.settings import WordContext

handlers = Handlers()

OWN = kit.BanTable(handlers, Ban)
"""These are the bans of `/wordbattle admin ban`. The host enforces the referee's."""


def is_banned(ctx: WordContext, member: Member) -> bool:
    return OWN.has(ctx, member) or kit.is_banned(ctx, member)


def refuse_banned(ctx: WordContext) -> None:
    if OWN.has(ctx, ctx.member):
        raise Refused("You are banned from Wordbattle in this server. A manager can lift that.")
