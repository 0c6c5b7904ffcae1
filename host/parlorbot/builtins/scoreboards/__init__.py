"""This plugin keeps every game's boards: periods, seasons, profiles, reward roles and imports."""

from pathlib import Path

from parlorbot import Context, Game, Handlers, hookimpl, tr
from parlorbot.admin import Admin
from parlorbot.builtins.scoreboards import (
    counting,
    hall,
    leaderboard,
    live,
    profile,
    rankings,
    reward_roles,
    rewards,
    scores,
    seasons,
    waking,
)
from parlorbot.builtins.scoreboards.models import TABLES
from parlorbot.kit import Board, Period, Standing
from parlorbot.kit.boards import Scorekeeper

_HOUR = 3600

handlers = Handlers()


@hookimpl
def register_game() -> Game:
    game = Game(
        waking.NAME,
        title="Scoreboards",
        description=tr("See who leads in this server's games."),
        models=TABLES,
        migrations=Path(__file__).parent / "migrations",
        always_on=True,
    )
    game.include(leaderboard.handlers, profile.handlers, hall.handlers, seasons.handlers)
    game.include(live.handlers, rewards.handlers, reward_roles.handlers, scores.handlers, handlers)
    game.offer(_Keeper())
    return game


@handlers.timer
def refresh(ctx: Context) -> None:
    counting.count_everything(ctx)
    if seasons.advance(ctx):
        waking.wake_within(ctx, _HOUR)  # midnight moves if the server's time zone changes
    live.refresh(ctx)
    reward_roles.refresh(ctx)
    if waking.is_watched(ctx):
        waking.wake_within(ctx, waking.until_midnight(ctx))


@handlers.on_forget
def forget(ctx: Context, member_id: int) -> None:
    counting.forget(ctx, member_id)
    reward_roles.forget(ctx, member_id)
    if waking.is_watched(ctx):
        waking.wake_within(ctx, 0)


class _Keeper(Scorekeeper):
    """This is what each game's `Board` calls, with that game's context."""

    def note(self, ctx: Context, board: Board, member_id: int, before: int) -> None:
        counting.note(ctx, board, member_id, before)

    def show(self, ctx: Context, board: Board, period: Period) -> None:
        admin = Admin(ctx)
        leaderboard.show(admin.context(admin.always_on[waking.NAME]), board, period)

    def leaders(self, ctx: Context, board: Board, period: Period, most: int) -> list[Standing]:
        return rankings.leaders(counting.fresh(ctx, board, period), most)

    def standing(
        self, ctx: Context, board: Board, period: Period, member_id: int
    ) -> Standing | None:
        return rankings.standing(counting.fresh(ctx, board, period), member_id)
