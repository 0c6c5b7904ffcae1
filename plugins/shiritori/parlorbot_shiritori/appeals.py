"""A player asks for a word that the dictionary lacks, and one click by a manager allows it."""

from parlorbot import Button, Handlers, Permission, Refused, md
from parlorbot.kit import RateLimit
from parlorbot.kit.chains import quote
from parlorbot_shiritori import matches
from parlorbot_shiritori.models import Appeal
from parlorbot_shiritori.rules import LONGEST_WORD, Verdict
from parlorbot_shiritori.settings import ShiritoriContext
from parlorbot_shiritori.word_lists import set_house_rule
from parlorbot_shiritori.wording import reason

DAY = 24 * 3600
EACH_MINUTE, EACH_DAY = RateLimit(1, 60), RateLimit(10, DAY)

handlers = Handlers()


def appeal_button(word: str, verdict: Verdict) -> list[Button]:
    """One button, or none where an appeal makes no sense."""
    possible = verdict is Verdict.UNKNOWN and len(word) <= LONGEST_WORD
    return [Button("Appeal", appeal, word)] if possible else []


@handlers.button(replies="private")
def appeal(ctx: ShiritoriContext, word: str) -> None:
    standing = matches.standing(ctx.server.id, word)
    if standing is Verdict.GOOD:
        raise Refused(md("{} is allowed here now. Go ahead and play it.", quote(word)))
    if standing is Verdict.DENIED:
        raise Refused(reason(standing, word))
    Appeal.delete().where((Appeal.server == ctx.server.id) & (Appeal.at <= ctx.now - DAY)).execute()
    if Appeal.get_or_none(server=ctx.server.id, word=word):
        raise Refused(md("{} was already appealed today. Try again tomorrow.", quote(word)))
    earlier = [each.at for each in Appeal.filter(server=ctx.server.id, member=ctx.member.id)]
    if EACH_MINUTE.is_reached(earlier, ctx.now):
        raise Refused("You have just made an appeal. Try this one again in a minute.")
    if EACH_DAY.is_reached(earlier, ctx.now):
        raise Refused(f"You can make {EACH_DAY.times} appeals a day. Try again tomorrow.")
    Appeal.create(server=ctx.server.id, word=word, member=ctx.member.id, at=ctx.now)

    ctx.reply(md("I have asked the managers about {}. Play another word meanwhile.", quote(word)))
    _managers_desk(ctx).post(
        md("⚖️ {} asks to allow {} in Shiritori. A manager decides.", ctx.member, quote(word)),
        Button("Allow", rule_on, word, True, ctx.channel.id, style="success"),
        Button("Turn down", rule_on, word, False, ctx.channel.id),
    )


@handlers.button(managers=True)
def rule_on(ctx: ShiritoriContext, word: str, allowed: bool, asked_in: int) -> None:
    if matches.standing(ctx.server.id, word) is Verdict.GOOD:
        ctx.update(md("⚖️ {} has been allowed meanwhile.", quote(word)))
        return
    if allowed:
        set_house_rule(ctx, [word], allowed=True)
        ruling = md("⚖️ {} allowed {}. It can be played from now on.", ctx.member, quote(word))
    else:
        ruling = md("⚖️ {} turned down the appeal for {}.", ctx.member, quote(word))
    ctx.update(ruling)
    if asked_in != ctx.channel.id and ctx.server.channel(asked_in):
        ctx.at(asked_in).post(ruling)


def _managers_desk(ctx: ShiritoriContext) -> ShiritoriContext:
    """The log channel, unless an appeal sent there would be lost."""
    channel = ctx.server.channel(ctx.settings.log_channel or 0)
    writable = Permission.VIEW_CHANNEL | Permission.SEND_MESSAGES
    return ctx.at(channel) if channel and ctx.at(channel).bot_can(writable) else ctx
