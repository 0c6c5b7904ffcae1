"""`/profile` shows a member's scores in every game."""

from parlorbot import Context, Embed, Handlers, Markdown, Member, md, plural, tr
from parlorbot.admin import Admin
from parlorbot.builtins.scoreboards import choosing, hall, leaderboard
from parlorbot.builtins.scoreboards.models import Honour, Season
from parlorbot.kit import Board, Period, dotted, lines
from parlorbot.kit.boards import heading

_MOST_HONOURS = 5
_LATELY: dict[Period, str] = {
    "season": tr("{score:,} this season (#{rank:,})"),
    "week": tr("{score:,} this week (#{rank:,})"),
}

handlers = Handlers()


@handlers.command(slash="profile")
def profile(ctx: Context, member: Member | None = None) -> None:
    """See someone's scores and ranks in every game.

    Args:
        member: Whose to show. Yours, if left out.
    """
    member = member or ctx.member
    fields = [
        (game.title, text)
        for game in Admin(ctx).enabled
        if (text := lines(_scores(ctx, board, member) for board in choosing.boards_of(game)))
    ]
    if honours := _honours(ctx, member):
        fields.append((tr("Hall of fame"), honours))
    if fields:
        ctx.reply(Embed(member.name, fields=fields, colour=leaderboard.COLOUR))
    else:
        ctx.reply(md(tr("{member} has no scores here yet."), member=member))


def _scores(ctx: Context, board: Board, member: Member) -> str:
    if not (total := board.standing(ctx, member.id)):
        return ""
    lately = dotted(
        *(
            md(template, score=own.score, rank=own.rank)
            for period, template in _LATELY.items()
            if (own := board.standing(ctx, member.id, period))
        )
    )
    headline = md("{}: **{:,}** (#{:,})", heading(board), total.score, total.rank)
    return lines([headline, md("-# {}", lately) if lately else ""])


def _honours(ctx: Context, member: Member) -> Markdown:
    theirs = Honour.select(Honour, Season).join(Season).where(Honour.member == member.id)
    found = theirs.where(Season.server == ctx.server.id)
    shown = [
        md("{} {} · {}", hall.MEDALS[each.rank], each.season.title, choosing.title_of(ctx, board))
        for each in found.order_by(Season.number.desc(), Honour.rank).limit(_MOST_HONOURS)
        if (board := choosing.stored_board(ctx, each.game, each.board))
    ]
    more = found.count() - len(shown)
    # Translators: {n} counts a member's other places in the hall of fame.
    rest = plural("And {n} more: see `/halloffame`.", "And {n} more: see `/halloffame`.", more)
    return lines([*shown, md("-# {}", md(rest)) if more else ""])
