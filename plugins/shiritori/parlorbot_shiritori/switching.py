"""This module starts a game afresh when its channel's language has changed."""

from parlorbot import Handlers, md, tr
from parlorbot.kit import Cooldown
from parlorbot_shiritori import matches, running
from parlorbot_shiritori.models import Match
from parlorbot_shiritori.settings import ShiritoriContext, ShiritoriSettings

handlers = Handlers()

JUST_SWITCHED = Cooldown(handlers, "switched")
"""While this lasts, a word may have been typed for the game in the old language."""


@handlers.on_settings
def settings_changed(ctx: ShiritoriContext, before: ShiritoriSettings) -> None:
    for there in ctx.matches:
        follow_language(there)


@handlers.on_resume
def resumed(ctx: ShiritoriContext) -> None:
    """The operator's default may have changed, or a pack may be gone."""
    follow_language(ctx)


def follow_language(ctx: ShiritoriContext) -> Match | None:
    """Get the channel's game. One that runs in another language gives way to a new one first."""
    old = matches.find(ctx.channel.id)
    if not old or old.ended_at is not None or old.language == ctx.settings.language:
        return old
    facts = {"language": ctx.settings.spelling.name, "channel": ctx.channel}
    news = md(tr("🌐 Shiritori's language here is **{language}** now."), **facts)
    if old.turns or old.ai:
        kept = tr("The game so far is put aside, and nobody lost. Records and scores stay.")
        ctx.post(*running.conclude(ctx, old, md("{}\n{}", news, kept)))
        ctx.log(md(tr("🌐 In {channel}, Shiritori's language is **{language}** now."), **facts))
    else:
        ctx.post(news)
    JUST_SWITCHED.start(ctx, max(1, ctx.settings.grace_seconds))
    ctx.post(running.begin(ctx))
    return matches.find(ctx.channel.id)
