"""`/profile` shows a member's scores in every game."""

from parlorbot import Context, Embed, Handlers, Markdown, Member, md
from parlorbot.admin import Admin
from parlorbot.builtins.scoreboards import choosing, hall, leaderboard
from parlorbot.builtins.scoreboards.models import Honour, Season
from parlorbot.kit import Board, Period, dotted, lines

_MOST_HONOURS = 5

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
        fields.append(("Hall of fame", honours))
    if fields:
        ctx.reply(Embed(member.name, fields=fields, colour=leaderboard.COLOUR))
    else:
        ctx.reply(md("{} has no scores here yet.", member))


def _scores(ctx: Context, board: Board, member: Member) -> str:
    if not (total := board.standing(ctx, member.id)):
        return ""
    periods: tuple[Period, ...] = ("season", "week")
    lately = dotted(
        *(
            f"{own.score:,} this {period} (#{own.rank:,})"
            for period in periods
            if (own := board.standing(ctx, member.id, period))
        )
    )
    headline = md("{}: **{:,}** (#{:,})", _capital(board.title), total.score, total.rank)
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
    return lines([*shown, md("-# And {:,} more: see `/halloffame`.", more) if more else ""])


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
