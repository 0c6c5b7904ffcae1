"""These commands switch games on and off, in the server or in one channel."""

from typing import Annotated

from parlorbot import (
    Button,
    Channel,
    Context,
    Handlers,
    Markdown,
    Part,
    Permission,
    Refused,
    Row,
    md,
    plural,
    tr,
)
from parlorbot.admin import Admin, GameSpec
from parlorbot.builtins.games import former_channels, language, needs, panel, timezone
from parlorbot.builtins.naming import find_game, suggest_games
from parlorbot.kit import lines, listing

_ALWAYS_NEEDED = {
    # Translators: why the bot needs a permission.
    Permission.VIEW_CHANNEL: tr("to see what is played"),
    # Translators: why the bot needs a permission.
    Permission.SEND_MESSAGES: tr("to answer"),
}

handlers = Handlers()


@handlers.command(name="list", default=True, managers=True, replies="quiet", bare="never")
def list_games(ctx: Context) -> None:
    """See every game, and switch each on or off."""
    ctx.reply(*_panel(ctx))


@handlers.command(managers=True, replies="quiet", bare="never")
def enable(ctx: Context, game: Annotated[str, suggest_games(enabled=False)]) -> None:
    """Switch a game on in this server.

    Args:
        game: The game to switch on.
    """
    ctx.reply(*_enable(ctx, find_game(ctx, game)))


@handlers.command(managers=True, replies="quiet", bare="never")
def disable(ctx: Context, game: Annotated[str, suggest_games(enabled=True)]) -> None:
    """Switch a game off. Its records are kept.

    Args:
        game: The game to switch off.
    """
    ctx.reply(_disable(ctx, find_game(ctx, game)))


@handlers.button(managers=True, replies="quiet")
def toggle(ctx: Context, name: str, on: bool) -> None:
    # The button says which way, so that an outdated panel can't do the opposite of its label.
    game = find_game(ctx, name)
    outcome = _enable(ctx, game) if on else [_disable(ctx, game)]
    ctx.update(*_panel(ctx))
    ctx.reply(*outcome)


def _stop_trouble(admin: Admin) -> Markdown:
    if not admin.failures:
        return md("")
    trouble = tr(
        "The game failed while tidying up, so check for leftover pins or roles, and give "
        "whoever runs this bot the reference {reference:code}."
    )
    return md(trouble, reference=admin.failures[0])


def _panel(ctx: Context) -> list[Part]:
    admin = Admin(ctx)
    if not admin.games:
        raise Refused(tr("Whoever runs this bot has not installed any games."))
    parts: list[Part] = [md("**{}**", tr("Games in this server"))]
    for game in admin.games.values():
        on = game in admin.enabled
        state = md(tr("**{game}** is on.") if on else tr("**{game}** is off."), game=game.title)
        parts.append(md("{} {} {}", "🟢" if on else "⚫", state, game.description))
        label = (tr("Disable {game}") if on else tr("Enable {game}")).format(game=game.title)
        parts.append(Button(label, toggle, game.name, not on, style="plain" if on else "success"))
    settings = Button(tr("Settings"), panel.start_settings, emoji="⚙️")
    return [*parts, language.footnote(ctx), Row(settings)]


def _enable(ctx: Context, game: GameSpec) -> list[Part]:
    admin = Admin(ctx)
    was_on = game in admin.enabled
    news = tr("**{game}** is already on!") if was_on else tr("**{game}** is on!")
    admin.switch(game, on=True)
    see = md(tr("See {command:code} for its commands."), command=f"/help {game.name}")
    look = md(tr("Type {command:code} to see its commands."), command=f"/{game.name}")
    start = game.how_to_start or (see if "help" in admin.always_on else look)
    said = [md("{} {}", md(news, game=game.title), start)]
    if game.language_setting:
        said.append(language.of_play(ctx, game))
    if game.schedules:
        # Translators: it is a game.
        by = tr("It goes by **{zone}** time. Change that with `/games timezone`.")
        said.append(md(by, zone=timezone.current(ctx)))
    if admin.failures:
        trouble = tr(
            "It failed while setting up. Give whoever runs this bot the reference {reference:code}."
        )
        said.append(md(trouble, reference=admin.failures[0]))
    if lacking := _lacking(ctx, game):
        said.append(md("\n{}", tr("I lack some permissions. Please give me:")))
        said += [md("- **{}** {}", permission, why) for permission, why in lacking.items()]
    return [*said, *(() if was_on else former_channels.offer(ctx, game))]


def _lacking(ctx: Context, game: GameSpec) -> dict[Permission, str]:
    # Owners often set up in a staff channel that the bot can't see, and where nobody will play.
    here = ctx.channel.id if ctx.bot_can(Permission.VIEW_CHANNEL) else None
    granted = ctx.server.bot_permissions(here)
    wanted = _ALWAYS_NEEDED | needs.of_game(game)
    return {needed: why for needed, why in wanted.items() if needed not in granted}


def _disable(ctx: Context, game: GameSpec) -> Markdown:
    admin = Admin(ctx)
    if game not in admin.enabled:
        return md(tr("**{game}** is already off."), game=game.title)
    held = admin.context(game).held_channels
    admin.switch(game, on=False)
    news = md(tr("**{game}** is off. Its records and settings are kept."), game=game.title)
    if held:
        left = tr("**{game}** is off and has left {channels}. Its records and settings are kept.")
        news = md(left, game=game.title, channels=listing(held))
    return lines([news, _stop_trouble(admin)])


@handlers.command(managers=True, replies="quiet", bare="never")
def release(ctx: Context, channel: Channel | None = None) -> None:
    """Stop whichever game is using a channel, and free it.

    Args:
        channel: The channel to free. This one, if left out.
    """
    admin, channel = Admin(ctx), channel or ctx.channel
    if not (stopped := admin.release(channel)):
        raise Refused(md(tr("No game is using {channel}, so it is free already."), channel=channel))
    titles = [md("**{}**", admin.games[it].title if it in admin.games else it) for it in stopped]
    news = plural(
        "{games} has left {channel}, which is free now.",
        "{games} have left {channel}, which is free now.",
        len(titles),
    )
    ctx.reply(lines([md(news, games=listing(titles), channel=channel), _stop_trouble(admin)]))
