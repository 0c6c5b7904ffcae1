"""This module carries what members gain from the games' own tables into the rankings.

A move only leaves a `Change`, and writes nothing if its member has one already. Changes are
counted when someone looks, and at midnight, so that each belongs to one day.
"""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from peewee import JOIN, chunked

from parlorbot import Context, GameError
from parlorbot.admin import Admin
from parlorbot.builtins.scoreboards import choosing, rankings, spans, waking
from parlorbot.builtins.scoreboards.models import Change, Ranking, Score, Wearer
from parlorbot.kit import Board

_CHECK_SECONDS = 24 * 3600


def note(ctx: Context, board: Board, member_id: int, before: int) -> None:
    whose = {"server": ctx.server.id, "game": board.game, "board": board.name, "member": member_id}
    if Change.get_or_none(**whose) is None:
        named = [it for it in choosing.boards_of(Admin(ctx).game) if it.name == board.name]
        if board not in named:
            raise GameError(f"Include the Handlers of the board {board.name} in the Game.")
        if len(named) > 1:
            raise GameError(f"Two boards are called {board.name}. Give each its own name.")
        Change.create(**whose, before=before, day=str(ctx.local_time.date()))
        waking.scores_changed(ctx)


def fresh(ctx: Context, board: Board, period: str) -> Ranking | None:
    """Count what is new, and get the board's ranking for that period, if it has one."""
    count(ctx, board)
    return rankings.find(ctx, board, spans.current(ctx, period))


def count(ctx: Context, board: Board) -> None:
    all_time = rankings.ensure(ctx, board, spans.ALL)
    where = {"server": ctx.server.id, "game": board.game, "board": board.name}
    if Change.get_or_none(**where):
        _count_changes(ctx, board, all_time)
    # This brings in older totals, and mends what a game changed without telling its board.
    if not 0 <= ctx.now - all_time.checked_at < _CHECK_SECONDS:
        if not rankings.matches(all_time, board.totals(ctx)):
            rankings.refill(all_time, board.totals(ctx))
        all_time.checked_at = ctx.now
        all_time.save()
        _drop_old_rankings(ctx, board)


def count_everything(ctx: Context) -> None:
    """Count every board that has changes. Those of a game that is gone wait for its return."""
    waiting = Change.select(Change.game, Change.board).where(Change.server == ctx.server.id)
    names = set(waiting.distinct().tuples())
    for game in Admin(ctx).games.values():
        for board in choosing.boards_of(game):
            if (board.game, board.name) in names:
                count(ctx, board)


def recount(ctx: Context, board: Board) -> None:
    """Take up totals that a manager has set. No running period keeps more than the total."""
    all_time = rankings.ensure(ctx, board, spans.ALL)
    rankings.refill(all_time, board.totals(ctx))
    total = Score.alias()
    for period in ("season", "month", "week"):
        if ranking := rankings.find(ctx, board, spans.current(ctx, period)):
            theirs = (total.ranking == all_time) & (total.member == Score.member)
            both: Any = Score.select(Score.member, total.score).join(total, JOIN.LEFT_OUTER, theirs)
            is_lower = total.score.is_null() | (total.score < Score.score)
            _set(ranking, dict(both.where(Score.ranking == ranking, is_lower).tuples()))
    waking.scores_changed(ctx)


def forget(ctx: Context, member_id: int) -> None:
    """Take a member out of the rankings, whose bands the host's erasure knows nothing of."""
    theirs = Ranking.select().join(Score).where(Score.member == member_id)
    for ranking in list(theirs.where(Ranking.server == ctx.server.id)):
        _set(ranking, {member_id: 0})


def _count_changes(ctx: Context, board: Board, all_time: Ranking) -> None:
    ours = Change.server == ctx.server.id, Change.game == board.game, Change.board == board.name
    theirs = (board.server_column == Change.server) & (board.member_column == Change.member)
    changes: Any = Change.select(Change.member, Change.day, Change.before, board.column)
    season, totals = spans.current(ctx, "season"), {}
    gains: dict[str, dict[int, int]] = defaultdict(dict)
    for member, day, before, total in (
        changes.join(board.table, JOIN.LEFT_OUTER, theirs).where(*ours).tuples()
    ):
        totals[member], when = total or 0, date.fromisoformat(day)
        for span in filter(None, (season, spans.of_month(when), spans.of_week(when))):
            gains[span][member] = totals[member] - before
    Change.delete().where(*ours).execute()
    _set(all_time, totals)
    for span, gained in gains.items():
        _add(rankings.ensure(ctx, board, span), gained)
    if Wearer.get_or_none(server=ctx.server.id, has_left=True):  # whoever plays is back
        for some in chunked(totals, rankings.CHUNK):
            are_back = Wearer.server == ctx.server.id, Wearer.has_left, Wearer.member.in_(some)
            Wearer.delete().where(*are_back).execute()


def _set(ranking: Ranking, scores: dict[int, int]) -> None:
    rankings.update(ranking, scores, lambda member, old: scores[member] or 0)


def _add(ranking: Ranking, gains: dict[int, int]) -> None:
    rankings.update(ranking, gains, lambda member, old: old + gains[member])


def _drop_old_rankings(ctx: Context, board: Board) -> None:
    """Keep a year of weeks and months, for charts and records. Seasons are kept for good."""
    oldest = ctx.local_time.date() - timedelta(weeks=spans.KEPT_WEEKS)
    is_old_week = Ranking.span.startswith("week") & (Ranking.span < spans.of_week(oldest))
    is_old_month = Ranking.span.startswith("month") & (Ranking.span < spans.of_month(oldest))
    ours = Ranking.server == ctx.server.id, Ranking.game == board.game, Ranking.board == board.name
    Ranking.delete().where(*ours, is_old_week | is_old_month).execute()
