"""This plugin adds `/help`, written from whatever is enabled, and welcomes new servers."""

from typing import Annotated

from parlorbot import Context, Embed, Game, Markdown, Refused, hookimpl, md
from parlorbot.admin import Admin, Command, GameSpec
from parlorbot.builtins.naming import find_game, suggest_games
from parlorbot.kit import listing

guide = Game(
    "help",
    title="Help",
    description="See this server's games and how to play them.",
    always_on=True,
)


@guide.command(name="help", aliases=["h"], slash="help", replies="quiet", default=True)
def show_help(ctx: Context, game: Annotated[str, suggest_games(enabled=True)] = "") -> None:
    """See this server's games and how to play them.

    Args:
        game: One game, for its rules and commands.
    """
    admin = Admin(ctx)
    if own := game.casefold() != guide.name and admin.always_on.get(game.casefold()):
        ctx.reply(_page(ctx, own))
    elif game:
        chosen = find_game(ctx, game)
        if chosen not in admin.enabled:
            raise Refused(md("{} is off here. {}", chosen.title, _how_to_enable(ctx)))
        ctx.reply(_page(ctx, chosen))
    elif not admin.enabled:
        ctx.reply(md("No games are on here yet. {}", _how_to_enable(ctx)))
    elif len(admin.enabled) == 1:
        ctx.reply(_page(ctx, admin.enabled[0], with_owners=ctx.is_manager))
    else:
        ctx.reply(_overview(ctx))


@hookimpl
def register_game() -> Game:
    return guide


@hookimpl
def server_joined(ctx: Context) -> None:
    enabled = Admin(ctx).enabled
    if "games" not in Admin(ctx).always_on:
        ctx.post(md("👋 Thanks for adding me! `/help` shows what you can play."))
    elif enabled:
        titles = listing(game.title for game in enabled)
        news = md("You can play {} here: see `/help`. `/games list` switches games", titles)
        ctx.post(md("👋 Thanks for adding me! {} on and off.", news))
    else:
        ctx.post(
            md(
                "👋 Thanks for adding me! Someone with Manage Server can choose this server's "
                "games with `/games list`. Then `/help` shows everyone how to play."
            )
        )


def _how_to_enable(ctx: Context) -> Markdown:
    if "games" not in Admin(ctx).always_on:
        return md("Whoever runs this bot chooses the games.")
    who = "You" if ctx.is_manager else "Someone with Manage Server"
    return md("{} can switch games on with `/games list`.", who)


def _overview(ctx: Context) -> Embed:
    fields = [
        (game.title, md("{}\nRules and commands: {:code}", game.description, _help(ctx, game)))
        for game in Admin(ctx).enabled
    ]
    fields += _for_owners(ctx) * ctx.is_manager
    footer = "To see or erase your data: /privacy" * ("privacy" in Admin(ctx).always_on)
    return Embed("Games in this server", fields=fields, footer=footer)


def _page(ctx: Context, game: GameSpec, with_owners: bool = False) -> Embed:
    fields = []
    in_order = sorted(game.commands, key=lambda each: len(each.slash))  # groups last
    for heading, managers in (("Commands", False), ("For managers", True)):
        if commands := [each for each in in_order if each.managers == managers]:
            fields.append((heading, md("\n").join(_line(ctx, game, each) for each in commands)))
    typed = f"You can also type them: {ctx.prefix}{game.name} and the command's name."
    return Embed(
        game.title,
        game.rules or game.description,
        fields=fields + _for_owners(ctx) * with_owners,
        footer=typed * any(each.typed for each in game.commands),
    )


def _for_owners(ctx: Context) -> list[tuple[str, Markdown]]:
    if games := Admin(ctx).always_on.get("games"):
        return [("Setting up", md("Choose games and change settings: {:code}", _help(ctx, games)))]
    return []


def _help(ctx: Context, game: GameSpec) -> str:
    return f"{ctx.prefix if ctx.message else '/'}help {game.name}"


def _line(ctx: Context, game: GameSpec, command: Command) -> Markdown:
    forms = [command.usage(command.slash_name)]
    forms += [ctx.prefix + " ".join(name) for name in command.bare_names]
    return md("{} · {}", md(" ").join(md("{:code}", form) for form in forms), command.summary)
