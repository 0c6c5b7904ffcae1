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
)
from parlorbot.admin import Admin, GameSpec
from parlorbot.builtins.games import former_channels, needs, panel, timezone
from parlorbot.builtins.naming import find_game, suggest_games
from parlorbot.kit import listing

_ALWAYS_NEEDED = {
    Permission.VIEW_CHANNEL: "to see what is played",
    Permission.SEND_MESSAGES: "to answer",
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
    return md(
        "\nThe game failed while tidying up, so check for leftover pins or roles, and give "
        "whoever runs this bot the reference {:code}.",
        admin.failures[0],
    )


def _panel(ctx: Context) -> list[Part]:
    admin = Admin(ctx)
    if not admin.games:
        raise Refused("Whoever runs this bot has not installed any games.")
    parts: list[Part] = [md("**Games in this server**")]
    for game in admin.games.values():
        on = game in admin.enabled
        light, word = ("🟢", "on") if on else ("⚫", "off")
        parts.append(md("{} **{}** is {}. {}", light, game.title, word, game.description))
        label = f"{'Disable' if on else 'Enable'} {game.title}"
        parts.append(Button(label, toggle, game.name, not on, style="plain" if on else "success"))
    return [*parts, Row(Button("Settings", panel.start_settings, emoji="⚙️"))]


def _enable(ctx: Context, game: GameSpec) -> list[Part]:
    admin = Admin(ctx)
    was_on = game in admin.enabled
    news = "is already on" if was_on else "is on"
    admin.switch(game, on=True)
    see = md("See {:code} for its commands.", f"/help {game.name}")
    look = md("Type {:code} to see its commands.", f"/{game.name}")
    start = game.how_to_start or (see if "help" in admin.always_on else look)
    lines = [md("**{}** {}! {}", game.title, news, start)]
    if game.schedules:
        zone = timezone.current(ctx)
        lines.append(md("It goes by **{}** time. Change that with `/games timezone`.", zone))
    if admin.failures:
        trouble = "It failed while setting up. Give whoever runs this bot the reference {:code}."
        lines.append(md(trouble, admin.failures[0]))
    if lacking := _lacking(ctx, game):
        lines.append(md("\nI lack some permissions. Please give me:"))
        lines += [md("- **{}** {}", permission, why) for permission, why in lacking.items()]
    return [*lines, *(() if was_on else former_channels.offer(ctx, game))]


def _lacking(ctx: Context, game: GameSpec) -> dict[Permission, str]:
    # Owners often set up in a staff channel that the bot can't see, and where nobody will play.
    here = ctx.channel.id if ctx.bot_can(Permission.VIEW_CHANNEL) else None
    granted = ctx.server.bot_permissions(here)
    wanted = _ALWAYS_NEEDED | needs.of_game(game)
    return {needed: why for needed, why in wanted.items() if needed not in granted}


def _disable(ctx: Context, game: GameSpec) -> Markdown:
    admin = Admin(ctx)
    if game not in admin.enabled:
        return md("**{}** is already off.", game.title)
    held = admin.context(game).held_channels
    admin.switch(game, on=False)
    freed = md(" and has left {}", listing(held)) if held else ""
    return md(
        "**{}** is off{}. Its records and settings are kept.{}",
        game.title,
        freed,
        _stop_trouble(admin),
    )


@handlers.command(managers=True, replies="quiet", bare="never")
def release(ctx: Context, channel: Channel | None = None) -> None:
    """Stop whichever game is using a channel, and free it.

    Args:
        channel: The channel to free. This one, if left out.
    """
    admin, channel = Admin(ctx), channel or ctx.channel
    if not (stopped := admin.release(channel)):
        raise Refused(md("No game is using {}, so it is free already.", channel))
    titles = [md("**{}**", admin.games[it].title if it in admin.games else it) for it in stopped]
    news = "{} has left {}, which is free now.{}"
    if len(titles) > 1:
        news = "{} have left {}, which is free now.{}"
    ctx.reply(md(news, listing(titles), channel, _stop_trouble(admin)))
