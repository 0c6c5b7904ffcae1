"""`/games doctor` says what stands in the way of this server's games."""

from collections.abc import Iterator, Mapping

from parlorbot import Channel, Context, Handlers, Markdown, Permission, md, tr
from parlorbot.admin import Admin, GameSpec
from parlorbot.builtins.games import needs, values
from parlorbot.builtins.games.changes import release_command
from parlorbot.builtins.naming import configurable

_SERVER_WIDE = Permission.MANAGE_ROLES
_EVERYWHERE = md("**{}**", tr("The whole server"))
# Translators: why the bot needs a permission.
_TO_LOG = tr("to write the log")
# Translators: why the bot needs a permission.
_TO_POST = tr("to post there")
# Translators: this follows a game's title and a colon. The reason is such as "to play".
_GIVE = tr("give me **{permission}** {reason}.")
# Translators: it is a channel.
_UNSEEN = md(tr("I can't see it. Give me **View Channel**, or if it is a thread, post in it."))
_NO_CONTENT = tr(
    "Whoever runs this bot has set `message_content = false`, so I can't read ordinary messages. "
    "Players use {command:code}."
)

handlers = Handlers()


@handlers.command(managers=True, replies="quiet", bare="never")
def doctor(ctx: Context) -> None:
    """See what the bot lacks in this server, channel by channel."""
    admin = Admin(ctx)
    places: dict[Markdown, list[Markdown]] = {}
    if admin.troubles:
        places[_EVERYWHERE] = [md("- {}", each) for each in admin.troubles]
    for channel_id, name in admin.abandoned_channels.items():
        # Translators: it is a channel.
        gone = md(tr("It is held by {game:code}, which is no longer installed."), game=name)
        places[md("<#{}>", channel_id)] = [md("- {} {}", gone, _way_out(channel_id))]
    tools = [each for each in configurable(ctx).values() if each.always_on]
    for game in (*admin.enabled, *tools):
        for place, finding in _findings(ctx, game):
            places.setdefault(place, []).append(md("- {}: {}", game.title, finding))
    lines = [line for place, findings in places.items() for line in (place, *findings)]
    note = md("-# {}", md(_NO_CONTENT, command=ctx.say_command)) if ctx.say_command else ""
    if lines:
        ctx.reply(md(tr("🩺 Here is what I found.")), *lines, note)
    elif not admin.enabled:
        ctx.reply(md(tr("No games are on, so nothing is missing. Choose some with `/games list`.")))
    else:
        ctx.reply(
            tr("🩺 All is well. I have what I need here, and wherever a game is set up."), note
        )


def _findings(ctx: Context, game: GameSpec) -> Iterator[tuple[Markdown, Markdown]]:
    """Find what stands in one game's way, each with the place that it concerns."""
    admin, everywhere = Admin(ctx), _EVERYWHERE
    settings, held = admin.settings(game), admin.context(game).held_channels
    in_channels = {key: why for key, why in needs.of_game(game).items() if key not in _SERVER_WIDE}

    for needed, why in game.permissions.items():
        if needed in _SERVER_WIDE and needed not in ctx.server.bot_permissions():
            yield everywhere, md(_GIVE, permission=needed, reason=why)
    for name, setting in game.settings.items():
        value = getattr(settings, name)
        if values.is_gone(setting, value, ctx.server):
            gone = tr("{setting:code} names something that is gone. Use {command:code}.")
            yield everywhere, md(gone, setting=name, command=f"/games set {game.name} {name}")

    overrides = admin.overrides(game)
    for there, own in overrides.items():
        fix = md("`/games settings game:{} channel:`{}", game.name, there)
        for name in (n for n in own if values.is_gone(game.settings[n], own[n], ctx.server)):
            gone = tr("{setting:code} names something that is gone. See {command}.")
            yield there.mention, md(gone, setting=name, command=fix)
        if not admin.allows(game, there):
            # Translators: this follows a game's title and a colon.
            barred = tr("it has settings here, but isn't allowed here. See {command}.")
            yield there.mention, md(barred, command=fix)

    # A game that needs no chat, or has it in threads, can be played beside the channel's holder.
    may_share = "on_message" not in game.listeners or needs.opens_threads(game)
    is_free = admin.allows(game, ctx.channel) and (may_share or not admin.holder(ctx.channel))
    held_ids, here = [each.id for each in held], [ctx.channel.id] * (is_free and not game.always_on)
    for channel_id in dict.fromkeys([*held_ids, *settings.allowed_channels, *here]):
        if channel := ctx.server.channel(channel_id):
            yield from ((channel.mention, each) for each in _lacking(ctx, channel, in_channels))
        elif channel_id in held_ids:
            yield md("<#{}>", channel_id), _UNSEEN
    chosen = [(name, getattr(settings, name)) for name in game.settings]
    chosen += [each for own in overrides.values() for each in own.items()]
    for name, value in dict.fromkeys(chosen):
        if not needs.is_written_to(game.settings[name], value):
            continue
        purpose = _TO_LOG if name == "log_channel" else _TO_POST
        if channel := ctx.server.channel(value):
            yield from ((channel.mention, each) for each in _lacking(ctx, channel, {}, purpose))
        elif ctx.server.has_channel(value):
            yield md("<#{}>", value), _UNSEEN

    for channel_id in admin.stuck_channels(game):
        # Translators: this follows a game's title and a colon.
        yield md("<#{}>", channel_id), md("{} {}", tr("it is stuck."), _way_out(channel_id))


def _way_out(channel_id: int) -> Markdown:
    return md(tr("To end all play there, use {command}."), command=release_command(channel_id))


def _lacking(
    ctx: Context, channel: Channel, extras: Mapping[Permission, str], purpose: str = needs.TO_PLAY
) -> Iterator[Markdown]:
    for needed, why in needs.lacking(ctx, channel, extras, purpose).items():
        yield md(_GIVE, permission=needed, reason=why)
