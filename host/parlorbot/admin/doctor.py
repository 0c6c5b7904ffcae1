"""`/games doctor`: what stands in the way of this server's games."""

from collections.abc import Iterator, Mapping

from parlorbot import Channel, Context, Game, Markdown, Permission, md
from parlorbot.admin.choosing import owner_command
from parlorbot.engine.switchboard import Switchboard
from parlorbot.engine.transaction import sending_permission

_SERVER_WIDE = Permission.MANAGE_ROLES


@owner_command
def doctor(ctx: Context) -> None:
    """See what the bot lacks in this server, channel by channel."""
    enabled = Switchboard.of(ctx).state.games
    if not enabled:
        ctx.reply(md("No games are on, so nothing is missing. Choose some with `/games list`."))
        return
    places: dict[Markdown, list[Markdown]] = {}
    for game in enabled:
        for place, finding in _findings(ctx, game):
            places.setdefault(place, []).append(md("- {}: {}", game.title, finding))
    lines = [line for place, findings in places.items() for line in (place, *findings)]
    if lines:
        ctx.reply(md("🩺 Here is what I found."), *lines)
    else:
        ctx.reply("🩺 All is well. I have what I need here, and wherever a game is set up.")


def _findings(ctx: Context, game: Game) -> Iterator[tuple[Markdown, Markdown]]:
    """Each with its place."""
    state, everywhere = Switchboard.of(ctx).state, md("**The whole server**")
    settings = state.settings(game)
    in_channels = {key: why for key, why in game.permissions.items() if key not in _SERVER_WIDE}

    for needed, why in game.permissions.items():
        if needed in _SERVER_WIDE and needed not in ctx.server.bot_permissions():
            yield everywhere, md("give me **{}** {}.", needed, why)
    for name, setting in game._declared.settings.items():
        value = getattr(settings, name)
        if setting.kind.is_gone(value, ctx.server):
            fix = f"/games set {game.name} {name}"
            yield everywhere, md("{:code} names something that is gone. Use {:code}.", name, fix)

    here = (
        [ctx.channel.id]
        if state.allows(game, ctx.channel) and not state.holder(ctx.channel.id)
        else []
    )
    for channel_id in dict.fromkeys([*state.held_by(game.name), *settings.allowed_channels, *here]):
        if channel := ctx.server.channel(channel_id):
            yield from ((channel.mention, each) for each in _lacking(ctx, channel, in_channels))
        elif state.holder(channel_id) == game.name:
            yield (
                md("<#{}>", channel_id),
                md("this thread is archived or hidden. Post in it, and add me."),
            )
    if channel := ctx.server.channel(settings.log_channel or 0):
        yield from (
            (channel.mention, each) for each in _lacking(ctx, channel, {}, "to write the log")
        )

    for timer in state.timers.parked(game.name):
        yield md("<#{}>", timer.channel), md("it is stuck. Use `/games release` there.")


def _lacking(
    ctx: Context, channel: Channel, extras: Mapping[Permission, str], purpose: str = "to play"
) -> Iterator[Markdown]:
    granted = ctx.server.bot_permissions(channel.id)
    if Permission.VIEW_CHANNEL not in granted:  # without it, Discord withholds the rest
        yield md("give me **{}** {}.", Permission.VIEW_CHANNEL, purpose)
        return
    for needed, why in {sending_permission(channel): purpose, **extras}.items():
        if needed not in granted:
            yield md("give me **{}** {}.", needed, why)
