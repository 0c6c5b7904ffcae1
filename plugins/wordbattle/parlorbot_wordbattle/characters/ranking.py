"""The server's tables, for battles and for practice."""

from collections.abc import Callable

from parlorbot import Embed, Markdown, md
from parlorbot_wordbattle.game import WordContext, game
from parlorbot_wordbattle.models import Character
from parlorbot_wordbattle.records import characters, standings
from parlorbot_wordbattle.rules import decay
from parlorbot_wordbattle.wording import GOLD, MEDALS, count, dotted, lines, name_of, signed, typed

TOP_SIZE = 10


@game.command(aliases=["wordrank"], bare="aliases")
def ranking(ctx: WordContext) -> None:
    """See who has the most battle points in this server."""

    def describe(each: Character, score: int) -> str:
        faded = f" ({each.points - score:,} faded)" if score < each.points else ""
        level = f"level {each.level} {each.title}"
        return dotted(count(score, "point") + faded, level, f"skill {signed(each.skill)}")

    own = characters.find(ctx.server.id, ctx.member.id)
    place = standings.rank(ctx, own), standings.score(ctx, own)
    if table := _table(ctx, standings.leaders(ctx, TOP_SIZE), own, *place, describe):
        footer = decay.RULE if ctx.settings.decay else ""
        ctx.reply(Embed("Wordbattle ranking", table, footer=footer, colour=GOLD))
    else:
        ctx.reply(md("Nobody has battle points yet. Be the first: {}.", typed(ctx, "wordbattle")))


@game.command(aliases=["wordscore"], bare="aliases")
def scores(ctx: WordContext) -> None:
    """See who has the most practice points in this server."""
    best = characters.leaders(ctx.server.id, TOP_SIZE, "practice_points")
    leaders = [(each, each.practice_points) for each in best]
    own = characters.find(ctx.server.id, ctx.member.id)
    place = characters.rank(own, "practice_points"), own.practice_points
    if table := _table(ctx, leaders, own, *place, lambda _, score: count(score, "point")):
        ctx.reply(Embed("Practice scores", table, colour=GOLD))
    else:
        ctx.reply(md("Nobody has practice points yet. Be the first: {}.", typed(ctx, "word")))


def _table(
    ctx: WordContext,
    leaders: list[tuple[Character, int]],
    own: Character,
    own_rank: int | None,
    own_score: int,
    describe: Callable[[Character, int], str],
) -> Markdown:
    """The leaders with their scores, and below them whoever asked."""
    scores = [score for _, score in leaders]
    rows = [(scores.index(score) + 1, each, score) for each, score in leaders]
    if own_rank and all(each.member != own.member for each, _ in leaders):
        rows.append((own_rank, own, own_score))
    return lines(
        md("{} {} · {}", MEDALS.get(rank, f"#{rank}"), name_of(ctx, it.member), describe(it, score))
        for rank, it, score in rows
    )
