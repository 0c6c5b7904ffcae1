"""Switching games on and off, in the server or in one channel."""

from typing import Annotated

from parlorbot import Button, Channel, Context, Game, Markdown, Permission, Refused, md
from parlorbot.admin.choosing import find_game, games, owner_command, suggest_games
from parlorbot.api.text import listing
from parlorbot.engine.switchboard import Switchboard

_ALWAYS_NEEDED = {
    Permission.VIEW_CHANNEL: "to see what is played",
    Permission.SEND_MESSAGES: "to answer",
}


@games.command(name="list", default=True, managers=True, replies="quiet", bare="never")
def list_games(ctx: Context) -> None:
    """See every game, and switch each on or off."""
    ctx.reply(*_panel(ctx))


@owner_command
def enable(ctx: Context, game: Annotated[str, suggest_games(enabled=False)]) -> None:
    """Switch a game on in this server.

    Args:
        game: The game to switch on.
    """
    ctx.reply(_enable(ctx, find_game(ctx, game)))


@owner_command
def disable(ctx: Context, game: Annotated[str, suggest_games(enabled=True)]) -> None:
    """Switch a game off. Its records are kept.

    Args:
        game: The game to switch off.
    """
    ctx.reply(_disable(ctx, find_game(ctx, game)))


@games.button(managers=True, replies="quiet")
def toggle(ctx: Context, name: str, on: bool) -> None:
    # The button says which way, so that an outdated panel can't do the opposite of its label.
    game = find_game(ctx, name)
    outcome = _enable(ctx, game) if on else _disable(ctx, game)
    ctx.update(*_panel(ctx))
    ctx.reply(outcome)


def _stop_trouble(board: Switchboard) -> Markdown:
    if not board.failures:
        return md("")
    return md(
        "\nThe game failed while tidying up, so check for leftover pins or roles, and give "
        "whoever runs this bot the reference {:code}.",
        board.failures[0],
    )


def _panel(ctx: Context) -> list[Markdown | Button]:
    board = Switchboard.of(ctx)
    if not board.host.games:
        raise Refused("Whoever runs this bot has not installed any games.")
    parts: list[Markdown | Button] = [md("**Games in this server**")]
    for game in board.host.games.values():
        on = board.state.runs(game.name)
        light, word = ("🟢", "on") if on else ("⚫", "off")
        parts.append(md("{} **{}** is {}. {}", light, game.title, word, game.description))
        label = f"{'Disable' if on else 'Enable'} {game.title}"
        parts.append(Button(label, toggle, game.name, not on, style="plain" if on else "success"))
    return parts


def _enable(ctx: Context, game: Game) -> Markdown:
    board = Switchboard.of(ctx)
    news = "is already on" if board.state.runs(game.name) else "is on"
    board.enable(game)
    start = game.how_to_start or md("See {:code} for its commands.", f"/help {game.name}")
    lines = [md("**{}** {}! {}", game.title, news, start)]
    needs = _ALWAYS_NEEDED | game.permissions
    # Owners often set up in a staff channel that the bot can't see, and where nobody will play.
    here = ctx.channel.id if ctx.bot_can(Permission.VIEW_CHANNEL) else None
    granted = ctx.server.bot_permissions(here)
    if lacking := [permission for permission in needs if permission not in granted]:
        lines.append(md("\nI lack some permissions. Please give me:"))
        lines += [md("- **{}** {}", permission, needs[permission]) for permission in lacking]
    return md("\n").join(lines)


def _disable(ctx: Context, game: Game) -> Markdown:
    board = Switchboard.of(ctx)
    if not board.state.runs(game.name):
        return md("**{}** is already off.", game.title)
    held = board.context_for(game, ctx).held_channels
    board.disable(game)
    freed = md(" and has left {}", listing(held)) if held else ""
    return md(
        "**{}** is off{}. Its records and settings are kept.{}",
        game.title,
        freed,
        _stop_trouble(board),
    )


@owner_command
def release(ctx: Context, channel: Channel | None = None) -> None:
    """Stop whichever game is using a channel, and free it.

    Args:
        channel: The channel to free. This one, if left out.
    """
    board, channel = Switchboard.of(ctx), channel or ctx.channel
    holder = board.state.holder(channel.id)
    if holder is None:
        raise Refused(md("No game is using {}, so it is free already.", channel))
    board.release(channel.id)
    title = board.host.title(holder)
    ctx.reply(md("**{}** has left {}, which is free now.{}", title, channel, _stop_trouble(board)))
