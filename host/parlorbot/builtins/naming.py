"""The builtins share these ways of naming a game."""

from collections.abc import Mapping

from parlorbot import Context, Refused, Suggest, md, tr
from parlorbot.admin import Admin, GameSpec
from parlorbot.kit import clip, listing, nearest


def configurable(ctx: Context) -> dict[str, GameSpec]:
    """Get the games, and then the always-on tools that have settings of their own, by name."""
    admin = Admin(ctx)
    tools = {n: it for n, it in admin.always_on.items() if set(it.settings) - {"log_channel"}}
    return {**admin.games, **tools}


def find_game(ctx: Context, text: str, *, tools: bool = False) -> GameSpec:
    """Find a game by its name or title, or with `tools` anything that is `configurable`."""
    installed = configurable(ctx) if tools else Admin(ctx).games
    for game in installed.values():
        if text.casefold() in (game.name, game.title.casefold()):
            return game
    if guess := nearest(text, installed):
        advice = md(tr("Did you mean {name:code}?"), name=guess)
    elif installed:
        advice = md(tr("I have {games}."), games=listing(md("{:code}", name) for name in installed))
    else:
        # Translators: any games.
        advice = md(tr("Whoever runs this bot has not installed any."))
    unknown = md(tr("I don't know a game called {name:code}."), name=clip(text, 40))
    raise Refused(md("{} {}", unknown, advice))


def suggest_games(enabled: bool | None = None) -> Suggest:
    """Offer the games that are on, or those that are off, or with None all of them."""

    def source(ctx: Context, typed: Mapping[str, str]) -> dict[str, str]:
        admin = Admin(ctx)
        fitting = (it for it in admin.games.values() if enabled in (None, it in admin.enabled))
        return {game.name: game.title for game in fitting}

    return Suggest(source)


def suggest_configurable() -> Suggest:
    return Suggest(lambda ctx, typed: {n: it.title for n, it in configurable(ctx).items()})
