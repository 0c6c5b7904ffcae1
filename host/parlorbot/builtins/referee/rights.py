"""This module says who may ban from which games."""

from parlorbot import Context, Member, Permission, Refused, md, tr
from parlorbot.admin import Admin
from parlorbot.builtins.referee import bans, wording
from parlorbot.builtins.referee.bans import ALL_GAMES
from parlorbot.kit import listing


class Rights:
    """These are the acting member's. Making them raises `Refused` for someone who has none."""

    def __init__(self, ctx: Context) -> None:
        self._ctx, admin = ctx, Admin(ctx)
        is_manager = bans.server_context(ctx).is_manager
        self._moderates = is_manager or ctx.member_can(Permission.TIMEOUT_MEMBERS)
        managed = [name for name, it in admin.games.items() if admin.server_context(it).is_manager]
        self._games = [name for name in managed if not bans.is_banned(ctx, ctx.member, name)]
        if self._moderates or self._games:
            return
        if managed:
            raise Refused(tr("You can't referee a game while you are banned from it."))
        raise Refused(
            md(
                tr(
                    "To do that, you need the **Timeout Members** permission, "
                    "or a game's manager role."
                )
            )
        )

    def cover(self, game: str) -> bool:
        return self._moderates or game in self._games

    def require(self, game: str) -> None:
        if self.cover(game):
            return
        own = listing((md("{:code}", each) for each in self._games), "or")
        if game == ALL_GAMES:
            why = md(tr("A ban from all games takes **Timeout Members**."))
        else:
            why = md(tr("You can't referee {game}."), game=wording.title(self._ctx, game))
        advice = md(tr("Name a game that you manage: {games}."), games=own)
        raise Refused(md("{} {}", why, advice))


def require_other(ctx: Context, member: Member) -> None:
    """Only Manage Server lifts its own ban, so that nobody can lock the owner out."""
    if member == ctx.member and not ctx.member_can(Permission.MANAGE_SERVER):
        raise Refused(tr("You can't lift your own ban. Ask another moderator."))
