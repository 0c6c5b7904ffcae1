"""This plugin adds `/referee`, which bans members from games, and enforces that in every game."""

from collections.abc import Mapping
from pathlib import Path

from parlorbot import Context, Game, Member, hookimpl, md, tr
from parlorbot.admin import Admin
from parlorbot.builtins.referee import ban_list, bans, breaker_role, commands, gate, timeouts
from parlorbot.builtins.referee.models import TABLES
from parlorbot.builtins.referee.settings import NAME, RefereeSettings
from parlorbot.kit.referee import Referee

referee = Game(
    NAME,
    title="Referee",
    description=tr("Ban a member from one game or all, for a time or for good."),
    rules=md(
        tr(
            "Members with **Timeout Members** can ban anyone from one game or all of them, and a "
            "game's managers from that game. A banned member's moves, commands and buttons don't "
            "count, and their scores are kept."
        )
    ),
    settings=RefereeSettings,
    models=TABLES,
    migrations=Path(__file__).parent / "migrations",
    always_on=True,
)


class _ForGames(Referee):
    """This answers the kit, which gives it a game's context."""

    def is_banned(self, ctx: Context, member: Member | int) -> bool:
        return bans.is_banned(ctx, member, Admin(ctx).game.name)

    def note_mistake(self, ctx: Context, broke_chain: bool) -> None:
        if broke_chain:
            breaker_role.pass_on(bans.server_context(ctx))
        admin = Admin(ctx)
        timeouts.count_mistake(admin.context(admin.always_on[NAME]), admin.game.name)

    def ignored_endings(self, ctx: Context) -> Mapping[str, float]:
        return gate.ignored_endings(ctx)


referee.include(commands.handlers, ban_list.handlers, bans.handlers, gate.handlers)
referee.include(timeouts.handlers, breaker_role.handlers)
referee.offer(_ForGames())


@hookimpl
def register_game() -> Game:
    return referee
