"""These commands are for managers."""

from parlorbot import Button, Channel, Handlers, Markdown, Permission, Refused, md
from parlorbot.kit import count
from parlorbot.kit.chains import next_letter, quote
from parlorbot_snake import chains
from parlorbot_snake.models import Chain
from parlorbot_snake.settings import SnakeContext

FAREWELL = md("🐍 Snake has left this channel. Its chain and record are kept for `/snake add`.")
PERMISSIONS = {
    Permission.ADD_REACTIONS: "to mark each word",
    Permission.READ_MESSAGE_HISTORY: "to react to words and reply to them",
    Permission.EMBED_LINKS: "to frame the leaderboard (optional)",
    Permission.MANAGE_CHANNELS: "to show the chain in the topic (optional)",
    Permission.MANAGE_MESSAGES: "to remove mistakes, if you choose that (optional)",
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
        raise Refused(md("{} is a Snake channel already.", there.channel))
    there.claim()
    chain = chains.ensure(ctx.server.id, there.channel.id)
    opening = md("🐍 **Snake is on!** Each word starts with the last one's final letter.")
    rules = md("-# {}", there.settings.house_rules)
    _announce(
        ctx, there, md("\n").join([opening, _standing(chain), rules]), "is a Snake channel now"
    )
    if lacking := [each for each in _needed(there) if not there.bot_can(each)]:
        lines = (md("- **{}** {}", each, PERMISSIONS[each]) for each in lacking)
        ctx.reply(md("In {} I still need:", there.channel), *lines)


@manager_command
def remove(ctx: SnakeContext, channel: Channel | None = None) -> None:
    """Stop playing Snake in a channel. Its record is kept.

    Args:
        channel: Where to stop. This channel, if left out.
    """
    there = _snake_channel(ctx, channel)
    there.release()
    _announce(ctx, there, FAREWELL, "is no longer a Snake channel, and keeps its record")


@handlers.on_stop
def stopped(ctx: SnakeContext) -> None:
    if ctx.holds_channel:
        ctx.post(FAREWELL)


@handlers.command(managers=True, bare="never", replies="quiet")
def channels(ctx: SnakeContext) -> None:
    """List the Snake channels."""
    if not ctx.held_channels:
        raise Refused(md("Snake has no channel yet. Add one with `/snake add`."))
    lines = []
    for channel in ctx.held_channels:
        chain = chains.current(channel.id)
        lines.append(
            md("{} · {} · record {:,}", channel, count(chain.length, "word"), chain.record)
        )
    ctx.reply(md("**Snake channels**"), *lines)


@manager_command
def reset(ctx: SnakeContext, channel: Channel | None = None) -> None:
    """Empty a channel's chain. The record stays.

    Args:
        channel: Whose chain to empty. This channel's, if left out.
    """
    there = _snake_channel(ctx, channel)
    chain = chains.current(there.channel.id)
    if not chain.length:
        raise Refused(md("The chain in {} is empty already.", there.channel))
    chains.end(chain)
    news = md("{} reset the chain at **{}**.", ctx.member, count(chain.length, "word"))
    if chain.length > chain.earlier_record:
        news += md("\n🏆 That chain is the channel's new record!")
    there.log(md("🔄 In {}, {}", there.channel, news))
    news = md("🔄 {}\nAny word starts a new chain.", news)
    receipt = md("has an empty chain now. {} undoes that", _restore_command(there))
    _announce(ctx, there, news, receipt)


@manager_command
def restore(ctx: SnakeContext, channel: Channel | None = None) -> None:
    """Undo the last break or reset, with the chain's used words.

    Args:
        channel: Whose chain to bring back. This channel's, if left out.
    """
    there = _snake_channel(ctx, channel)
    old, new = chains.previous(there.channel.id), chains.current(there.channel.id)
    if old is None:
        raise Refused(md("There is no break or reset to undo in {}.", there.channel))
    if new.length <= old.length:
        _restore(ctx, there, old, new)
        return
    ctx.reply(
        md(
            "The chain in {} has **{}** now, and the one to bring back had only **{}**. "
            "Restoring it drops the longer one for good.",
            there.channel,
            count(new.length, "word"),
            count(old.length, "word"),
        ),
        Button("Restore anyway", restore_anyway, there.channel.id, old.id, style="danger"),
    )


@handlers.button(managers=True)
def restore_anyway(ctx: SnakeContext, channel_id: int, chain_id: int) -> None:
    there, old = ctx.at(channel_id), chains.previous(channel_id)
    if not there.holds_channel or old is None or old.id != chain_id:
        again = _restore_command(there)
        raise Refused(md("That chain can't be restored any more. Try {} again.", again))
    ctx.update("Restored.")
    _restore(ctx, there, old, chains.current(channel_id))


def _restore(ctx: SnakeContext, there: SnakeContext, old: Chain, new: Chain) -> None:
    chains.restore(old, new, ctx.now)
    news = md("{} restored the chain.", ctx.member)
    there.log(md("↩️ In {}, {}", there.channel, news))
    news = md("↩️ {} {}", news, _standing(old))
    longest = max((each.length for each in chains.ended(old.channel)), default=0)
    if longest > old.length:
        hint = "\n-# An earlier chain had {}. Use {} again to go further back."
        news += md(hint, count(longest, "word"), _restore_command(there))
    _announce(ctx, there, news, "has its chain back")


def _restore_command(there: SnakeContext) -> Markdown:
    """Name the channel, or the command would change the chain wherever the manager is."""
    return md("`/snake restore channel:`{}", there.channel)


def _snake_channel(ctx: SnakeContext, channel: Channel | None) -> SnakeContext:
    there = ctx.at(channel or ctx.channel)
    if not there.holds_channel:
        raise Refused(md("{} is not a Snake channel. See `/snake channels`.", there.channel))
    return there


def _announce(ctx: SnakeContext, there: SnakeContext, news: Markdown, receipt: str) -> None:
    """Players hear the news in their channel, wherever the manager gave the command."""
    if there.channel == ctx.channel:
        ctx.reply(news)
    else:
        there.post(news)
        ctx.reply(md("{} {}.", there.channel, receipt))


def _standing(chain: Chain) -> Markdown:
    if not chain.last_word:
        return next_letter(chain)
    length, word = count(chain.length, "word"), quote(chain.last_word)
    return md("It stands at **{}**, ending in {}. {}", length, word, next_letter(chain))


def _needed(there: SnakeContext) -> list[Permission]:
    needed = [Permission.ADD_REACTIONS, Permission.READ_MESSAGE_HISTORY]
    if there.settings.update_topic and not there.channel.parent_id:
        needed.append(Permission.MANAGE_CHANNELS)
    if there.settings.failure_action == "delete":
        needed.append(Permission.MANAGE_MESSAGES)
    return needed
