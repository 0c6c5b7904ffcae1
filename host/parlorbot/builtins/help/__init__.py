"""This plugin adds `/help`, written from whatever is enabled, and welcomes new servers."""

from typing import Annotated

from parlorbot import Context, Game, Markdown, Refused, hookimpl, md, tr
from parlorbot.admin import Admin
from parlorbot.builtins.help import pages
from parlorbot.builtins.naming import find_game, suggest_games
from parlorbot.kit import listing

guide = Game(
    "help",
    title="Help",
    description=tr("See this server's games and how to play them."),
    always_on=True,
)
guide.include(pages.handlers)


@guide.command(name="help", aliases=["h"], slash="help", replies="quiet", default=True)
def show_help(ctx: Context, game: Annotated[str, suggest_games(enabled=True)] = "") -> None:
    """See this server's games and how to play them.

    Args:
        game: One game, for its rules and commands.
    """
    admin = Admin(ctx)
    if own := game.casefold() != guide.name and admin.always_on.get(game.casefold()):
        ctx.reply(*pages.first_screen(ctx, own))
    elif game:
        chosen = find_game(ctx, game)
        if chosen not in admin.enabled:
            off = md(tr("{game} is off here."), game=chosen.title)
            raise Refused(md("{} {}", off, _how_to_enable(ctx)))
        ctx.reply(*pages.first_screen(ctx, chosen))
    elif not admin.enabled:
        ctx.reply(md("{} {}", tr("No games are on here yet."), _how_to_enable(ctx)))
    elif len(admin.enabled) == 1:
        ctx.reply(*pages.first_screen(ctx, admin.enabled[0], is_only=True))
    else:
        ctx.reply(*pages.overview(ctx))


@hookimpl
def register_game() -> Game:
    return guide


@hookimpl
def server_joined(ctx: Context) -> None:
    enabled = Admin(ctx).enabled
    if "games" not in Admin(ctx).always_on:
        ctx.post(md(tr("👋 Thanks for adding me! `/help` shows what you can play.")))
    elif enabled:
        news = tr(
            "👋 Thanks for adding me! You can play {games} here: see `/help`. `/games list` "
            "switches games on and off."
        )
        ctx.post(md(news, games=listing(game.title for game in enabled)))
    else:
        news = tr(
            "👋 Thanks for adding me! Someone with Manage Server can choose this server's "
            "games with `/games list`. Then `/help` shows everyone how to play."
        )
        ctx.post(md(news))


def _how_to_enable(ctx: Context) -> Markdown:
    if "games" not in Admin(ctx).always_on:
        return md(tr("Whoever runs this bot chooses the games."))
    if ctx.is_manager:
        return md(tr("You can switch games on with `/games list`."))
    return md(tr("Someone with Manage Server can switch games on with `/games list`."))
