"""These commands show statistics. A round counts once a guess has decided it."""

from parlorbot import Embed, Handlers, Member, md
from parlorbot.kit import Leaderboard, Page, Period, count, dotted
from parlorbot_shibboleth.models import Player
from parlorbot_shibboleth.scores import WINS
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
        tries = f" of {player.guesses:,}" if player.guesses else ""
        ctx.reply(md("{}: {}{}", member, _score(player), tries))
    else:
        ctx.reply(md("{} hasn't finished a round of Shibboleth here yet.", member))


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
    return Embed("Shibboleth leaderboard", table, colour=PURPLE) if table else None


LEADERS = Leaderboard(handlers, "top_page", _draw_leaders)


@handlers.command
def top(ctx: ShibbolethContext, period: Period = "all") -> None:
    """See who has won the most rounds in this server.

    Args:
        period: All time, or this season, month or week.
    """
    if period == "all":
        LEADERS.show(ctx, md("Nobody has finished a round yet. Use `/shibboleth join` to play."))
    else:
        WINS.show(ctx, period)


def _score(player: Player) -> str:
    right = count(player.right_guesses, "right guess", "right guesses")
    return dotted(count(player.wins, "win"), count(player.losses, "loss", "losses"), right)
