"""These commands show the server's leaderboards, for battles and for practice."""

from parlorbot import Embed, Handlers, md
from parlorbot.kit import Leaderboard, Page, Period, count, dotted, typed
from parlorbot_wordbattle.models import Character
from parlorbot_wordbattle.records import characters, standings
from parlorbot_wordbattle.records.scores import POINTS, PRACTICE
from parlorbot_wordbattle.rules import decay
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import GOLD, signed

handlers = Handlers()


def _draw_ranking(ctx: WordContext, page: Page) -> Embed | None:
    def describe(each: Character, score: int) -> str:
        faded = f" ({each.points - score:,} faded)" if score < each.points else ""
        level = f"level {each.level} {each.title}"
        return dotted(count(score, "point") + faded, level, f"skill {signed(each.skill)}")

    me = characters.find(ctx.server.id, ctx.member.id)
    rank, best = standings.rank(ctx, me), standings.leaders(ctx, page.limit)
    own = (me.member, rank, describe(me, standings.score(ctx, me))) if rank else None
    table = page.lines(((it.member, score, describe(it, score)) for it, score in best), own=own)
    footer = decay.RULE if ctx.settings.decay else ""
    return Embed("Wordbattle ranking", table, footer=footer, colour=GOLD) if table else None


def _draw_scores(ctx: WordContext, page: Page) -> Embed | None:
    me = characters.find(ctx.server.id, ctx.member.id)
    rank = characters.rank(me, "practice_points")
    own = (me.member, rank, count(me.practice_points, "point")) if rank else None
    best = characters.leaders(ctx.server.id, page.limit, "practice_points")
    rows = ((it.member, it.practice_points, count(it.practice_points, "point")) for it in best)
    table = page.lines(rows, own=own)
    return Embed("Practice scores", table, colour=GOLD) if table else None


RANKING = Leaderboard(handlers, "ranking_page", _draw_ranking)
SCORES = Leaderboard(handlers, "scores_page", _draw_scores)


@handlers.command(aliases=["wordrank"], bare="aliases")
def ranking(ctx: WordContext, period: Period = "all") -> None:
    """See who has the most battle points in this server.

    Args:
        period: All time, or this season, month or week.
    """
    if period != "all":
        POINTS.show(ctx, period)
        return
    start = typed(ctx, "wordbattle")
    RANKING.show(ctx, md("Nobody has battle points yet. Be the first: {}.", start))


@handlers.command(aliases=["wordscore"], bare="aliases")
def scores(ctx: WordContext, period: Period = "all") -> None:
    """See who has the most practice points in this server.

    Args:
        period: All time, or this season, month or week.
    """
    if period != "all":
        PRACTICE.show(ctx, period)
        return
    SCORES.show(ctx, md("Nobody has practice points yet. Be the first: {}.", typed(ctx, "word")))
