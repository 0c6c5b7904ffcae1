"""These commands show statistics. A round counts once a guess has decided it."""

from parlorbot import Embed, Handlers, Member, md, plural, tr
from parlorbot.kit import Leaderboard, Page, Period, dotted
from parlorbot_shibboleth.models import Player
from parlorbot_shibboleth.scores import WINS, in_right_guesses, in_wins
from parlorbot_shibboleth.settings import ShibbolethContext
from parlorbot_shibboleth.wording import PURPLE

handlers = Handlers()


@handlers.command
def stats(ctx: ShibbolethContext, member: Member | None = None) -> None:
    """See someone's wins, losses and right guesses.

    Args:
        member: Whose figures to show. Yours, if left out.
    """
    member = member or ctx.member
    if player := Player.get_or_none(server=ctx.server.id, member=member.id):
        ctx.reply(md("{}: {}", member, _score(player, with_tries=True)))
    else:
        ctx.reply(md(tr("{player} hasn't finished a round of Shibboleth here yet."), player=member))


def _draw_leaders(ctx: ShibbolethContext, page: Page) -> Embed | None:
    order = Player.wins.desc(), Player.losses, Player.right_guesses.desc(), Player.member
    best = Player.filter(server=ctx.server.id).order_by(*order).limit(page.limit)
    mine, own = WINS.standing(ctx, ctx.member.id), None
    if mine:
        own = (
            mine.member_id,
            mine.rank,
            _score(Player.get(server=ctx.server.id, member=mine.member_id)),
        )
    table = page.lines(((each.member, each.wins, _score(each)) for each in best), own=own)
    return Embed(tr("Shibboleth leaderboard"), table, colour=PURPLE) if table else None


LEADERS = Leaderboard(handlers, "top_page", _draw_leaders)


@handlers.command
def top(ctx: ShibbolethContext, period: Period = "all") -> None:
    """See who has won the most rounds in this server.

    Args:
        period: All time, or this season, month or week.
    """
    if period == "all":
        LEADERS.show(
            ctx, md(tr("Nobody has finished a round yet. Use `/shibboleth join` to play."))
        )
    else:
        WINS.show(ctx, period)


def _score(player: Player, *, with_tries: bool = False) -> str:
    right = in_right_guesses(player.right_guesses)
    if with_tries and player.guesses:
        right = plural(
            "{n} right guess of {guesses:,}",
            "{n} right guesses of {guesses:,}",
            player.right_guesses,
        ).format(guesses=player.guesses)
    wins = in_wins(player.wins)
    return dotted(wins, plural("{n} loss", "{n} losses", player.losses), right)
