"""Statistics. A round counts once a guess has decided it."""

from parlorbot import Embed, Member, md
from parlorbot_shibboleth.game import ShibbolethContext, game
from parlorbot_shibboleth.models import Player
from parlorbot_shibboleth.wording import PURPLE, count

TOP_SIZE = 10
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@game.command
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


@game.command
def top(ctx: ShibbolethContext) -> None:
    """See who has won the most rounds in this server."""
    leaders = list(
        Player.select()
        .where(Player.server == ctx.server.id)
        .order_by(Player.wins.desc(), Player.losses, Player.right_guesses.desc(), Player.member)
        .limit(TOP_SIZE)
    )
    if not leaders:
        ctx.reply(md("Nobody has finished a round yet. Use `/shibboleth join` to play."))
        return
    lines = []
    for player in leaders:
        rank = 1 + sum(other.wins > player.wins for other in leaders)
        place = MEDALS[rank] if rank in MEDALS and player.wins else f"#{rank}"
        # A name, since Discord shows a mention in an embed as a number to those who lack it.
        member = ctx.find_member(player.member)
        lines.append(
            md("{} **{}** · {}", place, member.name if member else "Someone", _score(player))
        )
    ctx.reply(Embed("Shibboleth leaderboard", md("\n").join(lines), colour=PURPLE))


def _score(player: Player) -> str:
    figures = [
        count(player.wins, "win"),
        count(player.losses, "loss", "losses"),
        count(player.right_guesses, "right guess", "right guesses"),
    ]
    return " · ".join(figures)
