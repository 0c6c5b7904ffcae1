"""Commands for everyone."""

from parlorbot import Embed, Markdown, Member, Refused, md
from parlorbot_snake import chains
from parlorbot_snake.game import SnakeContext, game
from parlorbot_snake.models import Player
from parlorbot_snake.wording import count, house_rules, quote, whats_next

GREEN = 0x57A64A
TOP_SIZE = 10
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@game.command(default=True)
def current(ctx: SnakeContext) -> None:
    """See the last word, the next letter, the chain's length and the record."""
    if not ctx.holds_channel:
        raise Refused(_where_to_play(ctx))
    chain = chains.current(ctx.channel.id)
    word, by = chain.last_word, md(", by <@{}>", chain.last_player) if chain.last_player else ""
    ctx.reply(
        md("Last word: {}{}", quote(word), by) if word else "",
        whats_next(chain),
        md("Length: **{:,}** · Record: **{:,}**", chain.length, chain.record),
        md("-# {}", house_rules(ctx.settings)),
    )


@game.command
def top(ctx: SnakeContext) -> None:
    """See who has played the most words in this server."""
    leaders = list(
        Player.select()
        .where((Player.server == ctx.server.id) & (Player.words > 0))
        .order_by(Player.words.desc(), Player.mistakes, Player.member)
        .limit(TOP_SIZE)
    )
    if not leaders:
        ctx.reply(md("Nobody has played a word yet. {}", _where_to_play(ctx)))
        return
    lines = []
    for player in leaders:
        rank = 1 + sum(other.words > player.words for other in leaders)
        # A name, since Discord shows a mention in an embed as a number to those who lack it.
        who = ctx.find_member(player.member)
        name = who.name if who else "Someone"
        lines.append(md("{} **{}** · {}", MEDALS.get(rank, f"#{rank}"), name, _score(player)))
    ctx.reply(Embed("Snake leaderboard", md("\n").join(lines), colour=GREEN))


@game.command
def stats(ctx: SnakeContext, member: Member | None = None) -> None:
    """See someone's words, mistakes and longest word.

    Args:
        member: Whose figures to show. Yours, if left out.
    """
    member = member or ctx.member
    player = Player.get_or_none(server=ctx.server.id, member=member.id)
    if player is None:
        ctx.reply(md("{} hasn't played Snake here yet.", member))
        return
    longest = md(" · longest word: {}", quote(player.longest_word)) if player.longest_word else ""
    ctx.reply(md("{}: {}{}", member, _score(player), longest))


def _score(player: Player) -> str:
    return f"{count(player.words)} · {count(player.mistakes, 'mistake')}"


def _where_to_play(ctx: SnakeContext) -> Markdown:
    if ctx.holds_channel:
        return md("Type one to start!")
    if channels := ctx.held_channels:
        return md("Snake is played in {}.", md(", ").join(channels))
    return md("Snake has no channel yet. A manager can add one with `/snake add`.")
