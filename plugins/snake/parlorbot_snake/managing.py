"""Managers choose the Snake channels with these commands."""

from parlorbot import Channel, Handlers, Permission, Refused, md, tr
from parlorbot.kit.chains import next_letter
from parlorbot_snake import chains, wording
from parlorbot_snake.places import announce, snake_channel
from parlorbot_snake.settings import RULES, SnakeContext, SnakeSettings

FAREWELL = md(tr("🐍 Snake has left this channel. Its chain and record are kept for `/snake add`."))
PERMISSIONS = {
    Permission.ADD_REACTIONS: tr("to mark each word"),
    Permission.READ_MESSAGE_HISTORY: tr("to react to words and reply to them"),
    Permission.EMBED_LINKS: tr("to frame the leaderboard (optional)"),
    Permission.MANAGE_CHANNELS: tr("to show the chain in the topic (optional)"),
    Permission.MANAGE_MESSAGES: tr("to remove mistakes, if you choose that (optional)"),
}

handlers = Handlers()

# Names like !add and !reset are left to the server's other bots.
manager_command = handlers.command(managers=True, bare="never")


@manager_command
def add(ctx: SnakeContext, channel: Channel | None = None) -> None:
    """Make a channel a Snake channel.

    Args:
        channel: Where to play. This channel, if left out.
    """
    there = ctx.at(channel or ctx.channel)
    if there.holds_channel:
        raise Refused(md(tr("{channel} is a Snake channel already."), channel=there.channel))
    there.claim()
    chain = chains.ensure(there)
    opening = md(tr("🐍 **Snake is on!** Each word starts with the last one's final letter."))
    news = md("{}\n{}\n-# {}", opening, wording.standing(there, chain), there.settings.house_rules)
    announce(ctx, there, news, md(tr("{channel} is a Snake channel now."), channel=there.channel))
    if lacking := [each for each in _needed(there) if not there.bot_can(each)]:
        lines = (md("- **{}** {}", each, PERMISSIONS[each]) for each in lacking)
        ctx.reply(md(tr("In {channel} I still need:"), channel=there.channel), *lines)


@manager_command
def remove(ctx: SnakeContext, channel: Channel | None = None) -> None:
    """Stop playing Snake in a channel. Its record is kept.

    Args:
        channel: Where to stop. This channel, if left out.
    """
    there = snake_channel(ctx, channel)
    there.release()
    receipt = tr("{channel} is no longer a Snake channel, and keeps its record.")
    announce(ctx, there, FAREWELL, md(receipt, channel=there.channel))


@handlers.on_stop
def stopped(ctx: SnakeContext) -> None:
    if ctx.holds_channel:
        ctx.post(FAREWELL)


@handlers.command(managers=True, bare="never", replies="quiet")
def channels(ctx: SnakeContext) -> None:
    """List the Snake channels."""
    if not ctx.held_channels:
        raise Refused(md(tr("Snake has no channel yet. Add one with `/snake add`.")))
    lines = []
    for channel in ctx.held_channels:
        chain = chains.current(channel.id)
        lines.append(md("{} · {}", channel, wording.length_and_record(chain)))
    ctx.reply(md("**{}**", tr("Snake channels")), *lines)


@handlers.on_settings
def tell_of_new_rules(ctx: SnakeContext, before: SnakeSettings) -> None:
    """Tell players of a change, or they would break the chain by the rules that they know."""
    changed = [each for each in RULES if getattr(before, each) != getattr(ctx.settings, each)]
    for there in ctx.matches:
        is_meant = ctx.channel.id < 0 or ctx.channel.id in (
            there.channel.id,
            there.channel.parent_id,
        )
        follows = (getattr(there.settings, each) == getattr(ctx.settings, each) for each in changed)
        if is_meant and any(follows):
            chain = chains.current(there.channel.id)
            # A stricter start waits for the next word, since someone may be typing for this one.
            start = chains.next_start(there, chain, thorough=True)
            if len(start) < len(chain.next_letter or ""):
                chain.next_start = start
                chain.save()
            news = md("{} {}", tr("⚙️ Snake's rules have changed."), next_letter(chain))
            there.post(news, md("-# {}", there.settings.house_rules))


def _needed(there: SnakeContext) -> list[Permission]:
    needed = [Permission.ADD_REACTIONS, Permission.READ_MESSAGE_HISTORY]
    if there.settings.update_topic and not there.channel.parent_id:
        needed.append(Permission.MANAGE_CHANNELS)
    if there.settings.failure_action == "delete":
        needed.append(Permission.MANAGE_MESSAGES)
    return needed
