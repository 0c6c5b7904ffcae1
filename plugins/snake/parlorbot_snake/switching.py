"""This module starts a chain afresh when its channel's language has changed."""

from parlorbot import Handlers, md, plural, tr
from parlorbot.kit import Cooldown, lines
from parlorbot_snake import chains, wording
from parlorbot_snake.models import Chain
from parlorbot_snake.settings import SnakeContext, SnakeSettings

handlers = Handlers()

JUST_SWITCHED = Cooldown(handlers, "switched")
"""While this lasts, a word may have been typed for the chain in the old language."""


@handlers.on_settings
def settings_changed(ctx: SnakeContext, before: SnakeSettings) -> None:
    for there in ctx.matches:
        follow_language(there)


@handlers.on_resume
def resumed(ctx: SnakeContext) -> None:
    """The operator's default may have changed, or a pack may be gone."""
    follow_language(ctx)


def follow_language(ctx: SnakeContext) -> Chain:
    """Get the channel's chain. One in another language is put aside first, and that is said."""
    old = chains.current(ctx.channel.id)
    if old.language == ctx.settings.language:
        return old
    chains.end(ctx, old, ctx.now)
    facts = {"language": ctx.settings.spelling.name, "channel": ctx.channel}
    news = [md(tr("🌐 Snake's language here is **{language}** now."), **facts)]
    if old.length:
        JUST_SWITCHED.start(ctx, max(1, ctx.settings.grace_seconds))
        kept = plural(
            "The chain of **{n} word** is put aside. The record and all scores stay.",
            "The chain of **{n} words** is put aside. The record and all scores stay.",
            old.length,
        )
        news += [md(kept), md("{}", wording.ended_as_record(old))]
        entry = md(tr("🌐 In {channel}, Snake's language is **{language}** now."), **facts)
        ctx.log(md("{} {}", entry, md(kept)))
    ctx.post(lines([*news, wording.ANY_WORD, md("-# {}", ctx.settings.house_rules)]))
    return chains.current(ctx.channel.id)
