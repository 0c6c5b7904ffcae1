"""These commands show the server's leaderboards, by points, wins, skill and practice."""

from parlorbot import Embed, Handlers, Markdown, md
from parlorbot.kit import Leaderboard, Page, Period, count, dotted, typed
from parlorbot_wordbattle.models import Character
from parlorbot_wordbattle.records import characters, standings
from parlorbot_wordbattle.records.scores import POINTS, PRACTICE, WINS
from parlorbot_wordbattle.rules import decay
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import GOLD, signed

handlers = Handlers()


def _draw_ranking(ctx: WordContext, page: Page) -> Embed | None:
    def describe(each: Character, score: int) -> str:
        faded = f" ({each.points - score:,} faded)" if score < each.points else ""
        level = f"level {each.level} {each.title}"
        skill = f"skill {signed(each.skill)}" * (each.rounds >= characters.ROUNDS_FOR_SKILL)
        return dotted(count(score, "point") + faded, level, skill)

    me = characters.find(ctx.server.id, ctx.member.id)
    rank, best = standings.rank(ctx, me), standings.leaders(ctx, page.limit)
    own = (me.member, rank, describe(me, standings.score(ctx, me))) if rank else None
    table = page.lines(((it.member, score, describe(it, score)) for it, score in best), own=own)
    about = "This ranks battle points. The handicap gives underdogs more, so it rewards turning up."
    return _framed(ctx, "Wordbattle ranking", table, f"{about} {decay.RULE * ctx.settings.decay}")


def _draw_wins(ctx: WordContext, page: Page) -> Embed | None:
    about = "This ranks battles won against people. A shared or a team win counts as one."
    return _framed(ctx, "Most wins", WINS.lines(ctx, page), about)


def _draw_skills(ctx: WordContext, page: Page) -> Embed | None:
    def describe(each: Character) -> str:
        return dotted(f"skill {signed(each.skill)}", count(each.rounds, "round"))

    me = characters.find(ctx.server.id, ctx.member.id)
    rank, best = characters.skill_rank(me), characters.most_skilled(ctx.server.id, page.limit)
    # A page gives no medal for a score of 0, which here is the average.
    rows = ((it.member, it.skill + 0.5, describe(it)) for it in best)
    table = page.lines(rows, own=(me.member, rank, describe(me)) if rank else None)
    about = (
        "This ranks how far above a fair share of rounds each player wins, in percent. "
        f"It takes {characters.ROUNDS_FOR_SKILL} rounds against people."
    )
    return _framed(ctx, "Highest skill", table, about)


def _framed(ctx: WordContext, title: str, table: Markdown, about: str) -> Embed | None:
    boards = (typed(ctx, each) for each in ("wordrank", "wordrank wins", "wordrank skill"))
    text = md("{}\n\nBoards: {}", table, dotted(*boards))
    return Embed(title, text, footer=about.strip(), colour=GOLD) if table else None


def _draw_scores(ctx: WordContext, page: Page) -> Embed | None:
    me = characters.find(ctx.server.id, ctx.member.id)
    rank = characters.rank(me, "practice_points")
    own = (me.member, rank, count(me.practice_points, "point")) if rank else None
    best = characters.leaders(ctx.server.id, page.limit, "practice_points")
    rows = ((it.member, it.practice_points, count(it.practice_points, "point")) for it in best)
    table = page.lines(rows, own=own)
    return Embed("Practice scores", table, colour=GOLD) if table else None


RANKING = Leaderboard(handlers, "ranking_page", _draw_ranking)
MOST_WINS = Leaderboard(handlers, "wins_page", _draw_wins)
SKILLS = Leaderboard(handlers, "skills_page", _draw_skills)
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
    empty = "Nobody has battle points yet, as sparring isn't ranked. Fight a friend: {}."
    RANKING.show(ctx, md(empty, typed(ctx, "wordbattle")))


@handlers.command(name="board wins", aliases=["wordrank wins"], bare="aliases")
def most_wins(ctx: WordContext, period: Period = "all") -> None:
    """See who has won the most battles in this server.

    Args:
        period: All time, or this season, month or week.
    """
    if period != "all":
        WINS.show(ctx, period)
        return
    MOST_WINS.show(
        ctx, md("Nobody has beaten another person yet. Be the first: {}.", typed(ctx, "wordbattle"))
    )


@handlers.command(name="board skill", aliases=["wordrank skill"], bare="aliases")
def highest_skill(ctx: WordContext) -> None:
    """See who wins the largest share of their rounds in this server."""
    empty = "Nobody has fought {} rounds against people yet. Open a battle with {}."
    SKILLS.show(ctx, md(empty, characters.ROUNDS_FOR_SKILL, typed(ctx, "wordbattle")))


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
