"""These commands are for everyone."""

from parlorbot import Embed, Handlers, Markdown, Member, Refused, md
from parlorbot.kit import Leaderboard, Page, Period, Standing, count, mention
from parlorbot.kit.chains import next_letter, quote
from parlorbot_snake import chains
from parlorbot_snake.models import Player
from parlorbot_snake.scores import WORDS
from parlorbot_snake.settings import SnakeContext

GREEN = 0x57A64A

handlers = Handlers()


@handlers.command(default=True)
def current(ctx: SnakeContext) -> None:
    """See the last word, the next letter, the chain's length and the record."""
    if not ctx.holds_channel:
        raise Refused(_where_to_play(ctx))
    chain = chains.current(ctx.channel.id)
    word, by = (
        chain.last_word,
        md(", by {}", mention(chain.last_player)) if chain.last_player else "",
    )
    ctx.reply(
        md("Last word: {}{}", quote(word), by) if word else "",
        next_letter(chain),
        md("Length: **{:,}** · Record: **{:,}**", chain.length, chain.record),
        md("-# {}", ctx.settings.house_rules),
    )


# An alias of `current` would work in every channel, and clash with other games' `!status`.
@handlers.command(bare="held")
def status(ctx: SnakeContext) -> None:
    """See how the chain stands, as with current."""
    current(ctx)


def _draw_leaders(ctx: SnakeContext, page: Page) -> Embed | None:
    def describe(standing: Standing) -> str:
        return _score(Player.get(server=ctx.server.id, member=standing.member_id))

    table = WORDS.lines(ctx, page, describe=describe)
    return Embed("Snake leaderboard", table, colour=GREEN) if table else None


LEADERS = Leaderboard(handlers, "top_page", _draw_leaders)


@handlers.command
def top(ctx: SnakeContext, period: Period = "all") -> None:
    """See who has played the most words in this server.

    Args:
        period: All time, or this season, month or week.
    """
    if period == "all":
        LEADERS.show(ctx, if_empty=md("Nobody has played a word yet. {}", _where_to_play(ctx)))
    else:
        WORDS.show(ctx, period)


@handlers.command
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
    return f"{count(player.words, 'word')} · {count(player.mistakes, 'mistake')}"


def _where_to_play(ctx: SnakeContext) -> Markdown:
    if ctx.holds_channel:
        return md("Type one to start!")
    if channels := ctx.held_channels:
        return md("Snake is played in {}.", md(", ").join(channels))
    return md("Snake has no channel yet. A manager can add one with `/snake add`.")
