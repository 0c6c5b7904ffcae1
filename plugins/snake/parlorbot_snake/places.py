"""A manager's command may be aimed at any Snake channel. These functions find it, and tell it."""

from parlorbot import Channel, Markdown, Refused, md, tr
from parlorbot_snake.settings import SnakeContext


def snake_channel(ctx: SnakeContext, channel: Channel | None) -> SnakeContext:
    there = ctx.at(channel or ctx.channel)
    if not there.holds_channel:
        why = tr("{channel} is not a Snake channel. See `/snake channels`.")
        raise Refused(md(why, channel=there.channel))
    return there


def announce(ctx: SnakeContext, there: SnakeContext, news: Markdown, receipt: Markdown) -> None:
    """Tell players the news in their channel, wherever the manager gave the command."""
    if there.channel == ctx.channel:
        ctx.reply(news)
    else:
        there.post(news)
        ctx.reply(receipt)
