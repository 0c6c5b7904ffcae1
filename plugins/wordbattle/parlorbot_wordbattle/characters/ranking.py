"""The server's tables, for battles and for practice."""

from collections.abc import Callable

from parlorbot import Embed, Markdown, md
from parlorbot_wordbattle.game import WordContext, game
from parlorbot_wordbattle.models import Character
from parlorbot_wordbattle.records import characters
from parlorbot_wordbattle.wording import GOLD, MEDALS, count, dotted, lines, name_of, signed, typed

TOP_SIZE = 10


@game.command(aliases=["wordrank"], bare="aliases")
def ranking(ctx: WordContext) -> None:
    """See who has the most battle points in this server."""

    def describe(each: Character) -> str:
        level = f"level {each.level} {each.title}"
        return dotted(count(each.points, "point"), level, f"skill {signed(each.skill)}")

    if table := _table(ctx, "points", describe):
        ctx.reply(Embed("Wordbattle ranking", table, colour=GOLD))
    else:
        ctx.reply(md("Nobody has battle points yet. Be the first: {}.", typed(ctx, "wordbattle")))


@game.command(aliases=["wordscore"], bare="aliases")
def scores(ctx: WordContext) -> None:
    """See who has the most practice points in this server."""
    if table := _table(ctx, "practice_points", lambda each: count(each.practice_points, "point")):
        ctx.reply(Embed("Practice scores", table, colour=GOLD))
    else:
        ctx.reply(md("Nobody has practice points yet. Be the first: {}.", typed(ctx, "word")))


def _table(ctx: WordContext, by: str, describe: Callable[[Character], str]) -> Markdown:
    """The leaders, and below them whoever asked."""
    leaders = characters.leaders(ctx.server.id, TOP_SIZE, by)
    scores = [getattr(each, by) for each in leaders]
    rows = [(scores.index(score) + 1, each) for score, each in zip(scores, leaders, strict=True)]
    if all(each.member != ctx.member.id for each in leaders):
        own = characters.find(ctx.server.id, ctx.member.id)
        if rank := characters.rank(own, by):
            rows.append((rank, own))
    return lines(
        md("{} {} · {}", MEDALS.get(rank, f"#{rank}"), name_of(ctx, each.member), describe(each))
        for rank, each in rows
    )
